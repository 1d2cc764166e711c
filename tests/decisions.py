"""A decision made at once, where the app makes it by jobs."""

from logreg.metrics.decision import Decision, evaluating
from logreg.metrics.population import gathering
from logreg.numerics.resumable import completed


def decide(model, data, money=None, capacity=None, among=None):
    judged, training = completed(evaluating(model, data))
    return Decision(model, data, judged, training, completed(gathering(model, data, among)), money, capacity)
