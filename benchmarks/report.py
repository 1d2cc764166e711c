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
        if self.target is None:
            return "none"
        return f"{self.target:.2g}: {'met' if self.ratio >= self.target else 'missed'}"


def print_machine() -> None:
    kernels = [f"{pool['internal_api']} {pool.get('architecture', '')}" for pool in threadpool_info()]
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, NumPy {np.__version__}", *kernels, sep=", ")


def print_table(heading: str, results: Iterable[Result]) -> None:
    print(f"\n## {heading}\n")
    _print_row("Case", "Ours", "Peer", "Theirs", "Times faster", "Target", "Note")
    _print_row(*["---"] * 7)
    for result in results:
        ours, theirs = (f"{seconds * 1000:,.1f} ms" for seconds in (result.seconds, result.peer_seconds))
        _print_row(result.case, ours, result.peer, theirs, f"{result.ratio:.3g}", result.verdict, result.note)


def _print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
