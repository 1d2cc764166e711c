"""How much work one request may ask for. `LOGREG_MAX_<NAME>` lowers a limit on a shared server."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    megabytes: int = 200
    columns: int = 2_000
    terms: int = 2_000
    cells: int = 100_000_000  # rows times terms
    iterations: int = 1_000_000
    kept_megabytes: int = 2_000  # of the tables of all visitors who have left


# The examples need this much.
_LOWEST = Limits(megabytes=1, columns=20, terms=50, cells=100_000, iterations=5_000, kept_megabytes=0)


def _from_environment(name: str, highest: int) -> int:
    return max(getattr(_LOWEST, name), min(highest, int(os.environ.get(f"LOGREG_MAX_{name.upper()}", highest))))


LIMITS = Limits(**{name: _from_environment(name, highest) for name, highest in vars(Limits()).items()})
