"""The one protocol for long work: a generator that yields wherever it can pause, and returns its result.

Whoever drives it decides when it goes on. To cancel it, drop it.
"""

from collections.abc import Callable, Generator, Iterator
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")
Item = TypeVar("Item")


class Progress(NamedTuple):
    share: float  # of the work that is done
    so_far: Callable[[], Any] | None = None  # makes a partial result, for work that has one


Resumable = Generator[Progress | None, None, Result]  # None is a pause with nothing new to report


def completed(work: Resumable[Result]) -> Result:
    """Do all of the work now."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def nested(work: Resumable[Result]) -> Resumable[Result]:
    """Work that is a part of other work: it pauses as often, but its progress is not that of the whole."""
    try:
        while True:
            next(work)
            yield None
    except StopIteration as end:
        return end.value


def for_about(seconds: float, work: Iterator[Item]) -> Iterator[Item]:
    """The next pieces of `work`: at least one, and more until the time is up. The rest stays for another call."""
    deadline = perf_counter() + seconds
    for piece in work:
        yield piece
        if perf_counter() > deadline:
            return
