"""Ages that predict `y`, for the tests of gaps and doubts to spoil."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import logreg
from logreg.data.dataset import build_dataset

ROWS = 600
RANDOM = np.random.default_rng(0)
AGE = RANDOM.integers(20, 80, ROWS).astype(float)
Y = (RANDOM.random(ROWS) < 1 / (1 + np.exp(3.5 - 0.07 * AGE))).astype(int)
TELLING = RANDOM.random(ROWS) < np.where(Y, 0.5, 0.1)
RULES = ("code", "zeros", "wild_value", "missing_term")


def prepared(values, name="x", **options):
    return logreg.prepare(pd.DataFrame({name: values, "y": Y}), "y", **{"test_share": 0} | options)


def with_first(values, *first):
    return np.r_[first, values[len(first) :]]


def fired(data):
    return [notice.kind for notice in data.notices if notice.kind in RULES]


def taking_offer(data, kind):
    offer = next(notice for notice in data.notices if notice.kind == kind).offers[0]
    hash(offer)
    return build_dataset(data.table, data.choices.but(**dict(offer.changes)), data.settings)


def assert_fits_as(data, *columns):
    reference = sm.Logit(Y, sm.add_constant(np.column_stack(columns).astype(float))).fit(disp=0).params
    assert logreg.solve(data).model.coefficients.to_numpy() == pytest.approx(reference, rel=1e-6)


def filled(values, gaps):
    return np.where(gaps, np.median(values[~gaps]), values)
