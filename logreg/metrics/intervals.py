"""95% intervals, so that chance is not read as a difference."""

from math import nan
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from logreg.metrics.evaluation import Counts, Evaluation, share
from logreg.numerics.loss import Array, logit, sigmoid

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A figure and its interval: numbers, or arrays of them. NaN where undefined."""

    value: Any
    low: Any
    high: Any

    def at(self, position: int) -> "Estimate":
        return Estimate(*(float(each[position]) for each in self))


class Rates(NamedTuple):
    recall: Estimate
    precision: Estimate
    false_alarm_rate: Estimate
    accuracy: Estimate


def wilson(part: Any, whole: Any) -> Estimate:
    """A share with Wilson's interval, which stays honest for few cases and near 0 and 1."""
    value = share(part, whole)
    centre = (part + Z**2 / 2) / (whole + Z**2)
    reach = Z * np.sqrt(whole * value * (1 - value) + Z**2 / 4) / (whole + Z**2)
    return Estimate(value, np.clip(centre - reach, 0, value), np.clip(centre + reach, value, 1))


def rates(counts: Counts) -> Rates:
    return Rates(
        wilson(counts.true_positives, counts.yes),
        wilson(counts.true_positives, counts.flagged),
        wilson(counts.false_positives, counts.no),
        wilson(counts.true_positives + counts.true_negatives, counts.yes + counts.no),
    )


def auc_variance(evaluation: Evaluation) -> float:
    """DeLong's estimate, from the share of the other class that each case outscores."""
    yes, no = evaluation.yes_scores, evaluation.no_scores
    if min(len(yes), len(no)) < 2:
        return nan
    return float(_outscored(yes, no).var(ddof=1) / len(yes) + _outscored(no, yes).var(ddof=1) / len(no))


def auc_estimate(evaluation: Evaluation) -> Estimate:
    """The interval is formed on the log-odds scale, which keeps it between 0 and 1."""
    auc, variance = evaluation.auc, auc_variance(evaluation)
    if not variance > 0:  # a flawless ranking has no spread to measure, which is not the same as certainty
        return Estimate(auc, nan, nan)
    reach = Z * np.sqrt(variance) / (auc * (1 - auc))
    return Estimate(auc, *sigmoid(logit(np.array(auc)) + np.array([-reach, reach])).tolist())


def _outscored(scores: Array, others: Array) -> Array:
    return (others.searchsorted(scores, "left") + others.searchsorted(scores, "right")) / (2 * len(others))
