"""The exact optimum, against the fastest peer that comes within 1e-10 of the lowest loss"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from glum import GeneralizedLinearRegressor
from scipy.sparse import csr_matrix
from sklearn import config_context
from statsmodels.discrete.discrete_model import Logit

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import Fit, accurate_peers, afresh, race
from logreg.data.dataset import Cases
from logreg.numerics.loss import Array, log_loss
from tests.references import logistic_regression, weights_of

_ACCURACY = 1e-10


def measure() -> Iterator[Result]:
    for rows, columns in (10_000, 20), (100_000, 20), (1_000_000, 50):
        yield _compare(f"{rows:,} x {columns}", tables.numbers(rows, columns), 2)
    yield _compare("uncorrelated, 100,000 x 20", tables.numbers(100_000, 20, correlation=0), 2)
    yield _compare("categories, 50,000 x 15", tables.categories(50_000, 15), 2)
    yield _compare("categories, 120,000 x 9, sparse for peers", tables.categories(120_000, 9), 2, sparse=True)
    yield _compare("the same, while making our sparse blocks", tables.categories(120_000, 9), sparse=True, made=False)
    yield _compare("rare class, 200,000 x 20", tables.rare_class(200_000, 20), 2)
    yield _compare("wide, 10,000 x 1,000", tables.numbers(10_000, 1000))


def _compare(
    case: str, frame: pd.DataFrame, target: float | None = None, sparse: bool = False, made: bool = True
) -> Result:
    """`prepare` makes our sparse blocks, as the peers' matrix is made for them. Unless `made`, that is timed too."""
    data = tables.for_training(frame)
    with_ones, (rows, labels) = data.train.rows, tables.for_peers(data)
    lowest = logreg.solve(data).loss
    if sparse:  # indicators as 0 and 1, since centring would fill in the zeros
        indicators = np.array([bool(term.level) for term in data.encoder.terms[1:]])
        rows = np.where(indicators, rows > 0, rows)
        with_ones, rows = np.c_[np.ones(len(rows)), rows], csr_matrix(rows)

    def scikit_learn(solver: str, tolerance: float) -> Array:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            model = logistic_regression(solver=solver, tol=tolerance, max_iter=1000).fit(rows, labels)
        return weights_of(model)

    def statsmodels(tolerance: float) -> Array:
        return Logit(labels, with_ones, check_rank=False).fit(tol=tolerance, disp=False, skip_hessian=True).params

    def glum(tolerance: float) -> Array:
        model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance).fit(rows, labels)
        return weights_of(model)

    fits: dict[str, Fit] = {
        "lbfgs": partial(scikit_learn, "lbfgs"),
        "newton-cholesky": partial(scikit_learn, "newton-cholesky"),
        "statsmodels": statsmodels,
        "glum": glum,
    }
    peers, note = accurate_peers(
        case, fits, lambda weights: float(log_loss(with_ones @ weights, labels)) - lowest, _ACCURACY
    )

    def ours() -> object:
        return logreg.solve(afresh(data) if made else replace(data, train=Cases(*data.train)))

    return race(case, ours, peers, target, note)
