"""How often the answer is yes at each value of a column: counted in the rows, with no model."""

from dataclasses import dataclass, replace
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
from logreg.screens.model.ranges import ranges_of


@dataclass(frozen=True, eq=False)
class Observed:
    """Each array has an entry for each bin: a category, a value, a range or a token. No bin is empty."""

    kind: ReadAs
    overall: float  # the rate in all cases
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

    @cached_property
    def telling(self) -> tuple[Array, Array]:
        """The bins above the overall rate and those below it, the surest first: only those clearly so, if any are."""
        rates = wilson(self.yes, self.cases)
        above, below = np.argsort(-rates.low, kind="stable"), np.argsort(rates.high, kind="stable")
        clearly = above[rates.low[above] > self.overall], below[rates.high[below] < self.overall]
        if any(map(len, clearly)):
            return clearly
        return above[self.rates[above] > self.overall], below[self.rates[below] < self.overall]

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
    """A case counts in the bin of each token that it holds, or in a last one if it holds none."""
    holders, bins = flattened(values)
    blank = np.setdiff1d(np.arange(len(values)), holders)
    bins, cases = np.r_[bins, np.full(len(blank), len(column.tokens))], np.r_[holders, blank]
    standing = np.array([*column.each_alone(), column.typical])
    return _counted(column, bins, labels, [*column.tokens, NOTHING], standing, cases)


def _of_categories(column: CategoryColumn, feature: Feature, rows: Array, labels: Array) -> Observed:
    bins, names, values = feature.values(column, rows), list(column.levels), list(range(len(column.levels)))
    if not column.missing_term and column.levels[0] != BLANK:  # the model fills these gaps, but a count should not
        bins = np.where(feature.labels(rows)[0] < 0, len(names), bins)
        names, values = [*names, MISSING], [*values, column.typical]
    return _counted(column, bins, labels, names, np.array(values))


def _of_numbers(column: NumberColumn, numbers: Array, labels: Array) -> Observed:
    gaps = np.isnan(numbers)
    cuts, names, medians, edges = ranges_of(column, numbers[~gaps])
    bins = np.where(gaps, len(names), cuts.searchsorted(numbers, "right"))
    observed = _counted(column, bins, labels, [*names, MISSING], column.fill(np.append(medians, np.nan)))
    return replace(observed, edges=edges, ordered=len(names))


def _counted(
    column: Column, bins: Array, labels: Array, names: list[str], values: Array, members: Array | None = None
) -> Observed:
    """`members` gives the case for each entry of `bins`, if they are not simply in order."""
    members = np.arange(len(bins)) if members is None else members
    cases, yes, sums = (
        np.bincount(bins, each, len(names)) for each in (None, labels[members], np.sqrt(members + np.pi))
    )
    seen = np.flatnonzero(cases)
    named, keys = tuple(names[at] for at in seen), tuple(map(hash, sums[seen]))
    return Observed(column.kind, float(labels.mean()), named, values[seen], cases[seen], yes[seen], keys)
