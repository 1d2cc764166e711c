"""What the mistakes cost at each threshold, when one kind is worse than the other."""

from dataclasses import dataclass
from functools import cached_property

from logreg.analysis.evaluation import Counts, evaluate
from logreg.analysis.thresholds import THRESHOLDS, threshold_position
from logreg.model.run import Run
from logreg.numerics.loss import Array

_NEAR_CHEAPEST = 1.1


@dataclass(frozen=True, eq=False)
class Costs:
    """Each array has one entry for each of THRESHOLDS."""

    run: Run
    miss: int
    false_alarm: int

    @cached_property
    def counts(self) -> Counts:
        return evaluate(self.run.model, self.run.data).across(THRESHOLDS)

    @cached_property
    def total(self) -> Array:
        return self.miss * self.counts.false_negatives + self.false_alarm * self.counts.false_positives

    @property
    def cheapest(self) -> float:
        return float(THRESHOLDS[self.total.argmin()])

    def is_cheap(self, threshold: float) -> bool:
        return bool(self.total[threshold_position(threshold)] <= _NEAR_CHEAPEST * self.total.min())
