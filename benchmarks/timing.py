"""Times rivals in turn, so that a busy spell of the machine falls on all of them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from threading import Event
from time import perf_counter, sleep

import psutil

from benchmarks.report import Result
from logreg.data.dataset import Dataset
from logreg.numerics.loss import Array

Work = Callable[[], object]
Fit = Callable[[float], Array]  # tolerance -> weights, the intercept first

_TOLERANCES = [10.0**-power for power in range(2, 11)]
_ROUNDS = 3
_TURN_SECONDS = 0.2  # quick work is repeated within its turn
_REST_SECONDS = 0.15  # a library's idle threads spin for a while, which would slow the next rival


def race(case: str, ours: Work, peers: Mapping[str, Work], target: float | None = None, note: str = "") -> Result:
    """Our best time against the best time of the fastest peer."""
    rounds = [[_best_of_turn(work) for work in (ours, *peers.values())] for _ in range(_ROUNDS)]
    seconds, *theirs = map(min, zip(*rounds, strict=True))
    peer_seconds, peer = min(zip(theirs, peers, strict=True))
    return Result(case, seconds, peer, peer_seconds, target, note)


def accurate_peers(
    case: str, fits: Mapping[str, Fit], excess_of: Callable[[Array], float], accuracy: float
) -> tuple[dict[str, Work], str]:
    """Each peer at the loosest tolerance that is accurate enough, which is its quickest, and a note on the rest."""
    peers: dict[str, Work] = {}
    notes = []
    for name, fit in fits.items():
        for tolerance in _TOLERANCES:
            excess = excess_of(fit(tolerance))
            if excess < -accuracy:
                raise AssertionError(f"{name} found a loss {-excess:.0e} below ours on {case}.")
            if excess < accuracy:
                peers[name] = partial(fit, tolerance)
                break
        else:
            notes.append(f"{name} stops {excess:.0e} short")
    return peers, "; ".join(notes)


def afresh(data: Dataset) -> Dataset:
    """The same prepared rows, without any result or copy that earlier work left on them."""
    return replace(data)


def highest_memory(process: psutil.Process, done: Event) -> int:
    highest = 0
    while not done.wait(0.01):
        highest = max(highest, process.memory_info().rss)
    return highest


def _best_of_turn(work: Work) -> float:
    sleep(_REST_SECONDS)
    times: list[float] = []
    while sum(times) < _TURN_SECONDS:
        started = perf_counter()
        work()
        times.append(perf_counter() - started)
    return min(times)
