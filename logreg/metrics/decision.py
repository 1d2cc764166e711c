"""Everything about where the threshold should go. Each array has one entry for each of THRESHOLDS."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.metrics.costs import Money
from logreg.metrics.design_effect import design_effect_of_yes
from logreg.metrics.evaluation import Counts, Evaluation, evaluate, share
from logreg.metrics.intervals import Estimate, Rates, auc_estimate, rates
from logreg.metrics.population import Population, Reach, reach_across
from logreg.metrics.thresholds import THRESHOLD_SCORES, THRESHOLDS, threshold_position
from logreg.model.model import Model
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Progress, Resumable
from logreg.settings import Rule

CATCH = Rule("The share to catch", 0, 1)
_CURVE_CUTS = 150

Evaluations = tuple[Evaluation, Evaluation]


@dataclass(frozen=True, eq=False)
class Decision:
    """The list and its figures are of one population. The judged rows check them, and never choose a threshold."""

    fitted: Model  # at the threshold that was asked for
    data: Dataset
    judged: Evaluation
    training: Evaluation
    population: Population
    money: Money | None = None
    capacity: int | None = None  # how many cases the team can act on
    currency: str = ""

    @cached_property
    def lowest_threshold(self) -> float:
        """Below it, more are flagged than the team can handle."""
        return self.population.threshold_for(self.capacity)

    @cached_property
    def model(self) -> Model:
        """At the threshold in force, so that it flags just those on the list."""
        return self.fitted.with_threshold(max(self.fitted.settings.threshold, self.lowest_threshold))

    @property
    def position(self) -> int:
        """That of the threshold in force, in each array."""
        return threshold_position(self.fitted.settings.threshold)

    @cached_property
    def thresholds(self) -> Array:
        """The one in force at each stop of the slider."""
        asked = THRESHOLDS.copy()
        asked[self.position] = self.fitted.settings.threshold
        return np.maximum(asked, self.lowest_threshold)

    @property
    def capped(self) -> Array:
        """Whether the team's limit raises the threshold."""
        return self.thresholds == (self.lowest_threshold or np.nan)

    @property
    def listed(self) -> int:
        """How many of the population's rows are on the list."""
        return int(self.population.rows_reaching(self.model.settings.threshold))

    @property
    def flagged_elsewhere(self) -> int:
        """How many cases the model flags outside the population."""
        among, threshold = self.population.among, self.model.settings.threshold
        sides = [each.at(threshold) for each in [self.training] + [self.judged] * bool(len(self.data.test_rows))]
        return sum({"unanswered": each.flagged, "not_yes": each.true_positives, "all": 0}[among] for each in sides)

    @cached_property
    def reach(self) -> Reach:
        return reach_across(self.population, self.judged, self.thresholds)

    @cached_property
    def gain(self) -> Estimate:
        """Over acting on nobody."""
        value, *ends = (self.worth(caught, self.reach.flagged) for caught in self.reach.caught)
        return Estimate(value, np.minimum(*ends), np.maximum(*ends))

    def worth(self, caught: Any, flagged: Any) -> Any:
        assert self.money, "nothing is worth anything until the visitor says so"
        return self.money.outcome_values.gain(caught, flagged - caught)

    @cached_property
    def counts(self) -> Counts:
        """Of the judged rows."""
        return self.judged.across(self.thresholds)

    @cached_property
    def rates(self) -> Rates:
        return rates(self.judged, self.thresholds)

    @cached_property
    def auc(self) -> Estimate:
        return auc_estimate(self.judged)

    @property
    def hundred(self) -> Counts:
        """The cases acted on and left, as 100 cases."""
        return in_whole_cases(self.reach.counts, 100)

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
        counts = self.training.across(self.thresholds)
        return self._best(self.worth(counts.true_positives, counts.flagged))

    @property
    def best_f1(self) -> float:
        return self._best(self.training.across(self.thresholds).f1)

    @property
    def filling(self) -> float:
        """The highest stop at which the team has all that it can handle."""
        return _highest(self.lowest_threshold >= THRESHOLDS)

    def catching(self, at_least: float) -> float:
        """The highest threshold that catches this share of the real cases, or the lowest if none does."""
        population = self.population
        if population.among == "all":
            caught = self.training.across(THRESHOLDS).recall
        else:  # no answer is known, so their probabilities stand in
            caught = share(population.expected_yes[population.rows_reaching(THRESHOLDS)], population.expected_yes[-1])
        return _highest(caught >= CATCH.check(at_least))

    def aimed(self, to_catch: float) -> dict[str, float]:
        """The threshold for each aim that can be met with what the visitor has said."""
        aims = {"team": self.filling} if self.capacity else {}
        aims |= {"value": self.best_value} if self.money else {}
        return aims | {"f1": self.best_f1, "catch": self.catching(to_catch)}

    def _best(self, merit: Array) -> float:
        """Of equally good thresholds, the middle one of those that flag fewest; for nobody, the highest."""
        flagged = self.training.across(self.thresholds).flagged
        best = merit == merit.max()
        fewest = flagged[best].min()
        if (best & (flagged == fewest) & self.capped).any():
            return self.filling
        equal = THRESHOLDS[best & (flagged == fewest)]
        return float(equal[len(equal) // 2 if fewest else -1])


def _highest(suits: Array) -> float:
    return float(THRESHOLDS[suits][-1] if suits.any() else THRESHOLDS[0])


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
