"""Everything about where the threshold should go. Each array has one entry for each of THRESHOLDS."""

from dataclasses import dataclass, replace

import numpy as np

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.metrics.costs import Assumptions, OutcomeValues, Payoff, Workload, payoff_across, payoff_without_model
from logreg.metrics.design_effect import design_effect_of_yes
from logreg.metrics.evaluation import Counts, Evaluation, evaluate
from logreg.metrics.intervals import Estimate, Rates, auc_estimate, rates
from logreg.metrics.thresholds import THRESHOLD_SCORES, THRESHOLDS
from logreg.model.model import Model
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Progress, Resumable, completed
from logreg.settings import Rule

CATCH = Rule("The share to catch", 0, 1)
AIMS = ("value", "f1", "catch")
_CURVE_CUTS = 150

Evaluations = tuple[Evaluation, Evaluation]


@dataclass(frozen=True, eq=False)
class Decision:
    """Thresholds are chosen on the training rows, so that the judged rows stay a fair test of them."""

    model: Model
    data: Dataset
    money: Assumptions | OutcomeValues
    workload: Workload
    judged: Evaluation
    training: Evaluation

    @property
    def cases(self) -> int:
        return self.workload.cases or len(self.data.judged_rows)

    @property
    def values(self) -> OutcomeValues:
        return self.money.outcome_values if isinstance(self.money, Assumptions) else self.money

    @cached_property
    def counts(self) -> Counts:
        """Of the judged rows as they are: neither scaled nor limited by capacity."""
        return self.judged.across(THRESHOLDS)

    @cached_property
    def rates(self) -> Rates:
        return rates(self.judged, THRESHOLDS)

    @cached_property
    def auc(self) -> Estimate:
        return auc_estimate(self.judged)

    @cached_property
    def payoff(self) -> Payoff:
        return self._payoff(self.judged)

    @cached_property
    def without_model(self) -> Payoff:
        return payoff_without_model(self.judged, self.values, self.cases, self.workload.capacity)

    @property
    def hundred(self) -> Counts:
        """The cases acted on and left, as 100 cases."""
        return in_whole_cases(self.payoff.counts, 100)

    @cached_property
    def curve(self) -> Counts:
        """A few hundred points for the ROC, precision-recall and gains curves, from flagging nobody to everyone."""
        # Cuts among the yes scores keep a rare class's steps; those of the grid put the marker on the line.
        spaced = [
            scores[np.linspace(0, len(scores) - 1, min(len(scores), _CURVE_CUTS)).round().astype(int)]
            for scores in (self.judged.yes_scores, self.judged.no_scores)
        ]
        cuts = np.unique(np.concatenate([*spaced, np.nextafter(spaced[0], np.inf), THRESHOLD_SCORES, [np.inf]]))[::-1]
        _, distinct = np.unique(self.judged.at_scores(cuts).flagged, return_index=True)
        return self.judged.at_scores(cuts[distinct])

    @cached_property
    def best_value(self) -> float:
        return self._best(self._payoff(self.training).gain.value)

    @property
    def best_f1(self) -> float:
        return self._best(self.training.across(THRESHOLDS).f1)

    def catching(self, at_least: float) -> float:
        """The highest threshold that catches this share of the real cases, or the lowest if none does."""
        enough = THRESHOLDS[self.training.across(THRESHOLDS).recall >= CATCH.check(at_least)]
        return float(enough[-1] if len(enough) else THRESHOLDS[0])

    def aimed(self, to_catch: float) -> dict[str, float]:
        """The threshold for each of AIMS."""
        return dict(zip(AIMS, (self.best_value, self.best_f1, self.catching(to_catch)), strict=True))

    def _payoff(self, evaluation: Evaluation) -> Payoff:
        return payoff_across(evaluation, THRESHOLDS, self.values, self.cases, self.workload.capacity)

    def _best(self, merit: Array) -> float:
        """Of equally good thresholds, the middle one of those that flag fewest; for nobody, the highest."""
        flagged = self.training.across(THRESHOLDS).flagged
        best = merit == merit.max()
        fewest = flagged[best].min()
        equal = THRESHOLDS[best & (flagged == fewest)]
        return float(equal[len(equal) // 2 if fewest else -1])


def decide(
    model: Model, data: Dataset, money: Assumptions | OutcomeValues | None = None, workload: Workload | None = None
) -> Decision:
    return Decision(model, data, money or Assumptions(), workload or Workload(), *completed(evaluating(model, data)))


def evaluating(model: Model, data: Dataset) -> Resumable[Evaluations]:
    """On the judged rows and on the training rows, each sorted once so that any threshold is then a look-up."""
    found = []
    for done, rows in enumerate((data, replace(data, test_rows=data.test_rows[:0]))):
        evaluation = evaluate(model, rows)
        found.append(evaluation := replace(evaluation, subjects=None) if done else evaluation)  # it gives no intervals
        yield Progress(done / 2 + 0.25)
        evaluation.across(THRESHOLDS)
    if found[0].subjects is not None:  # their intervals are too slow to leave to drawing
        for prepare in (auc_estimate, design_effect_of_yes, lambda judged: rates(judged, THRESHOLDS)):
            yield None
            prepare(found[0])
    return found[0], found[1]


def in_whole_cases(counts: Counts, total: int) -> Counts:
    """Whole numbers that sum to `total`. The classes are rounded first, so that no threshold changes their sizes."""
    scale = total / np.max(counts.yes + counts.no)
    yes = round(float(np.max(counts.yes)) * scale)
    flagged = np.rint(counts.flagged * scale).astype(int)
    caught = np.clip(np.rint(counts.true_positives * scale).astype(int), flagged - (total - yes), yes)
    return Counts.from_unflagged(yes - caught, total - yes - (flagged - caught), yes, total - yes)
