"""Batches, the loop, and the record of a run."""

from itertools import islice

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics

import logreg
from logreg.model.run import training
from logreg.numerics.batches import batches
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.recording import steps_to_record
from logreg.numerics.resumable import completed
from tests.pauses import partial_results, pause_at_every_step
from tests.samples import customers, measurements, prepared


@pytest.fixture(scope="module")
def small():
    return prepared(customers(), test_share=0.25)


@pytest.fixture(scope="module")
def large():
    data = prepared(measurements(12_000, 60), test_share=0.1)
    assert data.for_descent[0].rows.dtype == np.float32
    return data


def positions(count, size, steps, seed=0):
    rows, labels = np.arange(2.0 * count).reshape(count, 2), np.arange(count) % 2
    drawn = list(islice(batches(rows, labels, size, seed), steps))
    assert all((batch == rows[at]).all() and (answers == labels[at]).all() for at, batch, answers in drawn)
    return np.array([at for at, _, _ in drawn])


@pytest.mark.parametrize(
    ("count", "size"), [(2, 1), (3, 2), (10, 1), (10, 3), (10, 5), (10, 9), (576, 128), (576, 575), (40_000, 17_000)]
)
def test_batches_are_full_and_use_each_row_once_a_pass(count, size):
    drawn = positions(count, size, 40 if size > 1000 else 400)
    assert drawn.shape[1] == size
    assert np.diff(np.sort(drawn)).all()
    passes = drawn.ravel()[: drawn.size // count * count].reshape(-1, count)
    assert (np.sort(passes) == np.arange(count)).all()


def test_each_pass_is_reshuffled_from_the_seed():
    passes = positions(50, 10, 5000, seed=1).reshape(-1, 50)
    assert len(np.unique(passes, axis=0)) == len(passes)
    assert (positions(50, 10, 5, seed=1).ravel() == passes[0]).all()
    assert (positions(50, 10, 5, seed=2).ravel() != passes[0]).any()


@pytest.mark.parametrize("batch_size", [1, 7, None])
def test_each_step_is_the_textbook_step_on_its_batch_alone(small, batch_size):
    run = logreg.train(small, 0.3, 60, batch_size, l2=0.1)
    weights = np.zeros(small.train.rows.shape[1])
    for step, batch in enumerate(run.batch_rows):
        np.testing.assert_allclose(run.weights[step], weights, atol=1e-12)
        rows, labels = (cells if batch is None else cells[batch] for cells in small.train)
        assert len(rows) == run.rows_per_step
        chances = expit(rows @ weights)
        assert run.batch_loss[step] == pytest.approx(metrics.log_loss(labels, chances, labels=[0, 1]))
        weights = weights - 0.3 * (rows.T @ (chances - labels) / len(rows) + 0.1 * np.r_[0, weights[1:]])


@pytest.mark.parametrize("batch_size", [300, 10**9])
def test_a_batch_of_every_row_or_more_is_full_batch(small, batch_size):
    run = logreg.train(small, iterations=20, batch_size=batch_size)
    assert run.full_batch
    assert np.array_equal(run.weights, logreg.train(small, iterations=20, batch_size=None).weights)


@pytest.mark.parametrize(("table", "precision"), [("small", 1e-12), ("large", 1e-6)])
@pytest.mark.parametrize("batch_size", [32, None])
def test_recorded_losses_are_over_every_row(request, table, precision, batch_size):
    data = request.getfixturevalue(table)
    run = logreg.train(data, iterations=300, batch_size=batch_size, l2=0.01)
    for (rows, labels), losses in (data.train, run.train_loss), (data.test, run.test_loss):
        expected = [metrics.log_loss(labels, expit(rows @ weights)) for weights in run.weights[::31]]
        np.testing.assert_allclose(losses[::31], expected, rtol=precision)


def test_the_test_loss_is_undefined_without_test_rows():
    assert np.isnan(logreg.train(prepared(customers()), iterations=5).test_loss).all()


@pytest.mark.parametrize(
    "options", [{}, {"batch_size": None}, {"optimizer": "adam"}, {"learning_rate": 3, "l2": 1}], ids=str
)
def test_training_in_slices_equals_training_at_once(small, options, monkeypatch):
    settings = small.settings.but(iterations=500, **options)
    whole = completed(training(small, settings))
    pause_at_every_step(monkeypatch)
    *slices, run = partial_results(training(small, settings))
    for early in slices:
        assert not early.finished and not early.overflowed
        assert 0 < len(early.steps) == len(early.train_loss) == len(early.test_loss) == len(early.batch_loss)
    assert len(slices) > 300
    assert run.finished
    np.testing.assert_equal((run.steps, run.weights, run.batch_rows), (whole.steps, whole.weights, whole.batch_rows))
    for curve in "train_loss", "test_loss", "batch_loss":
        np.testing.assert_allclose(getattr(run, curve), getattr(whole, curve), rtol=1e-12)


def test_thinning_keeps_the_ends_and_both_sides_of_a_zigzag():
    for iterations in [*range(1, 300), *np.geomspace(300, 1_000_000, 200).astype(int).tolist()]:
        steps = np.array(steps_to_record(iterations))
        gaps = np.diff(steps)
        assert (steps[0], steps[-1]) == (0, iterations)
        assert min(iterations, 200) < len(steps) <= 221
        assert gaps.min() > 0
        assert np.count_nonzero(gaps % 2 == 0) <= 1
        assert (gaps[-12:] == 1).all()


def test_a_run_that_hops_between_two_points_is_recorded_as_a_zigzag():
    run = logreg.train(prepared(measurements(columns=1)), learning_rate=16, iterations=10_000, batch_size=None)
    changes = np.diff(run.train_loss[run.steps > 500])
    assert np.mean(np.abs(changes) > 1e-3) > 0.95


def assert_finite(run):
    for values in run.train_loss, run.test_loss, run.batch_loss, run.objective, run.model.coefficients:
        assert np.isfinite(values).all()


@pytest.mark.parametrize("table", ["small", "large"])
@pytest.mark.parametrize(("rate", "l2"), [(3, 1), (100, 10), (1e6, 1e6)])
def test_overflow_stops_at_the_last_finite_step(request, table, rate, l2):
    data = request.getfixturevalue(table)
    run = logreg.train(data, rate, l2=l2)
    assert run.overflowed
    assert_finite(run)
    last = int(run.steps[-1])
    assert not logreg.train(data, rate, last, l2=l2).overflowed
    assert logreg.train(data, rate, last + 1, l2=l2).steps[-1] == last


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(("rate", "l2"), [(1e6, 0), (1e6, 1e-6), (1e6, 1e6), (1e-6, 1e6), (5, 1), (1e-30, 0)])
def test_extreme_settings_stay_finite(large, optimizer, rate, l2):
    huge_units = prepared(customers().assign(income=lambda frame: frame.income * 1e40), 0.25, standardize=False)
    for data in large, huge_units:
        assert_finite(logreg.train(data, rate, 60, l2=l2, optimizer=optimizer))


@pytest.mark.parametrize("standardize", [True, False])
def test_starting_weights_are_in_the_files_units(standardize):
    frame, start = customers(), {"intercept": -1.0, "age^2": 0.001, "plan=plus": 0.5}
    run = logreg.train(prepared(frame, degree=2, standardize=standardize), iterations=1, start=start)
    chances = expit(-1 + 0.001 * frame.age**2 + 0.5 * (frame.plan == "plus"))
    assert run.train_loss[0] == pytest.approx(metrics.log_loss(frame.y, chances), rel=1e-10)


def test_unusable_starting_weights_are_refused(small):
    with pytest.raises(logreg.InputError, match="no term called height"):
        logreg.train(small, start={"height": 1})
    vast = prepared(measurements().assign(x0=lambda frame: frame.x0 * 1e30), degree=5)
    with pytest.raises(logreg.InputError, match="too large"):
        logreg.train(vast, start={"x0^5": 1})


@pytest.mark.parametrize("degree", range(1, 7))
def test_coefficients_give_the_models_scores_from_the_files_numbers(degree):
    frame = customers()[["age", "income", "y"]]
    data = prepared(frame, degree=degree)
    for model in logreg.train(data, 0.1, 100).model, logreg.solve(data, l2=0.01).model:
        columns = {"intercept": 1, "age": frame.age, "income": frame.income}
        scores = sum(weight * eval(term.replace("^", "**"), columns) for term, weight in model.coefficients.items())
        np.testing.assert_allclose(model.predict_proba(frame), expit(scores), atol=1e-9)
