"""Verdicts, their sentences, the safe rate and cures."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.diagnosis.cures import curing
from logreg.diagnosis.sentences import cure_action, cure_result, verdict_text
from logreg.model.curvature import finding_safe_rate
from logreg.model.run import training
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed
from logreg.settings import RULES
from tests.pauses import partial_results, pause_at_every_step


def table(rows=600, strength=1.0, intercept=-0.5, spare=0):
    random = np.random.default_rng(3)
    values = random.normal(size=(rows, 3 + spare))
    yes = strength * values[:, :3] @ [1.2, -0.8, 0.5] + intercept + random.logistic(size=rows) > 0
    frame = pd.DataFrame(values, columns=["Income", "Ratio", "Age", *(f"spare {at}" for at in range(spare))])
    return frame.assign(Income=frame.Income * 400 + 1000, Paid=yes.astype(int))


def prepared(frame, **options):
    return logreg.prepare(frame, target="Paid", **options)


ORDINARY = prepared(table())
UNSCALED = prepared(table(), standardize=False)
SEPARABLE = prepared(table(strength=1e4), test_share=0)
CROWDED = prepared(table(rows=160, spare=40))

CASES = {
    "defaults": (ORDINARY, {}, "converged", "as good as"),
    "start at the optimum": (
        ORDINARY,
        {"start": logreg.solve(ORDINARY).model.coefficients.to_dict()},
        "converged",
        "next to nothing to gain",
    ),
    "no signal": (prepared(table(strength=0, intercept=0)), {}, "converged", "guessing"),
    "low rate": (ORDINARY, {"learning_rate": 1e-4}, "too_slow", "0.0001"),
    "one step": (ORDINARY, {"iterations": 1}, "too_slow", "after 1 step "),
    "far start": (ORDINARY, {"start": {"Age": 500}, "learning_rate": 0.2}, "too_slow", "started far"),
    "ravine": (UNSCALED, {"learning_rate": 1e-6, "batch_size": None}, "too_slow", "Income spreads"),
    "high rate": (ORDINARY, {"learning_rate": 50}, "overshooting", "rate of 50"),
    "one leap": (ORDINARY, {"learning_rate": 100, "iterations": 1}, "overshooting", "rate of 100"),
    "unscaled": (UNSCALED, {}, "overshooting", "Income spreads"),
    "overflow": (ORDINARY, {"l2": 10}, "overshooting", "overflowed"),
    "rmsprop": (ORDINARY, {"optimizer": "rmsprop", "learning_rate": 1}, "overshooting", "RMSprop"),
    "adam": (ORDINARY, {"optimizer": "adam", "learning_rate": 50}, "overshooting", "Adam"),
    "ringing": (ORDINARY, {"optimizer": "momentum", "iterations": 12, "learning_rate": 1}, "overshooting", "momentum"),
    "single rows": (ORDINARY, {"batch_size": 1}, "noisy", "only 1 row of"),
    "separable": (SEPARABLE, {}, "separable", "Paid"),
    "separable but slow": (SEPARABLE, {"learning_rate": 1e-4}, "too_slow", "near 0"),
    "separable with a penalty": (SEPARABLE, {"l2": 0.01}, "converged", "penalty"),
    "many columns": (CROWDED, {}, "overfitting", "test loss rose"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_verdict_names_its_cause(case):
    data, settings, verdict, words = CASES[case]
    diagnosis = logreg.diagnose(logreg.train(data, **settings))
    sentence = verdict_text(diagnosis)[1]
    assert diagnosis.verdict == verdict
    assert words in sentence
    assert len(sentence) <= 210  # two lines


@pytest.mark.parametrize("case", [case for case in CASES if CASES[case][2] != "converged"])
def test_the_first_cure_works_and_fits_the_controls(case):
    data, settings, _, _ = CASES[case]
    run = logreg.train(data, **settings)
    cures = completed(curing(logreg.diagnose(run)))
    again = completed(training(data, run.settings.but(**cures[0].changes)))
    assert len(cures) <= 3
    assert np.array_equal(again.weights, cures[0].run.weights)
    assert logreg.diagnose(again).verdict == ("separable" if case == "separable but slow" else "converged")
    for name, value in (change for cure in cures for change in cure.changes.items()):
        if name in ("learning_rate", "iterations", "l2"):
            assert RULES[name].control_range[0] <= value <= RULES[name].control_range[1]


def test_scaling_is_the_first_cure_for_a_ravine():
    cure = completed(curing(logreg.diagnose(logreg.train(UNSCALED))))[0]
    assert cure_action(cure) == "scale the columns"
    assert cure_result(cure) == f"loss {logreg.train(ORDINARY).train_loss[-1]:.3f}"


def test_cures_for_overfitting_lower_the_test_loss():
    run = logreg.train(CROWDED)
    cures = completed(curing(logreg.diagnose(run)))
    assert max(cure.run.test_loss[-1] for cure in cures) < run.test_loss[-1]


def test_cures_do_not_depend_on_how_the_search_is_sliced(monkeypatch):
    diagnosis = logreg.diagnose(logreg.train(ORDINARY, batch_size=1, iterations=200))
    at_once = completed(curing(diagnosis))
    pause_at_every_step(monkeypatch)
    slices = partial_results(curing(diagnosis))
    assert len(slices) > 100
    assert slices[0] == ()
    assert list(map(cure_action, slices[-1])) == list(map(cure_action, at_once))


def test_a_converged_run_needs_no_cure():
    assert partial_results(curing(logreg.diagnose(logreg.train(ORDINARY)))) == [()]


def test_learning_only_the_intercept_of_a_rare_class_is_not_convergence():
    data = prepared(table(rows=20_000, intercept=-7), test_share=0)
    share = data.train.labels.mean()
    run = logreg.train(data, iterations=1, learning_rate=1e-5, start={"intercept": np.log(share / (1 - share))})
    assert logreg.diagnose(run).convergence.gap < 0.02
    assert logreg.diagnose(run).verdict == "too_slow"


def test_a_category_that_separates_a_few_rows_is_named():
    frame = table()
    frame["Plan"] = np.where((frame.index < 30) & (frame.Paid == 1), "gold", "basic")
    diagnosis = logreg.diagnose(logreg.train(prepared(frame)))
    assert diagnosis.verdict == "converged"
    assert "Plan=gold" in verdict_text(diagnosis)[1]


def test_a_run_that_has_only_begun_can_be_judged():
    run = next(training(ORDINARY, ORDINARY.settings)).so_far()
    assert verdict_text(logreg.diagnose(run))[0] == "Too slow"


@pytest.mark.parametrize("data", [ORDINARY, UNSCALED, SEPARABLE])
@pytest.mark.parametrize("l2", [0, 3])
def test_descent_below_the_safe_rate_only_goes_downhill(data, l2):
    run = logreg.train(
        data,
        learning_rate=0.999 * completed(finding_safe_rate(data, ElasticNet(l2))),
        iterations=200,
        batch_size=None,
        l2=l2,
    )
    assert np.diff(run.objective).max() < 1e-12


def test_the_safe_rate_is_not_needlessly_low():
    data = prepared(table(strength=0, intercept=0))
    run = logreg.train(
        data, learning_rate=1.1 * completed(finding_safe_rate(data, ElasticNet(0))), iterations=200, batch_size=None
    )
    assert np.diff(run.objective).max() > 0


def test_a_cure_for_separable_classes_says_what_it_gains():
    run = logreg.train(SEPARABLE)
    cure = completed(curing(logreg.diagnose(run)))[0]
    assert cure.loss > run.train_loss[-1]
    assert cure_result(cure) == f"the weights settle, at loss {cure.loss:.3f}"


def test_a_noisy_run_does_not_give_its_average_loss_as_the_last_one():
    heading, sentence = verdict_text(logreg.diagnose(logreg.train(ORDINARY, batch_size=1)))
    assert heading == "Noisy batches"
    assert "the loss hovers around" in sentence
