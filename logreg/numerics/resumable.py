"""The one protocol for long work: a generator that yields wherever it can pause, and returns its result.

Whoever drives it decides when it goes on. To cancel it, drop it.
Never yield inside `np.errstate`, which would then apply to whatever runs during the pause.
"""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")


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


def nested(work: Resumable[Result], progress: Progress | None = None) -> Resumable[Result]:
    """Work that is a part of other work: it pauses as often, but reports the `progress` of the whole."""
    try:
        while True:
            next(work)
            yield progress
    except StopIteration as end:
        return end.value


def within(work: Resumable[Result], first: float, last: float) -> Resumable[Result]:
    """One stage of longer work, whose own progress is reported as the shares from `first` to `last`."""
    try:
        while True:
            progress = next(work)
            yield progress and Progress(first + (last - first) * progress.share)
    except StopIteration as end:
        return end.value


def estimated(work: Resumable[Result], usual_pauses: float) -> Resumable[Result]:
    """Work of unknown length, with a share that rises at every pause and never reaches 1."""
    pauses = 0
    try:
        while True:
            next(work)
            pauses += 1
            yield Progress(pauses / (pauses + usual_pauses / 2))
    except StopIteration as end:
        return end.value
