"""What a part reports, and how it is printed."""

import os
import platform
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_info


@dataclass(frozen=True)
class Result:
    case: str
    seconds: float
    peer: str
    peer_seconds: float
    target: float | None = None  # how many times faster than the peer we mean to be
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds

    @property
    def verdict(self) -> str:
        return "none" if self.target is None else _verdict(self.target, self.ratio >= self.target)

    @property
    def row(self) -> tuple[str, ...]:
        ours, theirs = (f"{seconds * 1000:,.1f} ms" for seconds in (self.seconds, self.peer_seconds))
        return self.case, ours, f"{self.peer}: {theirs}", f"{self.ratio:.3g}", self.verdict, self.note


@dataclass(frozen=True)
class Reading:
    """A figure that has no peer to race, but perhaps a goal."""

    case: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def row(self) -> tuple[str, ...]:
        verdict = "none"
        if self.at_least is not None:
            verdict = _verdict(self.at_least, self.value >= self.at_least)
        if self.at_most is not None:
            verdict = _verdict(self.at_most, self.value <= self.at_most)
        return self.case, f"{self.value:.3g} {self.unit}".strip(), "", "", verdict, ""


def _verdict(goal: float, met: bool) -> str:
    return f"{goal:.2g}: {'met' if met else 'missed'}"


def print_machine() -> None:
    kernels = [f"{pool['internal_api']} {pool.get('architecture', '')}" for pool in threadpool_info()]
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, NumPy {np.__version__}", *kernels, sep=", ")


def print_table(heading: str, results: Iterable[Result | Reading]) -> None:
    print(f"\n## {heading}\n")
    _print_row("Case", "Ours", "Peer", "Times faster", "Target", "Note")
    _print_row(*["---"] * 6)
    for result in results:
        _print_row(*result.row)


def _print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
