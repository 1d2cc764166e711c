"""Shares the server's one Python interpreter between visitors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, get_ident
from time import perf_counter
from typing import Any, TypeVar

from logreg.numerics.resumable import Progress, Resumable

Result = TypeVar("Result")

_SLICE_SECONDS = 0.1  # of work before the browser is answered, so that it can show progress or send newer settings
_SHORT_SECONDS = 0.025  # enough for a whole run on an ordinary table
_LONGEST_WAIT_SECONDS = 0.2  # nobody waits for work that cannot be sliced, such as solving a large table

_working = Lock()
_present: set[int] = set()


@contextmanager
def turn() -> Iterator[None]:
    """Requests that take turns finish sooner than ones that fight for the interpreter at every NumPy call."""
    _present.add(get_ident())
    mine = _working.acquire(timeout=_LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        _present.discard(get_ident())
        if mine:
            _working.release()


def others_are_waiting() -> bool:
    return len(_present) > (get_ident() in _present)


class Job:
    """Drives resumable work by the clock."""

    def __init__(self, work: Resumable[Any]) -> None:
        self._work, self._result = work, None
        self.progress, self.finished = Progress(0.0), False

    def advance(self, seconds: float) -> Any:
        """After about this long: the result, or else the result so far if there is one."""
        end = perf_counter() + seconds
        while not self.finished:
            try:
                self.progress = next(self._work) or self.progress
            except StopIteration as stop:
                self._result, self.finished = stop.value, True
            if not self.finished and perf_counter() > end:
                return self.progress.so_far() if self.progress.so_far else None
        return self._result


def work_a_slice(
    advance: Callable[[float], Result], finished: Callable[[Result], bool], seconds: float = _SLICE_SECONDS
) -> Result:
    """Advance resumable work in short pieces, until it ends, the time is up, or another visitor needs the server."""
    end = perf_counter() + seconds
    result = advance(_SHORT_SECONDS)
    while not finished(result) and perf_counter() < end and not others_are_waiting():
        result = advance(_SHORT_SECONDS)
    return result
