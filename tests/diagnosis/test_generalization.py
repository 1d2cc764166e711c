"""What the test rows add to a verdict: overfitting beyond luck, stopping early, and advice that does no harm."""

import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import log_loss

import logreg
from logreg.diagnosis.cures import curing
from logreg.diagnosis.sentences import verdict_text
from logreg.documents.report import cautions
from logreg.numerics.resumable import completed
from logreg.stage.panels.verdict import verdict_sentence
from tests.samples import measurements, prepared, with_outcome


def split(frame, seed=0):
    return prepared(frame, test_share=0.25, seed=seed)


def judged(data, **settings):
    return logreg.diagnose(logreg.train(data, **settings))


def coin_flips(rows, columns):
    return with_outcome(measurements(rows, columns), np.zeros(rows), seed=5)


WIDE = split(measurements(160, 40))


def test_the_rise_and_guessing_agree_with_references():
    diagnosis = judged(WIDE)
    run, (rows, labels) = diagnosis.run, WIDE.test
    lowest, last = (np.logaddexp(0, rows @ run.weights[at] * (1 - 2 * labels)) for at in (run.test_loss.argmin(), -1))
    assert diagnosis.generalization.rise == pytest.approx(ttest_rel(last, lowest).statistic)
    guesses = np.full(len(labels), WIDE.train.labels.mean())
    assert diagnosis.generalization.guessing == pytest.approx(log_loss(labels, guesses))


def test_an_unlucky_split_of_a_small_table_is_not_overfitting():
    diagnoses = [judged(split(measurements(60, 3), seed)) for seed in range(40)]
    assert sum(each.generalization.rise > 0 for each in diagnoses) >= 3
    assert {each.verdict for each in diagnoses} == {"converged"}


@pytest.mark.parametrize("frame", [measurements(160, 40), coin_flips(160, 40), coin_flips(100, 150)])
def test_a_wide_table_overfits_on_every_split(frame):
    assert {judged(split(frame, seed)).verdict for seed in range(5)} == {"overfitting"}


def test_test_rows_that_differ_are_not_blamed_on_the_weights_and_are_not_green():
    data = split(measurements(1200))
    data.test.rows[:, 1:] *= -1
    diagnosis = judged(data)
    assert diagnosis.verdict == "converged"
    assert "worse than guessing" in verdict_text(diagnosis)[1]
    assert "the test rows differ" in verdict_text(diagnosis)[1]
    assert verdict_sentence(diagnosis)["style"] == "warning"
    assert "worse than guessing" in cautions(diagnosis, diagnosis.run.model)[0]
    assert verdict_sentence(judged(split(measurements(1200))))["style"] == "good"


def test_stopping_early_is_not_then_called_too_slow():
    stopped = next(cure for cure in completed(curing(judged(WIDE))) if "iterations" in cure.changes).outcome
    assert stopped.verdict == "stopped_early"
    assert not stopped.exact_would_help
    assert cautions(stopped, stopped.run.model) == ["Stopped early. " + verdict_text(stopped)[1]]
    assert all(cure.changes.keys() <= {"l2", "degree"} for cure in completed(curing(stopped)))


def test_a_run_that_has_learnt_nothing_is_too_slow_but_is_not_sent_to_a_worse_optimum():
    diagnosis = judged(split(measurements(300, 60, intercept=1.5)), learning_rate=1e-5)
    cures = completed(curing(diagnosis))
    assert (diagnosis.verdict, diagnosis.exact_would_help) == ("too_slow", False)
    assert "going all the way would test worse" in verdict_text(diagnosis)[1]
    assert cures
    assert all(cure.run.test_loss[-1] < diagnosis.run.test_loss[-1] for cure in cures)


@pytest.mark.parametrize("test_share", [0, 0.25])
@pytest.mark.parametrize("rate", [1e-4, 50])
def test_the_exact_solution_is_advised_where_it_helps(test_share, rate):
    assert judged(prepared(measurements(), test_share=test_share), learning_rate=rate).exact_would_help


@pytest.mark.parametrize("data", [WIDE, split(coin_flips(60, 12)), split(coin_flips(400, 3))])
@pytest.mark.parametrize("settings", [{}, {"iterations": 2}, {"learning_rate": 50}, {"batch_size": 1}])
def test_no_cure_loses_to_guessing_or_is_undone_by_the_next(data, settings):
    diagnosis = judged(data, **settings)
    guessing = log_loss(data.test.labels, np.full(len(data.test_rows), data.train.labels.mean()))
    for cure in completed(curing(diagnosis)):
        assert cure.run.test_loss[-1] <= guessing
        for following in completed(curing(cure.outcome)):
            for name in cure.changes.keys() & following.changes.keys() & {"iterations", "learning_rate"}:
                first, second, third = (getattr(each.run.settings, name) for each in (diagnosis, cure, following))
                assert (second > first) == (third > second)
