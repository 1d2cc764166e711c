"""Verdicts and cures under decay and under an L1 penalty."""

import numpy as np
import pytest

import logreg
from logreg.diagnosis.cures import curing
from logreg.diagnosis.sentences import cure_action, verdict_text
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from tests.samples import measurements, prepared

DATA = prepared(measurements(400, 6))


def diagnosed(data=DATA, **settings):
    return logreg.diagnose(logreg.train(data, **settings))


def test_decay_cures_a_noisy_run():
    noisy = diagnosed(batch_size=1)
    [cure] = [cure for cure in completed(curing(noisy)) if cure.changes.keys() == {"decay"}]
    assert (noisy.verdict, cure.outcome.verdict) == ("noisy", "converged")
    assert "decay" in cure_action(cure)


@pytest.mark.parametrize("batch_size", [1, None])
@pytest.mark.parametrize(("optimizer", "rate"), [("plain", 0.5), ("plain", 100), ("momentum", 0.05), ("adam", 1)])
def test_a_rate_that_has_died_away_is_too_slow(optimizer, rate, batch_size):
    diagnosis = diagnosed(learning_rate=rate, batch_size=batch_size, optimizer=optimizer, decay=1000)
    assert diagnosis.verdict == "too_slow"
    assert "Decay has cut the rate" in verdict_text(diagnosis)[1]


def test_too_much_decay_is_cured_by_less():
    assert completed(curing(diagnosed(decay=10)))[0].changes == {"decay": 0}


@pytest.mark.parametrize(("batch_size", "rate", "verdict"), [(1, 2, "noisy"), (None, 50, "overshooting")])
def test_too_little_decay_leaves_the_fault_and_its_sentence_gives_the_last_rate(batch_size, rate, verdict):
    diagnosis = diagnosed(batch_size=batch_size, learning_rate=rate, decay=0.001)
    assert diagnosis.verdict == verdict
    assert f"decaying to {rate // 2}," in verdict_text(diagnosis)[1]


def test_curvature_is_that_of_the_active_terms():
    diagnosis = diagnosed(batch_size=None, l1=0.08)
    weights = diagnosis.best.weights
    rows, p = DATA.train.rows[:, weights != 0], sigmoid(DATA.train.rows @ weights)
    assert diagnosis.curvature.sharpness == pytest.approx(np.linalg.eigvalsh(rows.T * p * (1 - p) @ rows / 400)[-1])
    assert f"drops {(weights == 0).sum()} of its 6 terms" in verdict_text(diagnosis)[1]


def test_an_l1_penalty_gives_separable_classes_an_optimum():
    frame = measurements()
    data = prepared(frame.assign(y=(frame.x0 > 0).astype(int)))
    assert (diagnosed(data).verdict, diagnosed(data, l1=0.02).verdict) == ("separable", "converged")
