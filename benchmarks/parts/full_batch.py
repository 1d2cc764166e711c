"""1,000 full-batch steps with their loss curve"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import afresh, race
from logreg.numerics.loss import Array

_STEPS, _RATE = 1000, 0.1


def measure() -> Iterator[Result]:
    yield _compare("100,000 x 20", tables.numbers(100_000, 20), 3)
    yield _compare("768 x 8", tables.numbers(768, 8))
    yield _compare("wide, 5,000 x 500", tables.numbers(5000, 500))
    yield _compare("categories, 20,000 x 15", tables.categories(20_000, 15))
    yield _compare("rare class, 50,000 x 20", tables.rare_class(50_000, 20))


def textbook(rows: Array, labels: Array) -> Array:
    """The loop that courses teach. It returns the loss at every step."""
    weights, intercept, curve = np.zeros(rows.shape[1]), 0.0, []
    for _ in range(_STEPS + 1):
        probabilities = 1 / (1 + np.exp(-(rows @ weights + intercept)))
        curve.append(-np.mean(labels * np.log(probabilities) + (1 - labels) * np.log(1 - probabilities)))
        errors = probabilities - labels
        weights -= _RATE * (rows.T @ errors) / len(rows)
        intercept -= _RATE * errors.mean()
    return np.array(curve)


def _compare(case: str, frame: pd.DataFrame, target: float | None = None) -> Result:
    data = tables.for_training(frame)
    theirs = partial(textbook, *tables.for_peers(data))
    run = logreg.train(data, _RATE, _STEPS, None)
    note = f"curves differ by at most {np.abs(theirs()[run.steps] - run.train_loss).max():.0e}"
    return race(case, lambda: logreg.train(afresh(data), _RATE, _STEPS, None), {"textbook loop": theirs}, target, note)
