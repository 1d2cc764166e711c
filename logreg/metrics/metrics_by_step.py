"""The outcomes of many steps at every threshold, worked out ahead so that the browser need only look them up."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Cases
from logreg.metrics.evaluation import Counts
from logreg.metrics.thresholds import THRESHOLD_SCORES
from logreg.numerics.loss import Array, logit
from logreg.numerics.resumable import Progress, Resumable, completed

HISTOGRAM_EDGES: Array = np.linspace(0, 1, 21).round(2)
FALSE_ALARM_RATES: Array = np.linspace(0, 1, 101) ** 1.5  # denser where an ROC curve bends

_CUTS = np.r_[THRESHOLD_SCORES, logit(HISTOGRAM_EDGES)]
_BLOCK_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class MetricsByStep:
    counts: Counts  # each (steps, thresholds)
    yes_histogram: Array  # (steps, bars): the cases in each
    no_histogram: Array
    roc_recall: Array  # (steps, FALSE_ALARM_RATES)


def metrics_by_step(cases: Cases, models: Array) -> MetricsByStep:
    return completed(measuring_by_step(cases, models))


def measuring_by_step(cases: Cases, models: Array) -> Resumable[MetricsByStep]:
    """For each row of `models`, from one sort of its scores."""
    yes_rows, no_rows = np.flatnonzero(cases.labels == 1), np.flatnonzero(cases.labels == 0)
    yes, no = len(yes_rows), len(no_rows)
    yes_below, no_below = np.zeros((2, len(models), len(_CUTS)), dtype=np.int64)
    beaten = np.zeros((len(models), len(FALSE_ALARM_RATES)))
    no_ranks = np.maximum(no - 1 - (FALSE_ALARM_RATES * no).astype(int), 0)

    block = max(1, _BLOCK_CELLS // (yes + no))
    for first in range(0, len(models), block):
        if first:
            yield Progress(first / len(models))
        scores = completed(cases.design.scoring(models[first : first + block]))
        for step, step_scores in enumerate(scores, start=first):
            yes_scores, no_scores = np.sort(step_scores[yes_rows]), np.sort(step_scores[no_rows])
            yes_below[step], no_below[step] = yes_scores.searchsorted(_CUTS), no_scores.searchsorted(_CUTS)
            if yes and no:
                beaten[step] = _caught_at_false_alarm_rates(yes_scores, no_scores, no_scores[no_ranks])

    grid = len(THRESHOLD_SCORES)
    return MetricsByStep(
        Counts.from_unflagged(yes_below[:, :grid], no_below[:, :grid], yes, no),
        np.diff(yes_below[:, grid:]),
        np.diff(no_below[:, grid:]),
        beaten / max(yes, 1),
    )


def _caught_at_false_alarm_rates(yes: Array, no: Array, cuts: Array) -> Array:
    """Across a tie between the classes, the curve runs straight."""
    yes_under, yes_up_to = yes.searchsorted(cuts), yes.searchsorted(cuts, "right")
    no_under, no_up_to = no.searchsorted(cuts), no.searchsorted(cuts, "right")
    into_tie = (FALSE_ALARM_RATES * len(no) - (len(no) - no_up_to)) / (no_up_to - no_under)
    return len(yes) - yes_up_to + into_tie * (yes_up_to - yes_under)
