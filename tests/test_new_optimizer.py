"""An entry in OPTIMIZERS is all that a new optimizer needs."""

import numpy as np
import pytest

import logreg
from logreg.diagnosis.cures import curing
from logreg.diagnosis.sentences import HEADINGS, cure_action, verdict_text
from logreg.numerics.optimizers import OPTIMIZERS, Optimizer
from logreg.numerics.resumable import completed
from logreg.screens.tune.comparison import difference_text
from logreg.settings import Settings
from logreg.stage.controls import optimizer_select
from logreg.state.pins import trace_of
from tests.diagnosis.test_verdict import CROWDED, ORDINARY, SEPARABLE


def nesterov(gradient, velocity):
    velocity = 0.5 * velocity + gradient
    return gradient + 0.5 * velocity, velocity


def adagrad(gradient, squares):
    squares = squares + gradient**2
    return gradient / (np.sqrt(squares) + 1e-8), squares


NEW = [
    Optimizer("lookahead", np.zeros_like, nesterov, usual_rate=0.2, stability_edge=1.5, momentum=0.5),
    Optimizer("AdaGrad", np.zeros_like, adagrad, usual_rate=0.5, adaptive=True),
]
RUNS = {
    "converged": (ORDINARY, {}),
    "too_slow": (ORDINARY, {"learning_rate": 1e-4}),
    "stopped_early": (CROWDED, {"learning_rate": 0.2, "iterations": 20}),
    "overshooting": (ORDINARY, {"learning_rate": 100, "iterations": 20, "batch_size": None}),
    "noisy": (ORDINARY, {"batch_size": 1}),
    "separable": (SEPARABLE, {}),
    "overfitting": (CROWDED, {}),
}


@pytest.fixture(params=NEW, ids=lambda optimizer: optimizer.title)
def new(request, monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "new", request.param)
    return request.param


def test_the_setting_takes_it_only_once_it_is_registered(monkeypatch):
    with pytest.raises(logreg.InputError, match="plain, momentum, rmsprop, adam, not 'new'"):
        Settings(optimizer="new")
    monkeypatch.setitem(OPTIMIZERS, "new", NEW[0])
    assert Settings(optimizer="new").optimizer == "new"


@pytest.mark.parametrize("verdict", HEADINGS)
def test_every_verdict_is_worded_and_cured(verdict, monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "new", NEW[0])
    data, settings = RUNS[verdict]
    diagnosis = logreg.diagnose(logreg.train(data, optimizer="new", **settings))
    assert verdict_text(diagnosis)[0] == HEADINGS[verdict]
    assert bool([cure_action(cure) for cure in completed(curing(diagnosis))]) == (verdict != "converged")


def test_an_adaptive_one_is_named_when_it_overshoots(monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "new", NEW[1])
    diagnosis = logreg.diagnose(logreg.train(ORDINARY, optimizer="new", **RUNS["overshooting"][1]))
    assert verdict_text(diagnosis)[1].startswith("AdaGrad takes steps of about 100")
    assert completed(curing(diagnosis))


def test_it_is_swept(new):
    grid = logreg.sweep(ORDINARY, [1e-4, new.usual_rate], [1, None], optimizer="new")
    assert grid.zone[:, 1].tolist() == ["too_slow", "good"]


def test_it_is_offered_compared_saved_and_loaded(new, tmp_path):
    plain, run = logreg.train(ORDINARY), logreg.train(ORDINARY, optimizer="new")
    assert new.title in str(optimizer_select(plain.settings))
    assert difference_text([trace_of(plain), trace_of(run)]).endswith(f"optimizer: plain descent against {new.title}.")
    run.model.save(tmp_path / "model.json")
    assert logreg.load_model(tmp_path / "model.json").settings == run.settings
