"""Long work, done a slice at a time so that newer settings can replace it."""

from collections.abc import Iterator
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")


def for_about(seconds: float, work: Iterator[Item]) -> Iterator[Item]:
    """The next pieces of `work`: at least one, and more until the time is up. The rest stays for another call."""
    deadline = perf_counter() + seconds
    for piece in work:
        yield piece
        if perf_counter() > deadline:
            return
