"""The sigmoid, the loss and its derivatives."""

import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn import metrics

from logreg.numerics.loss import case_losses, log_loss, logit, loss_gradient, sigmoid
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import ElasticNet, QuadraticPenalty
from logreg.numerics.resumable import completed

SCORES = [-1e30, -800, -100, -81, -79, -30, -1, -1e-9, 0, 1e-9, 1, 17, 30, 79, 81, 100, 800, 1e30]
PRECISIONS = [(np.float64, 1e-14), (np.float32, 1e-6)]


def problem(count=60):
    random = np.random.default_rng(0)
    rows = np.c_[np.ones(count), random.normal(size=(count, 3))]
    return rows, random.integers(2, size=count).astype(float), random.normal(size=4)


def finite_differences(function, weights, nudge=1e-6):
    return np.array([function(weights + way) - function(weights - way) for way in nudge * np.eye(4)]) / (2 * nudge)


@pytest.mark.parametrize(("dtype", "precision"), PRECISIONS)
def test_sigmoid_is_accurate_at_extreme_scores(dtype, precision):
    probabilities = sigmoid(np.array(SCORES, dtype))
    assert probabilities.dtype == dtype
    np.testing.assert_allclose(probabilities, expit(SCORES), rtol=precision, atol=np.finfo(dtype).tiny)


@pytest.mark.parametrize(("dtype", "precision"), PRECISIONS)
@pytest.mark.parametrize("label", [0, 1])
def test_loss_is_accurate_at_extreme_scores(dtype, precision, label):
    losses = case_losses(np.array(SCORES, dtype), np.full(len(SCORES), label, dtype))
    assert losses.dtype == dtype
    np.testing.assert_allclose(losses, -log_expit(np.array(SCORES) * (2 * label - 1)), rtol=precision, atol=1e-34)


def test_logit_undoes_the_sigmoid():
    scores = np.linspace(-30, 10, 41)
    np.testing.assert_allclose(logit(sigmoid(scores)), scores, atol=1e-10)
    assert logit(np.array([0.0, 1.0])).tolist() == [-np.inf, np.inf]


@pytest.mark.parametrize("count", [1, 60, 5000])
def test_losses_of_many_models_match_scikit_learn(count):
    rows, labels, weights = problem(count)
    models = np.linspace(-1, 1, 30)[:, None] * weights
    expected = [metrics.log_loss(labels, expit(rows @ model), labels=[0, 1]) for model in models]
    np.testing.assert_allclose(completed(Objective(rows, labels).losses(models)), expected, rtol=1e-12)
    np.testing.assert_allclose(log_loss(models @ rows.T, labels), expected, rtol=1e-12)


@pytest.mark.parametrize("l2", [0, 0.3])
def test_gradient_matches_finite_differences(l2):
    rows, labels, weights = problem()
    gradient = loss_gradient(rows, sigmoid(rows @ weights) - labels) + ElasticNet(l2).gradient(weights)
    expected = finite_differences(lambda at: log_loss(rows @ at, labels) + ElasticNet(l2).value(at), weights)
    np.testing.assert_allclose(gradient, expected, atol=1e-8)


def test_the_intercept_is_not_penalised():
    assert ElasticNet(0.1).value(np.array([100.0, 3.0, 4.0])) == pytest.approx(1.25)


@pytest.mark.parametrize("count", [60, 70_000])
@pytest.mark.parametrize("penalty", [ElasticNet(0.3), QuadraticPenalty.from_root(ElasticNet(0.3).root(np.eye(4)))])
def test_the_solvers_slope_and_curvature_match_finite_differences(count, penalty):
    rows, labels, weights = problem(count)
    objective = Objective(rows, labels, penalty)
    point = completed(objective.at(weights))
    assert point.value == pytest.approx(log_loss(rows @ weights, labels) + 0.15 * weights[1:] @ weights[1:], rel=1e-13)
    slopes = finite_differences(lambda at: completed(objective.at(at)).value, weights)
    np.testing.assert_allclose(point.gradient, slopes, atol=1e-8)
    hessian = finite_differences(lambda at: completed(objective.at(at)).gradient, weights)
    np.testing.assert_allclose(completed(objective.hessian(point.scores)).total, hessian, atol=1e-8)
