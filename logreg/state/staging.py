"""What one stage does with a visit: it carries out a move, and answers with a scene. No Streamlit."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from logreg.stage.scene import Request, Scene
from logreg.state.results import Results
from logreg.state.visit import Visit
from logreg.state.work import Work

Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Staging:
    build: Callable[[Results, Request], Scene]
    apply: Callable[[Work, Changes], Work]
    serving: Callable[[Visit], AbstractContextManager[object]] = nullcontext  # tells those two whose visit it is

    def move(self, visit: Visit, changes: Changes, gesture: str) -> bool:
        """False if the change is refused."""
        with self.serving(visit):
            return visit.change(lambda work: self.apply(work, changes), gesture)

    def scene(self, visit: Visit, request: Request, history_of: str | None = None) -> Scene:
        """With the run's history only if it opens at its start, or is the run that the browser wants it of."""
        jobs = visit.jobs
        with self.serving(visit):
            scene = self.build(visit.results(), replace(request, whole=False))
            if scene.first_frame and (scene.opens_at_start or scene.run == history_of):
                scene = self.build(visit.results(), replace(request, whole=True))
        if jobs.unfinished:
            return replace(scene, more="now")
        draft = jobs.postponed or jobs.outdated or request.moving
        return replace(scene, more=scene.more or "at rest") if draft else scene
