"""The ranking of columns, against scikit-learn's SequentialFeatureSelector making the same ranking"""

from collections.abc import Iterator
from time import perf_counter

import numpy as np
import pandas as pd
from sklearn.feature_selection import SequentialFeatureSelector

import logreg
from benchmarks import tables
from benchmarks.report import Reading, Result
from benchmarks.timing import afresh, race
from tests.references import logistic_regression


def measure() -> Iterator[Result | Reading]:
    for rows, columns in (1000, 10), (7000, 19), (50_000, 12):
        yield _compare(f"{rows:,} x {columns}", tables.numbers(rows, columns))
    yield _alone("categories, 7,000 x 19", tables.categories(7000, 19, levels=3), 1)
    yield _alone("100,000 x 50", tables.numbers(100_000, 50), 5)
    yield _alone("wide, 5,000 x 500", tables.numbers(5000, 500))


def _compare(case: str, frame: pd.DataFrame) -> Result:
    """The peer knows no groups of terms, so the columns are numbers. It scores on the training rows, as we do."""
    data = tables.for_training(frame)
    rows, labels = tables.for_peers(data)
    everything = np.arange(len(rows))

    def scikit_learn(count: int) -> set[str]:
        selector = SequentialFeatureSelector(
            logistic_regression(),
            n_features_to_select=count,
            scoring="neg_log_loss",
            cv=[(everything, everything)],
        )
        return set(np.array(data.features)[selector.fit(rows, labels).get_support()])

    half = len(data.features) // 2
    if scikit_learn(half) != set(logreg.rank_columns(data).index[:half]):
        raise AssertionError(f"scikit-learn chose other columns on {case}.")
    peers = {"SequentialFeatureSelector": lambda: scikit_learn(len(data.features) - 1)}
    return race(case, lambda: logreg.rank_columns(afresh(data)), peers, 5)


def _alone(case: str, frame: pd.DataFrame, seconds: float | None = None) -> Reading:
    data = tables.for_training(frame)
    began = perf_counter()
    logreg.rank_columns(data)
    return Reading(case, perf_counter() - began, "s", at_most=seconds)
