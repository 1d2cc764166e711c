"""How often the answer is yes at each value of a column: counted in the rows, with no model."""

from dataclasses import dataclass
from itertools import pairwise
from math import comb, sqrt
from statistics import NormalDist

import numpy as np

from logreg.cache import cached_property
from logreg.data.columns import BLANK, MISSING, CategoryColumn, Column, NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.features import Feature, feature_of
from logreg.data.read_as import ReadAs
from logreg.data.token_columns import NOTHING, TokenColumn
from logreg.data.tokens import flattened
from logreg.metrics.intervals import wilson
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable
from logreg.numerics.round_numbers import rounded_down

_MOST_RANGES = 6
_CASES_OF_A_RANGE = 25
_MOST_SINGLE_VALUES = 8
_TELLING_WORDS = 8, 5  # for yes, and for no
_MOST_SORTED = 20_000  # plenty for choosing round edges


@dataclass(frozen=True, eq=False)
class Observed:
    """Each array has an entry for each bin: a category, a value or a range. No bin is empty."""

    labels: tuple[str, ...]
    values: Array  # that stand for the bins, as the encoder reads them
    cases: Array
    yes: Array
    keys: tuple[int, ...]  # equal for bins that hold the same cases
    edges: tuple[str, ...] = ()  # between the first bins, if those are ranges
    ordered: int = 0  # how many of the first bins lie along a scale
    repeats: tuple[int, ...] = ()  # bins that are news of another column

    @property
    def rates(self) -> Array:
        return self.yes / self.cases

    @cached_property
    def extremes(self) -> tuple[int, int]:
        """The bins where yes is commonest and rarest, going by their intervals, so that a few cases do not lead."""
        news = np.delete(np.arange(len(self.cases)), self.repeats if len(self.cases) > len(self.repeats) + 1 else [])
        yes, cases = self.yes[news], self.cases[news]
        rates, overall = wilson(yes, cases), yes.sum() / cases.sum()
        highest = np.where(rates.value >= overall, rates.low, -1).argmax()
        lowest = np.where(rates.value <= overall, rates.high, 2).argmin()
        return self._or_end(int(news[highest]), overall), self._or_end(int(news[lowest]), overall)

    def _or_end(self, at: int, overall: float) -> int:
        """An end of the scale tells the story better than a range in the middle that only luck sets apart from it."""
        if not 0 < at < self.ordered - 1:
            return at
        rate = wilson(self.yes[at], self.cases[at])
        end = min((0, self.ordered - 1), key=lambda each: abs(self.rates[each] - rate.value))
        same_side = (self.rates[end] - overall) * (rate.value - overall) > 0
        return end if same_side and rate.low <= self.rates[end] <= rate.high else at

    @property
    def could_be_luck(self) -> bool:
        """A test of the extremes at 5%, with Bonferroni's correction for having picked them."""
        pair = list(self.extremes)
        pooled, (high, low) = self.yes[pair].sum() / self.cases[pair].sum(), self.rates[pair]
        error = sqrt(pooled * (1 - pooled) * (1 / self.cases[pair]).sum())
        return bool(high - low <= error * NormalDist().inv_cdf(1 - 0.025 / max(comb(len(self.cases), 2), 1)))


def observing(data: Dataset) -> Resumable[dict[str, Observed]]:
    """By column, in all the rows in use, so that the figures match a pivot table of the file."""
    rows = np.concatenate([data.train_rows, data.test_rows])
    labels = np.concatenate([data.train.labels, data.test.labels])
    observed = {}
    for column in data.encoder.columns:
        observed[column.name] = _observed(feature_of(data.table, column.name, data.choices), column, rows, labels)
        yield None
    return observed


def _observed(feature: Feature, column: Column, rows: Array, labels: Array) -> Observed:
    if isinstance(column, NumberColumn):
        return _of_numbers(column, feature.numbers(rows), labels)
    if isinstance(column, TokenColumn):
        return _of_tokens(column, feature.values(column, rows), labels)
    return _of_categories(column, feature, rows, labels)


def _of_tokens(column: TokenColumn, values: Array, labels: Array) -> Observed:
    """A case counts in the bin of each token that it holds. Of a text's words, only the most telling are kept."""
    if not column.tokens:
        return _counted(np.zeros(len(labels), dtype=int), labels, [NOTHING], np.array([column.typical]))
    holders, bins = flattened(values)
    every = _counted(bins, labels[holders], list(column.tokens), column.each_alone())
    kept = np.arange(len(every.cases))
    if column.kind is ReadAs.TEXT and len(kept) > sum(_TELLING_WORDS):
        rates, (for_yes, for_no) = wilson(every.yes, every.cases), _TELLING_WORDS
        kept = np.union1d(np.argsort(-rates.low)[:for_yes], np.argsort(rates.high)[:for_no])
    keys = tuple(hash((column.name, at)) for at in kept.tolist())
    return Observed(
        tuple(every.labels[at] for at in kept), every.values[kept], every.cases[kept], every.yes[kept], keys
    )


def _of_categories(column: CategoryColumn, feature: Feature, rows: Array, labels: Array) -> Observed:
    bins, names, values = feature.values(column, rows), list(column.levels), list(range(len(column.levels)))
    if not column.missing_term and column.levels[0] != BLANK:  # the model fills these gaps, but a count should not
        bins = np.where(feature.labels(rows)[0] < 0, len(names), bins)
        names, values = [*names, MISSING], [*values, column.typical]
    return _counted(bins, labels, names, np.array(values))


def _of_numbers(column: NumberColumn, numbers: Array, labels: Array) -> Observed:
    gaps = np.isnan(numbers)
    known = numbers[~gaps]
    values = np.unique(known)
    if len(values) <= _MOST_SINGLE_VALUES:
        cuts, names, edges = values[1:], [column.text_of(value) for value in values], []
    else:
        cuts = _round_cuts(column, known, values)
        ranges = cuts.searchsorted(known, "right")
        inside = [known[ranges == at] for at in range(len(cuts) + 1)]
        whole = bool((values == np.rint(values)).all())
        cuts = np.ceil(cuts) if whole else cuts
        names, edges = _range_names(column, cuts, inside, whole), [column.text_of(cut) for cut in cuts]
        values = np.array([np.median(each) for each in inside])
    bins = np.where(gaps, len(names), cuts.searchsorted(numbers, "right"))
    standing = column.fill(np.append(values, np.nan))
    return _counted(bins, labels, [*names, MISSING], standing, tuple(edges), len(names))


def _round_cuts(column: NumberColumn, known: Array, values: Array) -> Array:
    """Round numbers that part the cases about evenly, and leave no range empty. `values` are the distinct ones."""
    count = int(np.clip(len(known) // _CASES_OF_A_RANGE, 2, _MOST_RANGES))
    sample = known[:: len(known) // _MOST_SORTED + 1]
    if (above := sample[sample > values[0]]).size and len(above) < len(sample) / 2:  # mostly 0, say: part the rest
        marks = np.r_[values[0], np.quantile(above, np.linspace(0, 1, max(count // 2, 2)), method="lower")]
        cuts = [values[1], *_rounded_between(column, marks[1:])]
    else:
        cuts = _rounded_between(column, np.quantile(sample, np.linspace(0, 1, count + 1), method="lower"))
    below, first = np.unique(values.searchsorted(cuts), return_index=True)
    useful = np.array(cuts)[first][(below > 0) & (below < len(values))]
    return useful if len(useful) else values[-1:]


def _rounded_between(column: NumberColumn, marks: Array) -> list[float]:
    """All but the ends, each rounded by much less than the distance to its neighbours."""
    marks = np.unique(marks)
    rooms = np.minimum(np.diff(marks)[:-1], np.diff(marks)[1:])
    steps = np.array(
        [rounded_down(room / 2) if column.kind.is_amount else column.round_step(room / 3) for room in rooms]
    )
    return [float(f"{cut:.14g}") + 0.0 for cut in np.rint(marks[1:-1] / steps) * steps]


def _range_names(column: NumberColumn, cuts: Array, inside: list[Array], whole: bool) -> list[str]:
    """Whole numbers end at the last one inside, so that 6 is not in two names."""
    said, (under, more) = column.text_of, ("before", "later") if column.kind.is_date else ("under", "more")
    between = (f"{said(low)} to {said(high - whole)}" for low, high in pairwise(cuts))
    names = [f"{under} {said(cuts[0])}", *between, f"{said(cuts[-1])} or {more}"]
    return [name if np.ptp(each) else said(each[0]) for name, each in zip(names, inside, strict=True)]


def _counted(
    bins: Array, labels: Array, names: list[str], values: Array, edges: tuple[str, ...] = (), ordered: int = 0
) -> Observed:
    cases, yes = np.bincount(bins, minlength=len(names)), np.bincount(bins, labels, len(names))
    seen = np.flatnonzero(cases)
    keys = tuple(map(hash, np.bincount(bins, np.sqrt(np.arange(len(bins)) + np.pi))[seen]))
    return Observed(tuple(names[at] for at in seen), values[seen], cases[seen], yes[seen], keys, edges, ordered)
