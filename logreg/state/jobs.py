"""The scheduler. Long work goes on a slice at a time, while its visitor asks for it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from time import perf_counter
from typing import Any, Generic, TypeVar

from logreg.numerics.resumable import Progress, Resumable
from logreg.state.turns import TURNS

Result = TypeVar("Result")

_TURN_SECONDS = 0.1  # of work before the browser is answered, so that it can show progress or send newer settings
_SLICE_SECONDS = 0.025  # what a job gets even on a busy server: enough for a whole run on an ordinary table


class Job(Generic[Result]):
    """Resumable work, and how far it has got."""

    def __init__(self, label: str, key: object, work: Resumable[Result]) -> None:
        self.label, self.key, self.finished = label, key, False
        self.result: Result | None = None
        self._work, self._progress = work, Progress(0)

    @property
    def share(self) -> float:
        return 1 if self.finished else self._progress.share

    def so_far(self) -> Result | None:
        """The result, or else the partial result of work that has one."""
        return self._progress.so_far() if self._progress.so_far else self.result

    def advance(self, go_on: Callable[[], bool]) -> None:
        """Do one piece, and more while `go_on` says so."""
        try:
            while not self.finished:
                self._progress = next(self._work) or self._progress
                if not go_on():
                    return
        except StopIteration as end:
            self.result, self.finished, self._progress = end.value, True, Progress(1)


class Jobs:
    """One visitor's jobs, each under a name. A job for another key takes the name, which cancels the one before."""

    def __init__(self, owner: int | None = None) -> None:
        """Jobs with an `owner` are that visitor's background work."""
        self._owner, self._least = owner or id(self), 0 if owner else _SLICE_SECONDS
        self.unfinished: Job[Any] | None = None  # the first in this turn that wants another
        self.postponed = False  # whether some job in this turn waits for the visitor to rest
        self.outdated = False  # the same, of a job whose last result stays on show until then
        self._named: dict[tuple[str, Hashable], Job[Any]] = {}
        self._subjects: dict[str, object] = {}
        self._deadline = 0.0
        self._in_use = Lock()  # after a reload, the request of the page before may still be running

    @contextmanager
    def turn(self, seconds: float = _TURN_SECONDS) -> Iterator[None]:
        """One request's time for jobs and for drawing."""
        with self._in_use, TURNS.taken(self._owner):
            self._begin(seconds)
            yield

    @contextmanager
    def spare_turn(self, seconds: float) -> Iterator[bool]:
        """A turn for background work, which never waits for one. False if the server is not idle."""
        with TURNS.spare(self._owner) as mine:
            self._begin(seconds)
            yield mine

    def fork(self) -> "Jobs":
        """For background work. It shares the jobs that have finished, and gives way at once to any request."""
        other = Jobs(self._owner)
        other._named = {name: job for name, job in list(self._named.items()) if job.finished}
        other._subjects = dict(self._subjects)
        return other

    def _begin(self, seconds: float) -> None:
        self.unfinished, self.postponed, self.outdated, self._deadline = None, False, False, perf_counter() + seconds

    def focus(self, scope: str, subject: object) -> None:
        """The jobs of a scope are about one subject. With another they all go, so that none keeps the old alive."""
        if self._subjects.get(scope) is not subject:
            self._subjects[scope] = subject
            self._named = {name: job for name, job in self._named.items() if name[0] != scope}

    def latest(self, name: tuple[str, Hashable]) -> Job[Any] | None:
        return self._named.get(name)

    def forget(self, name: tuple[str, Hashable]) -> None:
        self._named.pop(name, None)

    def work_on(
        self, name: tuple[str, Hashable], key: object, start: Callable[[], Resumable[Result]], label: str
    ) -> Job[Result]:
        """Give the job a slice, and the rest of the turn too unless another visitor needs the server."""
        job = self._named.get(name)
        if job is None or job.key != key:
            job = self._named[name] = Job(label, key, start())
        least = perf_counter() + self._least
        try:
            job.advance(
                lambda: (now := perf_counter()) < least or (now < self._deadline and not TURNS.others_are_waiting())
            )
        except BaseException:
            self.forget(name)  # a generator that has raised would next seem to have finished
            raise
        if not job.finished:
            self.unfinished = self.unfinished or job
        return job
