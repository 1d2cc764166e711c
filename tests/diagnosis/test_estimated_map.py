"""The map's all-rows row on a long table, against the runs themselves."""

import inspect

import numpy as np
import pytest

import logreg
from logreg.model import paths
from logreg.numerics import full_batch
from logreg.screens.tune.map_panel import cell_lines, map_scope
from tests.samples import categories, measurements, prepared

RATES = [1e-4, 0.003, 0.03, 0.3, 2, 100]
NUMBERS = prepared(measurements(12_000, 4))


@pytest.fixture(autouse=True)
def short_tables_count_as_long(monkeypatch):
    monkeypatch.setattr(paths, "_SLOW_WORK", 0)
    monkeypatch.setattr(full_batch, "_FEWEST_SAMPLE_ROWS", 500)


def runs(data, rates, **settings):
    made = [logreg.train(data, rate, batch_size=None, **settings) for rate in rates]
    return [logreg.diagnose(run).convergence.zone for run in made], np.array([run.train_loss[-1] for run in made])


@pytest.mark.parametrize(
    ("data", "more"),
    [
        (NUMBERS, {}),
        (NUMBERS, {"optimizer": "momentum", "l2": 0.1, "start": "guess"}),
        (NUMBERS, {"optimizer": "adam", "l1": 0.01, "decay": 0.1}),
        (prepared(measurements(12_000, 4, intercept=-6)), {}),
        (prepared(categories(12_000)), {}),
    ],
    ids=["plain", "overflowing", "L1 and decay", "rare class", "rare categories"],
)
def test_an_estimated_cell_has_the_zone_and_the_loss_of_its_run(data, more):
    found = logreg.sweep(data, RATES, [None], iterations=400, estimate=True, **more)
    zones, losses = runs(data, RATES, iterations=400, **more)
    steady = found.steady[:, 0]
    assert found.estimated[steady].sum() >= 3
    assert found.zone[:, 0].tolist() == zones
    assert found.loss[steady, 0] == pytest.approx(losses[steady], abs=2e-4)


def test_a_cell_whose_estimate_is_in_doubt_is_trained_in_full(monkeypatch):
    monkeypatch.setattr(paths, "_MARGIN", 1e12)
    found = logreg.sweep(NUMBERS, [0.003, 0.03], [None], iterations=400, estimate=True)
    assert not found.estimated.any()
    assert found.loss[:, 0] == pytest.approx(runs(NUMBERS, [0.003, 0.03], iterations=400)[1], rel=1e-9)


def test_the_map_says_which_cells_are_estimated_and_python_estimates_only_when_asked():
    found = logreg.sweep(NUMBERS, [0.3], [32, None], estimate=True)
    assert ["sample" in cell_lines(found, 0, batch)[-1] for batch in (0, 1)] == [False, True]
    assert "sample" in map_scope(found)
    assert "sample" not in map_scope(logreg.sweep(NUMBERS, [0.3], [32, None]))


def test_sweep_takes_every_setting_of_train_with_its_default():
    of_train, of_sweep = (inspect.signature(each).parameters for each in (logreg.train, logreg.sweep))
    assert all(of_sweep[name] == of_train[name] for name in of_train.keys() - {"learning_rate", "batch_size"})


@pytest.mark.parametrize("more", [{}, {"l2": 0.1}, {"optimizer": "momentum", "l1": 0.01}])
def test_full_batches_in_float32_tiles_give_the_runs_of_a_middling_table(more):
    data = prepared(measurements(6000, 20))
    found = logreg.sweep(data, RATES, [None], iterations=200, **more)
    zones, losses = runs(data, RATES, iterations=200, **more)
    steady = found.steady[:, 0]
    assert found.zone[:, 0].tolist() == zones
    assert found.loss[steady, 0] == pytest.approx(losses[steady], rel=1e-6)
