"""Reading a clean CSV file from its bytes"""

from collections.abc import Iterator
from io import BytesIO

import pandas as pd

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import race

_TIMES_SLOWER_ALLOWED = 1.5


def measure() -> Iterator[Result]:
    for rows, columns in (100_000, 20), (1_000_000, 20):
        yield _compare(f"{rows:,} x {columns}", tables.numbers(rows, columns))
    yield _compare("wide, 2,000 x 1,000", tables.numbers(2000, 1000))
    yield _compare("categories, 100,000 x 15", tables.categories(100_000, 15))


def _compare(case: str, frame: pd.DataFrame) -> Result:
    raw = frame.to_csv(index=False).encode()
    pd.testing.assert_frame_equal(logreg.read_table(raw).frame, frame, check_dtype=False, check_categorical=False)
    peers = {"pandas.read_csv": lambda: pd.read_csv(BytesIO(raw))}
    return race(case, lambda: logreg.read_table(raw), peers, 1 / _TIMES_SLOWER_ALLOWED, f"{len(raw) / 1e6:.3g} MB")
