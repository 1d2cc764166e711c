"""One reader's way through one lesson. It trains in a workspace of its own, and knows nothing of Streamlit."""

from collections.abc import Mapping
from typing import Any

from logreg.data.examples import EXAMPLES, USUAL_NOISE
from logreg.model.run import Run
from logreg.screens.learn.lesson import Exhibit
from logreg.screens.learn.lessons import LESSONS
from logreg.screens.learn.screen import lesson_screen
from logreg.settings import DEFAULTS, RULES
from logreg.stage.picture import first_frame_of, run_scene
from logreg.stage.scene import Scene
from logreg.state.workspace import Workspace, example_source


class Attempt:
    def __init__(self, key: str) -> None:
        self.key, self.lesson = key, LESSONS[key]
        self.values = dict(self.lesson.start)
        self.guess: str | None = None
        self.begun = False
        self.reached: set[str] = set()
        self._workspace: Workspace | None = None

    def apply(self, changes: Mapping[str, Any]) -> None:
        """Carry out what the lesson's controls sent."""
        before = dict(self.values)
        if "example" in changes:
            self.values = dict(self.lesson.start)
        self.values |= {name: value for name, value in changes.items() if name in self.values}
        if goal := self.lesson.goals.get(changes.get("goal", "")):
            self.values |= goal.changes
        self.guess = changes.get("guess", self.guess)
        self.begun |= self.values != before or self.guess is not None

    def scene(self, whole: bool = True) -> Scene:
        run = self.run() if "example" in self.values else None
        first_frame = first_frame_of(run, whole) if run else 0
        exhibit = self.exhibit(run, first_frame)
        if self.begun and (not run or run.finished):
            self.reached.update(exhibit.reached)
        root = lesson_screen(self.key, exhibit, run, self.guess, self.reached, self.begun, self._source)
        if not run:
            return Scene(root, subject=self.key, facts={"state": "ready"})
        threshold = self.values.get("threshold", DEFAULTS.threshold)
        return run_scene(run, root, first_frame, threshold, f"{self.key} {exhibit.playable}")

    @property
    def _source(self) -> str:
        example = EXAMPLES.get(self.values.get("example", ""))
        table = f"{example.title}. {example.credit}" if example else "a few made-up cases."
        return f"This lesson has its own table: {table}"

    def exhibit(self, run: Run | None, first_frame: int = 0) -> Exhibit:
        return self.lesson.exhibit(self.values, run, first_frame) if run else self.lesson.exhibit(self.values)

    def run(self) -> Run:
        """The run for the controls as they are, after one more slice of training if it needs any."""
        example, table = self.values["example"], self.lesson.table
        settings = {name: value for name, value in self.values.items() if name in RULES}
        if self._workspace and self._workspace.source.example == example:
            self._workspace.tune(**settings)
        else:
            choices = EXAMPLES[example].choices
            self._workspace = Workspace(
                example_source(example, table.get("size"), table.get("noise", USUAL_NOISE)),
                choices.but(features=tuple(table["features"])) if "features" in table else choices,
                DEFAULTS.but(**settings),
            )
        return self._workspace.advance()
