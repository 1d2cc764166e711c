"""The hill's ground and ball, against scikit-learn's log loss."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

import logreg
from logreg.numerics.resumable import completed
from logreg.stage.hill import surveying
from logreg.stage.panels.hill import hill_caption, hill_chart
from logreg.stage.scene import Scene, pack
from logreg.state.pins import trace_of
from tests.samples import customers, measurements, prepared
from tests.visits import linked, send, settled


def surveyed(data, l2=0.0, **training):
    run = logreg.train(data, l2=l2, **training)
    return completed(surveying(logreg.solve(data, l2), run.weights[0])), run


def height(hill, data, place, l2=0.0):
    weights = hill.weights_at(*place)
    rows, labels = data.train
    return log_loss(labels, 1 / (1 + np.exp(-(rows @ weights).clip(-35, 35)))) + l2 / 2 * weights[1:] @ weights[1:]


@pytest.mark.parametrize(
    ("frame", "options", "l2"),
    [
        (measurements(columns=1), {}, 0),
        (measurements(columns=5), {}, 0.1),
        (customers(), {"standardize": False}, 0),
        (measurements(rows=20_000), {}, 0),
    ],
)
def test_each_ring_lies_at_its_height(frame, options, l2):
    data = prepared(frame, **options)
    hill, _ = surveyed(data, l2, iterations=1)
    for rise, ring in list(zip(hill.ring_rises, hill.rings, strict=True))[:-2]:
        found = [height(hill, data, place, l2) - hill.floor for place in ring[::7]]
        assert found == pytest.approx([rise] * len(found), rel=0.15)


@pytest.mark.parametrize("training", [{"learning_rate": 0.003}, {"learning_rate": 20}, {"batch_size": 1}])
def test_the_ball_is_at_the_height_of_its_true_loss(training):
    data = prepared(measurements(columns=8))
    hill, run = surveyed(data, **training)
    found = [height(hill, data, place) - hill.floor for place in hill.path(run.weights, run.train_loss)[::10]]
    assert found == pytest.approx(run.train_loss[::10] - hill.floor, rel=0.12, abs=0.002)


def test_a_ball_whose_shadow_is_on_the_lowest_point_is_not_put_there():
    data = prepared(measurements(columns=8))
    hill, _ = surveyed(data, iterations=1)
    off_the_slice = hill.centre + 4 * np.linalg.svd(hill.basis)[0][:, -1]
    loss = log_loss(data.train.labels, 1 / (1 + np.exp(-data.train.rows @ off_the_slice)))
    assert loss > 2 * hill.floor
    assert height(hill, data, hill.path(off_the_slice[None], np.array([loss]))[0]) == pytest.approx(loss, rel=0.05)


def test_with_two_weights_a_place_is_the_weights_themselves():
    hill, run = surveyed(prepared(measurements(columns=1)), learning_rate=8)
    places = hill.path(run.weights, run.train_loss)
    assert np.allclose([hill.weights_at(*place) for place in places], run.weights, atol=1e-5)
    assert "slice" not in hill_caption(hill)


def test_awkward_runs_stay_in_the_picture():
    frame = measurements()
    data = prepared(frame)
    rare = frame.assign(rare=((frame.index < 30) & (frame.y == 1)).astype(int))
    cases = [
        surveyed(prepared(frame.assign(y=(frame.x0 > 0).astype(int)))),
        surveyed(prepared(rare)),
        surveyed(data, start=logreg.solve(data).model.coefficients.to_dict()),
        surveyed(data, l2=1, learning_rate=50),
        surveyed(prepared(pd.DataFrame({"a": [0, 0, 1, 1] * 9, "b": [0, 1, 0, 1] * 9, "y": [0, 1, 1, 0] * 9}))),
    ]
    for hill, run in cases:
        assert (np.hypot(*hill.path(run.weights, run.train_loss).T) <= 1).all()
        assert np.isfinite(hill.rings).all()
        pack(Scene(hill_chart(hill, run, 0, trace_of(run))))
    assert [hill.bounded for hill, _ in cases] == [False, True, True, True, True]


def test_a_run_on_unscaled_columns_is_placed_by_its_model_and_one_with_other_terms_is_not():
    data = prepared(measurements())
    hill, _ = surveyed(data)
    unscaled = logreg.train(prepared(measurements(), standardize=False), batch_size=None)
    assert np.hypot(*hill.path_of(trace_of(unscaled))[-1]) < 0.01
    assert hill.path_of(trace_of(logreg.train(prepared(measurements(columns=2))))) is None


def test_the_ground_stays_while_the_sliders_move_and_follows_the_start():
    visit = linked("rate=0.5")
    first = settled(visit, lambda results: results.hill())
    send(visit, learning_rate=5, batch_size=8, iterations=50)
    assert settled(visit, lambda results: results.hill()) is first
    send(visit, start=(("intercept", 3.0),))
    assert settled(visit, lambda results: results.hill()) is not first


@pytest.mark.parametrize("columns", [1, 6])
@pytest.mark.parametrize("l1", [0.05, 1])
def test_each_ring_lies_at_its_height_around_the_corner_of_an_l1_penalty(columns, l1):
    data = prepared(measurements(columns=columns))
    hill = completed(surveying(logreg.solve(data, l1=l1), np.ones(columns + 1)))
    for rise, ring in list(zip(hill.ring_rises, hill.rings, strict=True))[:-2]:
        found = [height(hill, data, at) + l1 * np.abs(hill.weights_at(*at)[1:]).sum() - hill.floor for at in ring[::7]]
        assert found == pytest.approx([rise] * len(found), rel=0.15)
