"""How much work one request may ask for. `LOGREG_MAX_<NAME>` lowers a limit on a shared server."""

import os
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Limits:
    megabytes: int = 200
    columns: int = 2_000
    terms: int = 2_000
    cells: int = 100_000_000  # rows times terms
    iterations: int = 1_000_000


def _from_environment() -> Limits:
    highest = {limit.name: getattr(Limits, limit.name) for limit in fields(Limits)}
    return Limits(
        **{name: min(most, int(os.environ.get(f"LOGREG_MAX_{name.upper()}", most))) for name, most in highest.items()}
    )


LIMITS = _from_environment()
