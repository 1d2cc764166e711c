"""The map of settings, the landscape, the penalty path and the comparison of runs."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import logreg
from logreg.diagnosis.sweep import sweeping
from logreg.model.run import training
from logreg.numerics.resumable import completed
from logreg.screens.tune.comparison import difference_text
from logreg.screens.tune.landscape import surveying
from logreg.screens.tune.penalty_panel import tracing_penalties
from logreg.state.pins import trace_of
from tests.pauses import partial_results, pause_at_every_step


def prepared(rows=400, **options):
    random = np.random.default_rng(5)
    values = random.normal(size=(rows, 3))
    yes = values @ [1.2, -0.8, 0.2] - 0.5 + random.logistic(size=rows) > 0
    frame = pd.DataFrame(values * [100, 1, 1], columns=["Income", "Ratio", "Age"]).assign(Paid=yes.astype(int))
    return logreg.prepare(frame, target="Paid", **options)


def landscape(run, terms=None):
    return completed(surveying(run, logreg.diagnose(run).best, terms))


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


@pytest.mark.parametrize(("rows", "within"), [(400, 0.03), (20_000, 0.08)])
@pytest.mark.parametrize("standardize", [True, False])
def test_a_run_started_on_a_ring_starts_at_that_height(rows, within, standardize):
    data = prepared(rows, standardize=standardize)
    view = landscape(logreg.train(data, learning_rate=1e-4, iterations=1, l2=0.1))
    assert view.terms == ("Income", "Ratio")
    floor = view.best.objective
    for level, ring in zip(view.levels, view.rings, strict=True):
        in_picture = ring[np.abs(ring - view.centre).max(axis=1) <= view.reach]
        for point in in_picture[::25]:
            run = completed(training(data, view.run.settings.but(start=view.start_at(*point))))
            assert view.path(trace_of(run))[0] == pytest.approx(point)
            assert run.objective[0] - floor == pytest.approx(level - floor, rel=within)


def test_without_scaling_the_bowl_becomes_a_ravine():
    def lopsidedness(data):
        view = landscape(logreg.train(data, iterations=1, learning_rate=1e-4))
        distances = np.linalg.norm(view.rings[0] - view.centre, axis=1)
        return distances.max() / distances.min()

    assert lopsidedness(DATA) < 3
    assert lopsidedness(prepared(standardize=False)) > 50


def test_the_ground_holds_still_for_another_rate_and_for_a_click():
    view = landscape(logreg.train(DATA))
    start = dict(view.start_at(*(view.centre + 0.95 * view.reach)))
    assert landscape(logreg.train(DATA, learning_rate=0.01, start=start)).rings is view.rings


@pytest.mark.parametrize("standardize", [True, False])
def test_separable_classes_have_rings_but_no_optimum(standardize):
    frame = pd.DataFrame({"Dose": np.arange(40.0) ** 1.1, "Cured": np.arange(40) > 24})
    view = landscape(logreg.train(logreg.prepare(frame, target="Cured", standardize=standardize)))
    assert view.optimum is None
    assert np.isfinite(view.rings).all()


def test_paths_of_other_runs_are_restated_on_the_same_axes():
    view = landscape(logreg.train(prepared(standardize=False), learning_rate=1e-4))
    assert view.path(trace_of(logreg.train(DATA, batch_size=None)))[-1] == pytest.approx(view.optimum, rel=1e-4)
    assert view.path(trace_of(logreg.train(prepared(degree=2)))) is None


def test_terms_that_are_gone_give_way_to_the_telling_ones():
    run = logreg.train(DATA)
    assert landscape(run, ("Age", "Ratio")).terms == ("Age", "Ratio")
    assert landscape(run, ("Age", "Age^2")).terms == ("Income", "Ratio")


def test_an_exploding_path_does_not_take_over_the_picture():
    view = landscape(logreg.train(DATA, l2=10))
    assert view.run.overflowed
    assert view.reach < 10


def test_the_penalty_path_matches_scikit_learn():
    path = completed(tracing_penalties(DATA))
    assert path.finished
    (rows, labels), test = DATA.train, DATA.test
    for penalty, train_loss, test_loss in zip(path.penalties, path.train_loss, path.test_loss, strict=True):
        reference = LogisticRegression(C=1 / (penalty * len(rows)), tol=1e-10).fit(rows[:, 1:], labels)
        assert train_loss == pytest.approx(log_loss(labels, reference.predict_proba(rows[:, 1:])), abs=1e-5)
        assert test_loss == pytest.approx(log_loss(test.labels, reference.predict_proba(test.rows[:, 1:])), abs=1e-5)


def test_no_penalty_is_best_without_test_rows():
    assert completed(tracing_penalties(prepared(test_share=0))).best_penalty is None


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
            "They have different columns, and differ in the batch size: 4 against 8.",
        ),
    ],
)
def test_what_differs_between_runs(data, settings, sentence):
    runs = [logreg.train(DATA, iterations=2, batch_size=4), logreg.train(data, iterations=2, **settings)]
    assert difference_text([trace_of(run) for run in runs]) == sentence
