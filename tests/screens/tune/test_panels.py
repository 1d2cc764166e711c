"""The map of settings, the penalty path and the comparison of runs."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

import logreg
from logreg.diagnosis.sweep import sweeping
from logreg.model.run import training
from logreg.numerics.resumable import completed
from logreg.screens.tune.comparison import data_difference, difference_text
from logreg.screens.tune.map_panel import cell_lines, map_description
from logreg.screens.tune.penalty_panel import penalty_text
from logreg.screens.tune.penalty_path import solving_penalties, training_penalties
from logreg.state.pins import trace_of
from tests.pauses import partial_results, pause_at_every_step
from tests.references import logistic_regression
from tests.samples import measurements


def prepared(rows=400, **options):
    random = np.random.default_rng(5)
    values = random.normal(size=(rows, 3))
    yes = values @ [1.2, -0.8, 0.2] - 0.5 + random.logistic(size=rows) > 0
    frame = pd.DataFrame(values * [100, 1, 1], columns=["Income", "Ratio", "Age"]).assign(Paid=yes.astype(int))
    return logreg.prepare(frame, target="Paid", **options)


DATA = prepared()


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "rmsprop", "adam"])
@pytest.mark.parametrize("more", [{}, {"l2": 1, "seed": 4, "start": {"Age": 1}}])
def test_each_cell_agrees_with_the_run_that_it_loads(optimizer, more):
    found = logreg.sweep(DATA, [1e-4, 0.02, 0.07, 0.5, 100], [1, 64, None], iterations=300, optimizer=optimizer, **more)
    assert len(set(found.zone.flat)) == 4
    for cell in np.ndindex(found.loss.shape):
        rate, size = found.learning_rates[cell[0]], found.batch_sizes[cell[1]]
        run = completed(training(DATA, found.settings.but(learning_rate=rate, batch_size=size)))
        convergence = logreg.diagnose(run).convergence
        assert found.zone[cell] == convergence.zone
        if convergence.zone != "overshooting" or run.overflowed:
            assert found.loss[cell] == pytest.approx(run.train_loss[-1], rel=1e-6)
            assert found.gap[cell] == pytest.approx(convergence.gap, rel=1e-5, abs=1e-9)


def test_a_sliced_sweep_reports_progress_and_ends_the_same(monkeypatch):
    pause_at_every_step(monkeypatch)
    slices = partial_results(sweeping(DATA, DATA.settings.but(iterations=20), [0.1, 1], [8, 10_000, None]))
    assert np.isnan(slices[0].loss).all()
    assert (np.diff([each.progress for each in slices]) > 0).all()
    assert np.array_equal(slices[-1].loss, logreg.sweep(DATA, [0.1, 1], [8, 10_000, None], iterations=20).loss)


@pytest.mark.parametrize(("rates", "sizes"), [([], [1]), ([0.1], []), ([-1], [1]), ([0.1], [0])])
def test_a_sweep_refuses_bad_axes(rates, sizes):
    with pytest.raises(logreg.InputError):
        logreg.sweep(DATA, rates, sizes)


def test_a_slow_row_of_the_map_fills_in_parts_with_the_same_runs(monkeypatch):
    data, rates = prepared(31_000, test_share=0), np.geomspace(0.01, 2, 9)
    pause_at_every_step(monkeypatch)
    *slices, found = partial_results(sweeping(data, data.settings.but(iterations=4), rates, [None]))
    filled = [np.isfinite(each.loss).sum() for each in slices]
    assert filled.count(5) > 2  # some cells were on show while the others trained
    alone = [logreg.train(data, rate, iterations=4, batch_size=None).train_loss[-1] for rate in rates]
    assert found.loss[:, 0] == pytest.approx(alone)


def crowded(rows=80, columns=30):
    frame = measurements(rows, columns)
    return logreg.prepare(frame, target="y", features=list(frame.columns[:-1]), test_share=0.3)


def test_a_cell_is_marked_as_overfitting_exactly_when_it_loads_so():
    data = crowded(200, 30)
    found = logreg.sweep(data, [0.001, 0.02, 0.2, 1, 2], [8, None])
    assert (found.overfits & (found.zone == "good")).any()
    for rate, batch in np.ndindex(found.zone.shape):
        run = logreg.train(data, found.learning_rates[rate], batch_size=found.batch_sizes[batch])
        overfits = logreg.diagnose(run).verdict == "overfitting"
        assert cell_lines(found, rate, batch)[1].startswith("Overfitting") == overfits
    assert "with all rows, none" in map_description(found)


@pytest.mark.parametrize(
    ("data", "optimizer"),
    [
        (prepared(standardize=False), "plain"),
        (DATA, "adam"),
        (logreg.prepare(measurements().assign(y=lambda frame: frame.x0 + frame.x1 > 0), target="y"), "rmsprop"),
    ],
)
def test_a_loss_that_the_map_quotes_is_the_one_that_loads(data, optimizer):
    found, quoted = logreg.sweep(data, [1e-5, 0.01, 0.5, 5, 100], [32, None], optimizer=optimizer), 0
    for rate, batch in np.ndindex(found.zone.shape):
        if figure := re.search(r"\d[\d.]*", cell_lines(found, rate, batch)[1]):
            run = logreg.train(
                data, found.learning_rates[rate], batch_size=found.batch_sizes[batch], optimizer=optimizer
            )
            assert float(figure[0]) == float(f"{run.train_loss[-1]:.2g}")
            quoted += 1
    assert 0 < quoted < found.zone.size


def test_a_gain_is_claimed_only_if_the_own_run_gets_it():
    data = crowded()
    exact = completed(solving_penalties(data))
    assert exact.test_loss.min() < exact.test_loss[0] / 2
    assert "little or nothing" in penalty_text(
        completed(training_penalties(data, data.settings.but(learning_rate=1e-5)))
    )
    path = completed(training_penalties(data, data.settings))
    without, best = (logreg.train(data, l2=l2).test_loss[-1] for l2 in (0, path.best_penalty))
    assert f"from {without:.3f} to {best:.3f}" in penalty_text(path)


def test_a_column_that_is_read_another_way_is_named():
    frame = measurements().assign(x2=lambda frame: frame.x2.round())
    runs = [
        trace_of(logreg.train(logreg.prepare(frame, target="y", **{kind: ["x2"]}), iterations=1))
        for kind in ("numeric", "categorical")
    ]
    assert data_difference(*runs) == "x2 read another way"


def test_the_penalty_path_matches_scikit_learn():
    path = completed(solving_penalties(DATA))
    assert path.finished
    (rows, labels), test = DATA.train, DATA.test
    for penalty, train_loss, test_loss in zip(path.penalties, path.train_loss, path.test_loss, strict=True):
        reference = logistic_regression(penalty * len(rows), tol=1e-10).fit(rows[:, 1:], labels)
        assert train_loss == pytest.approx(log_loss(labels, reference.predict_proba(rows[:, 1:])), abs=1e-5)
        assert test_loss == pytest.approx(log_loss(test.labels, reference.predict_proba(test.rows[:, 1:])), abs=1e-5)


def test_no_penalty_is_best_without_test_rows():
    assert completed(solving_penalties(prepared(test_share=0))).best_penalty is None


@pytest.mark.parametrize(
    ("data", "settings", "sentence"),
    [
        (DATA, {"batch_size": 4}, "They have the same settings."),
        (DATA, {"batch_size": 64}, "They differ in only the batch size: 4 against 64."),
        (
            DATA,
            {"batch_size": None, "l2": 0.1},
            "They differ in the batch size (4 against all rows) and the penalty (none against 0.1).",
        ),
        (prepared(standardize=False), {"batch_size": 4}, "They differ in only the scaling: on against off."),
        (prepared(300), {"batch_size": 4}, "They have the same settings, but different training rows."),
        (
            prepared(features=["Age"]),
            {"batch_size": 8},
            "They have different columns (Income and Ratio), and differ in the batch size: 4 against 8.",
        ),
    ],
)
def test_what_differs_between_runs(data, settings, sentence):
    runs = [logreg.train(DATA, iterations=2, batch_size=4), logreg.train(data, iterations=2, **settings)]
    assert difference_text([trace_of(run) for run in runs]) == sentence


@pytest.mark.parametrize("batch_size", [32, None])
def test_each_point_of_the_penalty_path_is_the_end_of_its_run_even_if_that_overflows(batch_size):
    path = completed(
        training_penalties(DATA, DATA.settings.but(learning_rate=5, batch_size=batch_size, iterations=300))
    )
    runs = [logreg.train(DATA, 5, 300, batch_size, l2) for l2 in path.penalties]
    assert runs[-1].overflowed
    assert path.train_loss == pytest.approx([run.train_loss[-1] for run in runs])
    assert path.test_loss == pytest.approx([run.test_loss[-1] for run in runs])
