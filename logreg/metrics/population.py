"""The cases that a list is drawn from, and how many real ones each threshold reaches among them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.data.dataset import Dataset
from logreg.metrics.evaluation import Counts, Evaluation, share
from logreg.metrics.intervals import Estimate, Z, rates
from logreg.metrics.thresholds import THRESHOLDS
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Progress, Resumable

Among = Literal["unanswered", "not_yes", "all"]

_BLOCK_CELLS = 1_000_000
_FEWEST_UNANSWERED = 0.02  # of the rows; fewer are more likely slips than new cases
_SHORT_LIST, _SMALL_PART = 20, 0.1  # in cases, and of all that the model takes for a yes


@dataclass(frozen=True, eq=False)
class Population:
    """Rows of the table, likeliest first. A running total has an entry for the first 0, 1, 2... of them."""

    among: Among
    rows: Array
    probabilities: Array
    cases: Array  # running total: a row may stand for many
    counted_yes: Array  # running total of the yeses among the cases whose outcome is taken as known
    open_cases: Array  # running total of the others, whose outcome is still to come
    expected_yes: Array  # running total of their probabilities

    @property
    def size(self) -> int:
        return int(self.cases[-1])

    @property
    def estimated(self) -> bool:
        return bool(self.open_cases[-1])

    def rows_reaching(self, thresholds: Array | float) -> Array:
        return len(self.rows) - self.probabilities[::-1].searchsorted(thresholds)

    def threshold_for(self, capacity: int | None) -> float:
        """The lowest at which a team can handle all who are flagged.

        No threshold parts cases that tie. They all stay out, unless that would leave the team nobody.
        """
        if not capacity or capacity >= self.size:
            return 0.0
        first_out = self.probabilities[self.cases.searchsorted(capacity, "right") - 1]
        rows = int(self.rows_reaching(np.nextafter(first_out, 2)) or self.rows_reaching(first_out))
        if rows == len(self.rows):
            return 0.0
        return _shortest_between(float(self.probabilities[rows]), float(self.probabilities[rows - 1]))


@dataclass(frozen=True, eq=False)
class Reach:
    """An entry for each threshold. How many are flagged is always counted; how many are caught may be estimated."""

    cases: int
    real: float
    flagged: Array
    caught: Estimate  # with no interval where no judged row is flagged, and one of no width where all is counted

    @property
    def counts(self) -> Counts:
        caught, others = self.caught.value, self.cases - self.real
        return Counts(caught, self.flagged - caught, others - (self.flagged - caught), self.real - caught)

    @property
    def at_random(self) -> Array:
        """The real cases among as many picked blindly."""
        return self.flagged * self.real / self.cases


def populations_of(data: Dataset) -> dict[Among, int]:
    """The number of cases in each population that this table has."""
    unanswered = int(np.count_nonzero(data.cases.row_answers < 0))
    everyone = len(data.cases.rows) + unanswered
    sizes: dict[Among, int] = {"unanswered": unanswered, "not_yes": everyone - data.yes_rows, "all": everyone}
    if data.cases.trials:  # a row holds cases of both kinds, so a list of rows cannot part them
        del sizes["not_yes"]
    return {among: size for among, size in sizes.items() if size}


def usual_population(data: Dataset, scores: Array) -> Among:
    """It is too late to act on a known yes. An example or a table of counts is for study, and is taken whole.

    So is a table whose answers the model nearly all gets right, such as spam: the rest are a few mistakes, not a list.
    """
    if np.mean(data.cases.row_answers < 0) >= _FEWEST_UNANSWERED and not data.table.built_in:
        return "unanswered"
    if data.table.built_in or data.cases.repeated:
        return "all"
    flagged = data.cases.row_answers[scores >= 0]  # at 50%, so that moving the threshold keeps the population
    return "all" if np.count_nonzero(flagged != 1) < min(_SHORT_LIST, _SMALL_PART * len(flagged)) else "not_yes"


def scoring_rows(model: Model, data: Dataset) -> Resumable[Array]:
    """The score of every row of the table, with an answer or without."""
    scores = np.empty(len(data.table.frame))
    rest = np.ones(len(scores), dtype=bool)
    if model.encoder is data.encoder:
        for rows, cases in ((data.train_rows, data.train), (data.test_rows, data.test)):
            scores[rows], rest[rows] = model.scores(cases.rows), False
            yield None
    others, block = np.flatnonzero(rest), max(1, _BLOCK_CELLS // len(model.weights))
    for first in range(0, len(others), block):
        yield Progress(first / len(others))
        rows = others[first : first + block]
        scores[rows] = model.scores(model.encoder.encode(data.table.frame.iloc[rows]))
    return scores


def gathering(model: Model, data: Dataset, among: Among | None = None) -> Resumable[Population]:
    """A population that the table lacks gives way to the usual one."""
    scores = yield from scoring_rows(model, data)
    among = among if among and among in populations_of(data) else usual_population(data, scores)
    index, nobody = data.cases, np.zeros(len(scores), dtype=int)
    yes, no = (np.bincount(index.rows[index.answers == answer], minlength=len(scores)) for answer in (1, 0))
    unanswered = (index.row_answers < 0).astype(int)
    yes, no, still_open = {
        "unanswered": (nobody, nobody, unanswered),
        "not_yes": (nobody, nobody, unanswered + no),
        "all": (yes, no, unanswered),
    }[among]
    rows = np.flatnonzero(sizes := yes + no + still_open)
    yield None
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    probabilities = sigmoid(scores[rows])
    each = sizes[rows], yes[rows], still_open[rows], still_open[rows] * probabilities
    return Population(among, rows, probabilities, *(np.r_[0, part.cumsum()] for part in each))


def reach_across(population: Population, judged: Evaluation, thresholds: Array) -> Reach:
    """Open cases turn out as their probabilities say, corrected by how far those miss on the judged rows."""
    wanted, thresholds = thresholds, np.union1d(thresholds, THRESHOLDS)
    taken, precision = population.rows_reaching(thresholds), rates(judged, thresholds).precision
    totals = judged.cache.get(reach_across, lambda: np.r_[0, np.sort(sigmoid(judged.scores))[::-1].cumsum()])
    checked = judged.across(thresholds).flagged
    miss = np.nan_to_num(precision.value - share(totals[checked], checked))
    flagged, counted, still_open = population.cases[taken], population.counted_yes[taken], population.open_cases[taken]
    shares = np.clip(np.nan_to_num(share(population.expected_yes[taken], still_open)) + miss, 0, 1)

    everyone = population.open_cases[-1]
    overall_miss = (len(judged.yes_scores) - totals[-1]) / len(judged.labels)
    expected = float(np.clip(population.expected_yes[-1] + everyone * overall_miss, 0, everyone))
    caught = np.clip(still_open * shares, np.maximum(still_open - (everyone - expected), 0), expected)
    caught = np.maximum.accumulate(caught[::-1])[::-1]  # the correction is noisy, but a longer list reaches no fewer

    # The judged rows are a sample, and so are the outcomes to come.
    luck = Z * np.sqrt(still_open * shares * (1 - shares))
    below, above = (np.hypot(still_open * (end - precision.value), luck) for end in (precision.low, precision.high))
    ends = (np.where(still_open > 0, np.clip(end, 0, still_open), 0) for end in (caught - below, caught + above))
    at = thresholds.searchsorted(wanted)
    estimate = Estimate(*((counted + each)[at] for each in (caught, *ends)))
    return Reach(population.size, population.counted_yes[-1] + expected, flagged[at], estimate)


def _shortest_between(low: float, high: float) -> float:
    """Clear of both, so that rounding in another program moves no case across it."""
    rounded = (round((low + high) / 2, digits) for digits in range(2, 17))
    return next((each for each in rounded if low + 1e-12 < each < high - 1e-12), high)
