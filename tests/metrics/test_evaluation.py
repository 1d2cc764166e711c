"""The metrics against scikit-learn."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics

import logreg
from logreg.metrics.evaluation import Evaluation, always_guess
from tests.samples import customers, measurements, prepared


def tied(seed, distinct):
    random = np.random.default_rng(seed)
    scores = random.integers(distinct, size=80) - distinct // 2.0
    return Evaluation(scores, (scores > 3 * random.logistic(size=80)).astype(float))


@pytest.mark.parametrize("distinct", [1, 2, 7, 30])
@pytest.mark.parametrize("seed", range(3))
def test_metrics_match_scikit_learn_with_ties(seed, distinct):
    judged = tied(seed, distinct)
    labels, chances = judged.labels, expit(judged.scores)
    assert judged.auc == pytest.approx(metrics.roc_auc_score(labels, judged.scores))
    assert judged.average_precision == pytest.approx(metrics.average_precision_score(labels, judged.scores))
    for threshold in 0, 0.3, 0.5, 1:
        at, flagged = judged.at(threshold), chances >= threshold
        counts = [[at.true_negatives, at.false_positives], [at.false_negatives, at.true_positives]]
        assert counts == metrics.confusion_matrix(labels, flagged).tolist()
        expected = metrics.precision_recall_fscore_support(labels, flagged, average="binary", zero_division=np.nan)
        np.testing.assert_allclose([at.precision, at.recall, at.f1], expected[:3])
        assert at.accuracy == pytest.approx(np.mean(labels == flagged))


def test_the_roc_curve_matches_scikit_learn():
    judged = tied(0, 7)
    false_alarms, recalls, cuts = metrics.roc_curve(judged.labels, judged.scores, drop_intermediate=False)
    counts = judged.at_scores(cuts)
    np.testing.assert_allclose([counts.false_alarm_rate, counts.recall], [false_alarms, recalls])


def test_the_ranking_survives_probabilities_that_round_to_one():
    judged = Evaluation(np.array([50.0, 60, 800, 900]), np.array([0.0, 0, 1, 1]))
    assert (judged.auc, judged.average_precision) == (1, 1)


def test_undefined_is_not_zero():
    judged = Evaluation(np.array([-2.0, -1.0]), np.zeros(2))
    at = judged.at(0.5)
    assert np.isnan([judged.auc, judged.average_precision, at.precision, at.recall, at.f1]).all()
    assert at.accuracy == 1


@pytest.mark.parametrize("threshold", [-0.1, 1.1, float("nan"), "half"])
def test_a_bad_threshold_is_refused(threshold):
    with pytest.raises(logreg.InputError, match="Threshold"):
        tied(0, 7).at(threshold)


@pytest.mark.parametrize("test_share", [0, 0.25])
@pytest.mark.parametrize("standardize", [True, False])
def test_a_model_is_judged_on_the_test_rows_if_there_are_any(test_share, standardize):
    frame = customers().round({"age": -1, "income": -4})
    data = prepared(frame, test_share, standardize=standardize)
    model, judged = logreg.solve(data).model, frame.iloc[data.test_rows] if test_share else frame
    expected = metrics.roc_auc_score(judged.y, model.predict_proba(judged))
    assert logreg.evaluate(model, data).auc == pytest.approx(expected)


def test_the_baseline_always_says_the_commoner_class():
    frame = measurements(intercept=-2)
    data = prepared(frame, 0.25)
    assert always_guess(data) == (data.classes.no, pytest.approx(1 - frame.y.iloc[data.test_rows].mean()))
