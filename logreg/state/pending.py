"""A change that waits for a job, such as the settings that Break it is still looking for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from logreg.numerics.resumable import Resumable
from logreg.state.results import Results
from logreg.state.work import Work

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class _Request:
    name: str
    work: Work
    start: Callable[[], Resumable[Any]]
    finish: Callable[[Any], None]


class PendingChange:
    """At most one for a visitor. It holds only for the work that it was asked on."""

    def __init__(self) -> None:
        self._request: _Request | None = None

    def begin(
        self, name: str, work: Work, start: Callable[[], Resumable[Result]], finish: Callable[[Result], None]
    ) -> None:
        """`finish` makes the change from the job's result."""
        self._request = _Request(name, work, start, finish)

    def cancel(self) -> None:
        self._request = None

    def advance(self, name: str, results: Results) -> float | None:
        """Give its job a slice, and finish if that ends it. The share done, or None if no such change is left."""
        request = self._request
        if not request or (request.name, request.work) != (name, results.work):
            return None
        job = results.job(PendingChange, request, request.start, name)
        if not job.finished:
            return job.share
        self.cancel()
        results.forget(PendingChange)
        request.finish(job.result)
        return None
