"""Sparse blocks give what the dense rows give."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from statsmodels.discrete.discrete_model import Logit

import logreg
from logreg.numerics import design
from logreg.numerics.design import Design
from logreg.numerics.loss import log_loss
from logreg.numerics.resumable import completed
from tests.samples import categories, prepared


def with_a_copy():
    frame = categories()
    return frame.assign(copy=frame.g0)


def with_a_separating_level():
    frame = categories()
    return frame.assign(y=frame.y.mask(frame.g1 == "kind 7", 1))


def with_mostly_one_number():
    frame = categories()
    return frame.assign(year=np.where(frame.index % 9, 2020, 2000 + frame.index % 17))


TABLES = {
    "few entries": categories,
    "many entries": lambda: categories(12_000, 10, 7),
    "a copy": with_a_copy,
    "a separating level": with_a_separating_level,
    "mostly one number": with_mostly_one_number,
}


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("table", TABLES)
def test_every_product_is_that_of_the_dense_rows(table, standardize):
    cases = prepared(TABLES[table](), standardize=standardize).train
    rows, random = cases.rows, np.random.default_rng(0)
    models, sizes = random.normal(size=(20, rows.shape[1])), random.random(len(rows))
    chosen, weighted = random.random(rows.shape[1]) < 0.5, rows * sizes[:, None]

    def check(ours, expected):
        np.testing.assert_allclose(ours, expected, rtol=1e-10, atol=1e-13 * np.abs(expected).max())

    assert cases.design.is_sparse
    check(completed(cases.design.scoring(models)), models @ rows.T)
    check(completed(cases.design.scoring(models[0])), rows @ models[0])
    check(completed(cases.objective().losses(models)), log_loss(models @ rows.T, cases.labels))
    for errors in sizes, np.array([sizes, 1 - sizes]):
        check(sum(block.sums(errors[..., part]) for part, block in cases.design.blocks()), errors @ rows)
    check(completed(cases.design.gram()), rows.T @ rows)
    check(completed(cases.design.gram(sizes, chosen)), weighted[:, chosen].T @ weighted[:, chosen])
    check(completed(cases.design.gram(sizes, basis=models.T)), models @ weighted.T @ weighted @ models.T)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("penalty", [{}, {"l2": 0.01}, {"l1": 0.002}])
@pytest.mark.parametrize("table", TABLES)
def test_the_optimum_is_that_of_the_dense_rows(table, penalty, standardize, monkeypatch):
    sparse = logreg.solve(prepared(TABLES[table](), standardize=standardize), **penalty)
    errors = sparse.standard_errors
    monkeypatch.setattr(design, "_FEWEST_CELLS", np.inf)
    dense = logreg.solve(prepared(TABLES[table](), standardize=standardize), **penalty)
    assert sparse.data.train.design.is_sparse and not dense.data.train.design.is_sparse
    assert sparse.objective == pytest.approx(dense.objective, abs=1e-12)
    assert (sparse.redundant_terms, sparse.separating_terms) == (dense.redundant_terms, dense.separating_terms)
    np.testing.assert_allclose(errors, dense.standard_errors, rtol=1e-6)


def test_weights_and_errors_are_those_of_statsmodels():
    frame = categories()
    best = logreg.solve(prepared(frame))
    columns = pd.get_dummies(frame.drop(columns="y"), prefix_sep="=", dtype=float).assign(intercept=1.0)
    reference = Logit(frame.y, columns[best.model.encoder.term_names]).fit(disp=False, tol=1e-10)
    np.testing.assert_allclose(best.model.coefficients, reference.params, atol=1e-6)
    np.testing.assert_allclose(best.standard_errors, reference.bse, rtol=1e-6)


def test_single_precision_stays_single():
    cases = prepared(categories()).for_descent[0]
    weights = np.ones(cases.rows.shape[1], np.float32)
    assert cases.design.is_sparse
    for part, block in cases.design.blocks():
        assert block.scores(weights).dtype == block.sums(cases.labels[part]).dtype == np.float32


@pytest.mark.parametrize("batch_size", [64, None])
def test_a_large_table_trains_the_same_without_a_dense_copy(batch_size, monkeypatch):
    copied = logreg.train(prepared(categories()), iterations=30, batch_size=batch_size)
    monkeypatch.setattr(design, "_COPIED_CELLS", 0)
    run = logreg.train(prepared(categories()), iterations=30, batch_size=batch_size)
    assert run.data.for_descent[0].rows is run.data.train.rows
    np.testing.assert_array_equal(run.weights, copied.weights)
    np.testing.assert_array_equal(run.train_loss, copied.train_loss)


def test_numbers_stay_dense():
    assert not Design(np.random.default_rng(0).normal(size=(20_000, 50))).is_sparse


def test_scipy_waits_for_a_table_that_needs_it():
    program = (
        "import sys, logreg, logreg.shell.app; from tests.samples import customers, prepared;"
        "logreg.diagnose(logreg.train(prepared(customers()))); assert 'scipy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
