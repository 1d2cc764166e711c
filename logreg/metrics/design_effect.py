"""How many times repeated subjects multiply the variance of a figure: its design effect."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from logreg.metrics.evaluation import Evaluation, share
from logreg.numerics.loss import Array, sigmoid

# A figure is a ratio of two weighted sums of the four outcomes: caught, false alarms, missed and cleared.
Weights = Sequence[float]
CAUGHT, FALSE_ALARMS, RIGHT = (1, 0, 0, 0), (0, 1, 0, 0), (1, 0, 0, 1)
YES, NO, FLAGGED, ALL = (1, 0, 1, 0), (0, 1, 0, 1), (1, 1, 0, 0), (1, 1, 1, 1)


@dataclass(frozen=True, eq=False)
class DesignEffects:
    """At each of some thresholds. With no `products`, every row stands alone."""

    totals: Array | None = None  # (thresholds, 4)
    products: Array | None = None  # (thresholds, 4, 4): of each subject's four counts, summed over the subjects
    subjects: int = 0

    def of(self, part: Weights, whole: Weights) -> Array:
        """Never below 1, so that an interval is never narrower than for separate rows."""
        if self.totals is None or self.products is None:
            return np.ones(())
        totals, base = self.totals, np.array(whole, float)
        residuals = np.array(part) - np.nan_to_num(share(totals @ part, totals @ base))[:, None] * base
        separate = (residuals**2 * totals).sum(axis=1)
        together = np.einsum("ti,tij,tj->t", residuals, self.products, residuals) * self.subjects
        # At 0% or 100% there is no spread to measure, so a subject's rows are taken to be all alike.
        alike = share(base @ self.products @ base, totals @ base)
        measured = (separate > 1e-9 * np.max(np.square(part))) & (self.subjects > 1)
        return np.fmax(np.where(measured, share(together, separate * (self.subjects - 1)), alike), 1)


def design_effects(evaluation: Evaluation, thresholds: Array) -> DesignEffects:
    """For rising thresholds."""
    if (subjects := evaluation.subjects) is None:
        return DesignEffects()
    key = design_effects, thresholds.tobytes()
    return evaluation.cache.get(key, lambda: _design_effects(evaluation, subjects, thresholds))


def _design_effects(evaluation: Evaluation, subjects: Array, thresholds: Array) -> DesignEffects:
    """In one pass: as the threshold falls past a row, only its own subject's counts change."""
    passed = thresholds.searchsorted(sigmoid(evaluation.scores), "right")  # how many thresholds flag each row
    order = np.argsort(subjects.astype(np.int64) * (len(thresholds) + 1) - passed)
    passed, is_yes = passed[order], evaluation.labels[order] == 1
    starts = np.diff(subjects[order], prepend=-1) != 0
    firsts, subject = np.flatnonzero(starts), np.cumsum(starts) - 1

    flagging = np.array([is_yes, ~is_yes], dtype=np.float64)
    sizes = np.add.reduceat(flagging, firsts, axis=1)
    flagged = flagging.cumsum(axis=1) - (sizes.cumsum(axis=1) - sizes)[:, subject]
    after = np.vstack([flagged, sizes[:, subject] - flagged])
    before = after - np.vstack([flagging, -flagging])
    unflagged = np.vstack([np.zeros_like(sizes), sizes])

    products = np.empty((len(thresholds), 4, 4))
    for i, j in combinations_with_replacement(range(4), 2):
        steps = np.bincount(passed, after[i] * after[j] - before[i] * before[j], len(thresholds) + 1)
        products[:, i, j] = products[:, j, i] = unflagged[i] @ unflagged[j] + steps[:0:-1].cumsum()[::-1]
    counts = evaluation.across(thresholds)
    outcomes = counts.true_positives, counts.false_positives, counts.false_negatives, counts.true_negatives
    return DesignEffects(np.column_stack(outcomes), products, len(firsts))


def design_effect_of_yes(evaluation: Evaluation) -> float:
    """That of the share of the rows that are a yes."""
    return float(design_effects(evaluation, np.zeros(1)).of(YES, ALL).item())
