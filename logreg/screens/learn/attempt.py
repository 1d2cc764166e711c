"""One reader's way through one lesson, and the scene for it. A lesson trains on a table of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from logreg.cache import Cache
from logreg.data.examples import EXAMPLES, USUAL_NOISE
from logreg.screens.learn.lesson import Exhibit, Lesson, Values
from logreg.screens.learn.lessons import LESSONS
from logreg.settings import DEFAULTS, PREPARING
from logreg.stage.picture import Picture
from logreg.state.jobs import Jobs
from logreg.state.results import Results
from logreg.state.source import example_source
from logreg.state.work import Part, Work, settings_in


@dataclass(frozen=True)
class Attempt:
    key: str
    moved: tuple[tuple[str, Any], ...] = ()  # the controls that are no longer at the lesson's start
    guess: str | None = None
    begun: bool = False
    reached: frozenset[str] = frozenset()

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.key]

    @property
    def values(self) -> Values:
        return {**self.lesson.start, **dict(self.moved)}

    def applied(self, changes: Mapping[str, Any]) -> "Attempt":
        """Carry out what the lesson's controls sent."""
        start, goal = self.lesson.start, self.lesson.goals.get(changes.get("goal", ""))
        values = {**(start if "example" in changes else self.values), **changes, **(goal.changes if goal else {})}
        moved = tuple((name, value) for name in start if (value := _frozen(values[name])) != start[name])
        guess = changes.get("guess", self.guess)
        return replace(self, moved=moved, guess=guess, begun=self.begun or moved != self.moved or guess is not None)

    def after(self, exhibit: Exhibit) -> "Attempt":
        """With the goals that hold in this exhibit. Those that held from the start count once the reader has begun."""
        return replace(self, reached=self.reached.union(exhibit.reached)) if self.begun else self

    def exhibit(
        self, jobs: Jobs, cache: Cache, whole: bool = True, details: bool = False
    ) -> tuple[Exhibit, Picture | None]:
        values = self.values
        if "example" not in values:
            return self.lesson.exhibit(values), None
        settings = DEFAULTS.but(**settings_in(values))
        version = self.key, values["example"], settings.only(PREPARING)
        work = cache.get(Attempt, self._own_table, version).but(settings=settings)
        results = Results(work, jobs, {}, "lesson")
        picture = replace(results.picture(whole), details=details)
        hill = [results.hill()] if self.lesson.with_hill else []
        return self.lesson.exhibit(values, picture, *hill), picture

    def _own_table(self) -> Work:
        example, table = self.values["example"], self.lesson.table
        choices = EXAMPLES[example].choices
        return Work.begun(
            example_source(example, table.get("size"), table.get("noise", USUAL_NOISE)),
            choices.but(features=tuple(table["features"])) if "features" in table else choices,
            DEFAULTS.but(**settings_in(self.values)),
        )


def _frozen(value: Any) -> Any:
    """Handles send their places as lists."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Attempts(Part):
    outlives_table: ClassVar[bool] = True
    attempts: tuple[Attempt, ...] = tuple(map(Attempt, LESSONS))


def attempt_at(work: Work, key: str) -> Attempt:
    return next(attempt for attempt in work.part(Attempts).attempts if attempt.key == key)


def with_attempt(work: Work, new: Attempt) -> Work:
    attempts = tuple(new if attempt.key == new.key else attempt for attempt in work.part(Attempts).attempts)
    return work.with_part(Attempts, attempts=attempts)
