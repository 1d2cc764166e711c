"""The map of settings: 24 learning rates by 4 batch sizes, 1,000 steps each"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import afresh, race
from logreg.numerics.loss import Array

_RATES = np.geomspace(1e-4, 30, 24).tolist()


def measure() -> Iterator[Result]:
    yield _compare("768 x 8", tables.numbers(768, 8), [1, 16, 128, None])
    yield _compare("10,000 x 20", tables.numbers(10_000, 20), [1, 16, 128, None])
    yield _compare("categories, 5,000 x 10", tables.categories(5000, 10), [1, 16, 128, 1024])
    yield _compare("rare class, 50,000 x 20", tables.rare_class(50_000, 20), [1, 16, 128, 1024])


def _compare(case: str, frame: pd.DataFrame, sizes: list[int | None]) -> Result:
    data = tables.for_training(frame)

    def together() -> Array:
        return logreg.sweep(afresh(data), _RATES, sizes).loss

    def one_by_one() -> Array:
        own = afresh(data)
        return np.array(
            [[logreg.train(own, rate, batch_size=size).train_loss[-1] for size in sizes] for rate in _RATES]
        )

    # A run that overshoots is chaotic, so there the last digit of rounding decides where it ends.
    agreeing = np.isclose(together(), one_by_one(), rtol=1e-4)
    note = f"largest batch {sizes[-1] or 'all rows'}; {agreeing.sum()} of {agreeing.size} final losses agree"
    return race(case, together, {"train, one by one": one_by_one}, 5, note)
