"""What the picture draws is what the model says."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import logreg
from logreg.diagnosis.nonlinearity import checking_nonlinearity
from logreg.metrics.metrics_by_step import FALSE_ALARM_RATES, HISTOGRAM_EDGES, metrics_by_step
from logreg.metrics.thresholds import THRESHOLDS
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from logreg.stage.jitter import fanned_out, jittered, readable_range
from logreg.stage.projection import drawn_dots, finding_plane, scaled_weights
from logreg.state.work import Work
from tests.samples import customers, measurements, prepared


def surface(run, plane):
    nodes = plane.node_rows @ scaled_weights(run.data, run.weights)[-1]
    return plane.up.spread @ nodes.reshape(len(plane.up.nodes), -1) @ plane.across.spread.T


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 6])
def test_a_slice_shades_the_models_own_probabilities(degree, standardize):
    frame = measurements()
    run = logreg.train(prepared(frame, degree=degree, standardize=standardize), learning_rate=1e-4, iterations=50)
    plane = completed(finding_plane(run.data, drawn_dots(run.data), ("x2", "x0")))
    x, y = np.meshgrid(plane.across.grid, plane.up.grid)
    grid = pd.DataFrame({"x2": x.ravel(), "x0": y.ravel(), "x1": frame.x1.median()})
    assert (plane.kind, [column.name for column in plane.held]) == ("slice", ["x1"])
    assert np.allclose(sigmoid(surface(run, plane)).ravel(), run.model.predict_proba(grid), atol=1e-8)


def test_each_category_gets_a_band_with_its_own_probabilities():
    run = logreg.train(prepared(customers().drop(columns="income")))
    plane = completed(finding_plane(run.data, drawn_dots(run.data)))
    assert plane.up.levels == ("basic", "plus", "premium")
    middle = pd.DataFrame({"age": plane.across.grid, "plan": "plus"})
    assert np.allclose(sigmoid(surface(run, plane)[50]), run.model.predict_proba(middle))


@pytest.mark.parametrize(
    ("columns", "kind"),
    [(["age"], "curve"), (["age", "income"], "whole"), (["plan"], "overview"), (["age", "income", "plan"], "overview")],
)
def test_the_opening_view_suits_the_columns(columns, kind):
    data = prepared(customers()[[*columns, "y"]])
    plane = completed(finding_plane(data, drawn_dots(data)))
    assert plane.kind == kind
    assert np.isfinite(plane.node_rows).all()


def test_the_overview_puts_nearly_every_dot_on_the_side_that_the_model_does():
    run = logreg.train(prepared(measurements(800, 12)))
    dots = drawn_dots(run.data)
    plane = completed(finding_plane(run.data, dots))
    column, row = (np.abs(axis.dots[:, None] - axis.grid).argmin(axis=1) for axis in (plane.across, plane.up))
    assert ((surface(run, plane)[row, column] > 0) == (dots.rows @ run.weights[-1] > 0)).mean() > 0.97


def test_a_large_table_draws_a_sample_in_which_a_rare_class_shows():
    dots = drawn_dots(prepared(measurements(40_000, intercept=-6.5), test_share=0.25))
    assert len(dots.labels) < 1600
    assert dots.labels.sum() >= 60


@pytest.mark.parametrize(("example", "wanted"), [("ring", True), ("xor", True), ("clouds", False), ("hours", False)])
def test_a_curve_is_suggested_only_where_it_clearly_helps(example, wanted):
    assert completed(checking_nonlinearity(logreg.prepare(logreg.example_table(example)))) is wanted


def test_a_long_tail_does_not_squash_the_rest():
    skewed = np.random.default_rng(0).lognormal(0, 2, 1000)
    assert readable_range(skewed)[1] < skewed.max() / 4
    assert readable_range(np.arange(100.0)) == (0, 99)


def test_ties_are_spread_but_keep_their_order():
    values = np.repeat([1.0, 2.0, 3.0], 50)
    spread = jittered(values, 2, seed=0)
    assert len(set(spread)) == len(values)
    assert np.array_equal(spread.round(), values)


def test_the_film_matches_scikit_learn_at_every_step_and_threshold():
    data = prepared(customers(), test_share=0.4)
    run = logreg.train(data, iterations=6)
    by_step, (rows, labels) = metrics_by_step(data.test, run.weights), data.test
    for step, weights in enumerate(run.weights):
        chances = sigmoid(rows @ weights)
        for at in range(0, len(THRESHOLDS), 17):
            (tn, fp), (fn, tp) = metrics.confusion_matrix(labels, chances >= THRESHOLDS[at])
            assert [counts[step, at] for counts in vars(by_step.counts).values()] == [tp, fp, tn, fn]
        assert np.allclose(by_step.yes_histogram[step], np.histogram(chances[labels == 1], HISTOGRAM_EDGES)[0])
        area = np.trapezoid(by_step.roc_recall[step], FALSE_ALARM_RATES)
        assert area == pytest.approx(metrics.roc_auc_score(labels, chances), abs=0.005)


def test_the_overview_spreads_a_pile_of_rows_that_are_nearly_all_zeros():
    run = logreg.train(Work.of_example("spam").data)
    dots = drawn_dots(run.data)
    plane = completed(finding_plane(run.data, dots))
    column, row = (np.abs(axis.dots[:, None] - axis.grid).argmin(axis=1) for axis in (plane.across, plane.up))
    assert np.bincount(row // 10).max() < 0.35 * len(row)
    assert ((surface(run, plane)[row, column] > 0) == (dots.rows @ run.weights[-1] > 0)).mean() > 0.97


def test_dots_that_are_not_piled_up_stay_where_they_are():
    for count in (12, 1500):
        across, up = np.random.default_rng(0).uniform(size=(2, count))
        assert np.array_equal(fanned_out(across, up, 0, 1), up)


def test_dots_with_no_room_to_fan_out_stay_where_they_are():
    assert fanned_out(np.array([-1.0, 1.0]), np.zeros(2), 0, 0).tolist() == [0, 0]
