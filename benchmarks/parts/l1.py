"""The exact optimum under an L1 penalty, against the fastest peer that comes within 1e-8 of the lowest objective"""

from collections.abc import Iterator
from functools import partial
from warnings import catch_warnings

import pandas as pd
from glum import GeneralizedLinearRegressor
from sklearn import config_context

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import Fit, accurate_peers, afresh, race
from logreg.model.penalty_names import l1_ratio
from logreg.numerics.loss import Array, log_loss
from tests.references import logistic_regression, weights_of

_ACCURACY = 1e-8
_TARGET = 2
_LIBLINEAR_INTERCEPT = 1e4  # it penalises the intercept too, unless that has a column of large numbers
_MOST_PASSES = 100  # by then, saga and liblinear are far behind


def measure() -> Iterator[Result]:
    for rows, columns in (1000, 10), (10_000, 20), (100_000, 20):
        yield _compare(f"{rows:,} x {columns}", tables.numbers(rows, columns), 0.01)
    yield _compare("with L2, 10,000 x 20", tables.numbers(10_000, 20), 0.01, l2=0.01)
    yield _compare("collinear, 10,000 x 50", tables.numbers(10_000, 50, correlation=0.95), 0.001)
    yield _compare("categories, 20,000 x 15", tables.categories(20_000, 15), 0.003)
    yield _compare("wide, 500 x 1,000", tables.numbers(500, 1000), 0.02)
    separable = tables.numbers(2000, 20)
    first = separable.iloc[:, 0]
    yield _compare("separable, 2,000 x 20", separable.assign(outcome=(first > first.median()).astype(int)), 0.001)


def _compare(case: str, frame: pd.DataFrame, l1: float, l2: float = 0) -> Result:
    data = tables.for_training(frame)
    rows, labels = tables.for_peers(data)
    best = logreg.solve(data, l2, l1)
    ratio = l1_ratio(best.penalty)

    def scikit_learn(solver: str, tolerance: float) -> Array:
        model = logistic_regression(
            (l1 + l2) * len(rows), l1_ratio=ratio, solver=solver, tol=tolerance, max_iter=_MOST_PASSES
        )
        with config_context(assume_finite=True, skip_parameter_validation=True), catch_warnings(action="ignore"):
            model.set_params(intercept_scaling=_LIBLINEAR_INTERCEPT, random_state=0).fit(rows, labels)
        return weights_of(model)

    def glum(tolerance: float) -> Array:
        model = GeneralizedLinearRegressor(family="binomial", alpha=l1 + l2, l1_ratio=ratio, gradient_tol=tolerance)
        model.fit(rows, labels)
        return weights_of(model)

    def excess(weights: Array) -> float:
        return float(best.penalty.added_to(log_loss(data.train.rows @ weights, labels), weights)) - best.objective

    fits: dict[str, Fit] = {"saga": partial(scikit_learn, "saga"), "glum": glum}
    if not l2:
        fits["liblinear"] = partial(scikit_learn, "liblinear")
    peers, note = accurate_peers(case, fits, excess, _ACCURACY)
    return race(case, lambda: logreg.solve(afresh(data), l2, l1), peers, _TARGET, note)
