"""95% intervals, so that chance is not read as a difference."""

from math import nan
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from logreg.metrics.design_effect import ALL, CAUGHT, FALSE_ALARMS, FLAGGED, NO, RIGHT, YES, design_effects
from logreg.metrics.evaluation import Evaluation, share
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


def wilson(part: Any, whole: Any, design_effect: Any = 1) -> Estimate:
    """A share with Wilson's interval, which stays honest for few cases and near 0 and 1."""
    value = share(part, whole)
    part, whole = part / design_effect, whole / design_effect
    centre = (part + Z**2 / 2) / (whole + Z**2)
    reach = Z * np.sqrt(whole * value * (1 - value) + Z**2 / 4) / (whole + Z**2)
    return Estimate(value, np.clip(centre - reach, 0, value), np.clip(centre + reach, value, 1))


def rates(evaluation: Evaluation, thresholds: Array) -> Rates:
    counts, effects = evaluation.across(thresholds), design_effects(evaluation, thresholds)
    return Rates(
        wilson(counts.true_positives, counts.yes, effects.of(CAUGHT, YES)),
        wilson(counts.true_positives, counts.flagged, effects.of(CAUGHT, FLAGGED)),
        wilson(counts.false_positives, counts.no, effects.of(FALSE_ALARMS, NO)),
        wilson(counts.true_positives + counts.true_negatives, counts.yes + counts.no, effects.of(RIGHT, ALL)),
    )


def auc_variance(evaluation: Evaluation) -> float:
    return evaluation.cache.get(auc_variance, lambda: _auc_variance(evaluation))


def _auc_variance(evaluation: Evaluation) -> float:
    """DeLong's estimate, from the share of the other class that each case outscores."""
    yes, no = evaluation.yes_scores, evaluation.no_scores
    if min(len(yes), len(no)) < 2:
        return nan
    separate = float(_outscored(yes, no).var(ddof=1) / len(yes) + _outscored(no, yes).var(ddof=1) / len(no))
    if evaluation.subjects is None:
        return separate
    # As Obuchowski does, add up what each subject's rows do to the AUC before squaring.
    scores, auc, is_yes = evaluation.scores, evaluation.auc, evaluation.labels == 1
    influence = np.where(
        is_yes, (_outscored(scores, no) - auc) / len(yes), (1 - _outscored(scores, yes) - auc) / len(no)
    )
    sums = np.bincount(np.unique(evaluation.subjects, return_inverse=True)[1], influence)
    return max(separate, float(sums @ sums) * len(sums) / (len(sums) - 1)) if len(sums) > 1 else nan


def auc_estimate(evaluation: Evaluation) -> Estimate:
    """The interval is formed on the log-odds scale, which keeps it between 0 and 1."""
    auc, variance = evaluation.auc, auc_variance(evaluation)
    if not variance > 0:  # a flawless ranking has no spread to measure, which is not the same as certainty
        return Estimate(auc, nan, nan)
    reach = Z * np.sqrt(variance) / (auc * (1 - auc))
    return Estimate(auc, *sigmoid(logit(np.array(auc)) + np.array([-reach, reach])).tolist())


def _outscored(scores: Array, others: Array) -> Array:
    return (others.searchsorted(scores, "left") + others.searchsorted(scores, "right")) / (2 * len(others))
