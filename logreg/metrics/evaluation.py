"""How well a model does, from one sort of its scores: any threshold is then a look-up."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logreg.cache import Cache, cached_property
from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.settings import RULES


def share(part: Any, whole: Any) -> Any:
    """`part / whole`, or NaN where there is no whole: undefined is not zero."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.divide(part, whole)


@dataclass(frozen=True)
class Counts:
    """The four outcomes: whole numbers at one threshold, or arrays of them at many."""

    true_positives: Any
    false_positives: Any
    true_negatives: Any
    false_negatives: Any

    @classmethod
    def from_unflagged(cls, yes_below: Any, no_below: Any, yes: int, no: int) -> "Counts":
        return cls(yes - yes_below, no - no_below, no_below, yes_below)

    @property
    def flagged(self) -> Any:
        return self.true_positives + self.false_positives

    @property
    def yes(self) -> Any:
        return self.true_positives + self.false_negatives

    @property
    def no(self) -> Any:
        return self.true_negatives + self.false_positives

    @property
    def precision(self) -> Any:
        return share(self.true_positives, self.flagged)

    @property
    def recall(self) -> Any:
        return share(self.true_positives, self.yes)

    @property
    def false_alarm_rate(self) -> Any:
        return share(self.false_positives, self.no)

    @property
    def flagged_share(self) -> Any:
        return share(self.flagged, self.yes + self.no)

    @property
    def accuracy(self) -> Any:
        return share(self.true_positives + self.true_negatives, self.yes + self.no)

    @property
    def f1(self) -> Any:
        return share(2 * self.true_positives, self.flagged + self.yes)


@dataclass(frozen=True, eq=False)
class Evaluation:
    scores: Array  # one per judged row, in the table's order
    labels: Array
    subjects: Array | None = None  # a number for each row, if some belong together
    cache: Cache = field(default_factory=Cache, repr=False, init=False)

    def part(self, rows: Array) -> "Evaluation":
        return Evaluation(self.scores[rows], self.labels[rows], None if self.subjects is None else self.subjects[rows])

    @cached_property
    def yes_scores(self) -> Array:
        return np.sort(self.scores[self.labels == 1])

    @cached_property
    def no_scores(self) -> Array:
        return np.sort(self.scores[self.labels == 0])

    @cached_property
    def _sorted_probabilities(self) -> tuple[Array, Array]:
        return sigmoid(self.yes_scores), sigmoid(self.no_scores)

    def at(self, threshold: float) -> Counts:
        """The outcomes when a case is a yes at `probability >= threshold`."""
        counts = self.across(np.array(RULES["threshold"].check(threshold)))
        return Counts(*map(int, vars(counts).values()))

    def across(self, thresholds: Array) -> Counts:
        yes, no = self._sorted_probabilities
        return Counts.from_unflagged(yes.searchsorted(thresholds), no.searchsorted(thresholds), len(yes), len(no))

    def at_scores(self, cuts: Array) -> Counts:
        """As `across`, for cuts on the score, which keeps its order where probabilities have rounded to 1."""
        yes, no = self.yes_scores, self.no_scores
        return Counts.from_unflagged(yes.searchsorted(cuts), no.searchsorted(cuts), len(yes), len(no))

    @cached_property
    def auc(self) -> float:
        """The chance that a yes outscores a no, with a tie counting half."""
        yes, no = self.yes_scores, self.no_scores
        beaten = no.searchsorted(yes, "left").sum() + no.searchsorted(yes, "right").sum()
        return float(share(beaten / 2, len(yes) * len(no)))

    @cached_property
    def average_precision(self) -> float:
        return float(share(self.at_scores(self.yes_scores).precision.sum(), len(self.yes_scores)))


def evaluate(model: Model, data: Dataset) -> Evaluation:
    """Judge a model on the test rows, or on the training rows if there are none."""
    if model.encoder is data.encoder:
        matrix = data.judged.rows
    else:
        matrix = model.encoder.encode(data.table.frame.iloc[data.judged_rows])
    return Evaluation(model.scores(matrix), data.judged.labels, data.subjects_of(data.judged_rows))


def always_guess(data: Dataset) -> tuple[str, float]:
    """The class that is commoner in training, and the accuracy of always saying it."""
    says_yes = bool(data.train.labels.mean() > 0.5)
    return data.classes.yes if says_yes else data.classes.no, float((data.judged.labels == says_yes).mean())
