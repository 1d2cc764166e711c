"""Each column at a glance: its kind, its gaps, how the classes spread over it, and how well it predicts alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from logreg.data.columns import NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.feature_kinds import possible_kinds
from logreg.data.features import Feature, feature_of
from logreg.data.gaps import are_common
from logreg.data.read_as import ReadAs
from logreg.data.split import sample_by_class
from logreg.data.token_columns import TokenColumn
from logreg.data.tokens import flattened
from logreg.data.values import label_counts, label_of
from logreg.metrics.evaluation import Evaluation
from logreg.numerics.loss import Array, logit
from logreg.numerics.resumable import Progress, Resumable

SAMPLED_OF_A_CLASS = 5000
_BINS = 12
_FOLDS = 5


@dataclass(frozen=True)
class ColumnProfile:
    name: str
    kind: ReadAs
    gaps: int  # in the whole table
    kinds: tuple[ReadAs, ...]  # all that it could be read as
    in_use: bool
    left_out: str  # the reason, if it is left out by default
    bins: tuple[str, ...] = ()  # none for a column that is left out by default
    yes_shares: tuple[float, ...] = ()  # of that class's training rows, in each bin; gaps are in none
    no_shares: tuple[float, ...] = ()
    auc: float = float("nan")  # alone, on training rows: 0.5 is a coin toss and 1 is perfect


def profiling(data: Dataset, names: Sequence[str] | None = None) -> Resumable[tuple[ColumnProfile, ...]]:
    """These columns, or all but the target. A large class is sampled; gaps are counted in all rows."""
    # Profiles outlive a change of features, but not one of the classes or the split.
    held, cases = data.held_out, data.cases
    way = held.method, held.column, cases.counts, cases.trials
    split = data.classes, data.settings.test_share, data.settings.split_seed, way
    in_use = set(data.features)

    def sampled() -> tuple[Array, Array]:
        sample = sample_by_class(data.train.labels, SAMPLED_OF_A_CLASS)
        return data.train_rows[sample], data.train.labels[sample]

    def profile(name: str) -> ColumnProfile:
        feature = feature_of(data.table, name, data.choices)
        if name in data.left_out:
            feature = replace(feature, kind=replace(feature.kind, unfit=data.left_out[name]))
        rows, labels = data.cache.get(profiling, sampled)
        key = profiling, name, feature.kind, feature.learns_gaps, name in in_use
        return data.table.cache.get(key, lambda: _profile(feature, name in in_use, rows, labels), version=split)

    wanted = [name for name in (data.table.frame if names is None else names) if name != data.target]
    profiles = []
    for name in wanted:
        profiles.append(profile(name))
        yield Progress(len(profiles) / len(wanted))
    return tuple(profiles)


def _profile(feature: Feature, in_use: bool, rows: Array, labels: Array) -> ColumnProfile:
    left_out = "" if in_use else feature.kind.unfit
    if feature.kind.numeric:
        gaps = np.isnan(feature.numbers())
    elif feature.kind.read_as.has_tokens:
        gaps = np.zeros(0)  # a blank holds no word or answer, and is no gap
    else:
        gaps = feature.table.frame[feature.name].isna() if left_out else feature.labels()[0] < 0
    kind = feature.kind.read_as
    kinds = tuple(dict.fromkeys((*possible_kinds(feature.table, feature.name), kind)))
    profile = ColumnProfile(feature.name, kind, int(gaps.sum()), kinds, in_use, left_out)
    if left_out:
        return profile
    if kind.has_tokens:
        return _with_tokens(profile, feature, rows, labels)
    codes, bins, auc = (_of_numbers if feature.kind.numeric else _of_categories)(feature, rows, labels)
    no, yes = (label_counts(codes[labels == label], bins) / (labels == label).sum() for label in (0, 1))
    return _with_bars(profile, bins, yes, no, auc)


def _with_bars(profile: ColumnProfile, bins: list[str], yes: Array, no: Array, auc: float) -> ColumnProfile:
    return replace(profile, bins=tuple(bins), yes_shares=tuple(yes.tolist()), no_shares=tuple(no.tolist()), auc=auc)


def _of_numbers(feature: Feature, rows: Array, labels: Array) -> tuple[Array, list[str], float]:
    numbers = feature.numbers(rows)
    gaps = np.isnan(numbers)
    if gaps.all():
        return np.full(len(rows), -1), [], float("nan")
    known, column = numbers[~gaps], feature.fit(rows, labels, standardize=False)
    assert isinstance(column, NumberColumn)
    # With a term of their own, gaps can rank below or above every value.
    ends = (known.min() - 1, known.max() + 1) if feature.learns_gaps and are_common(gaps, labels) else ()
    aucs = [Evaluation(np.where(gaps, filling, numbers), labels).auc for filling in (np.median(known), *ends)]
    values = np.unique(known)
    if len(values) <= _BINS:
        codes, bins = (
            values.searchsorted(numbers),
            list(map(label_of if column.kind.is_amount else column.text_of, values)),
        )
    else:
        edges, names = _edges(column, known, values)
        bins = [f"< {names[0]}", *(f"{a} to {b}" for a, b in pairwise(names)), f"≥ {names[-1]}"]
        codes = edges.searchsorted(numbers, "right")
    return np.where(gaps, -1, codes), bins, max(*aucs, 1 - min(aucs))


def _edges(column: NumberColumn, known: Array, values: Array) -> tuple[Array, list[str]]:
    """Between the bins, with their labels. The end bins are open, so that a few far values do not squash the rest."""
    low, high = np.percentile(known, [1, 99])
    if low == high:
        low, high = values[0], values[-1]
    first, last = column.to_linear(np.array([low, high]))
    edges = column.from_linear(np.linspace(first, last, _BINS + 1)[1:-1])
    digits = 1 - np.floor(np.log10(np.maximum(np.gradient(edges), 1e-300))).astype(int)
    digits = digits if (values % 1).any() else np.minimum(digits, 0)
    if column.kind.is_duration:  # by the clock: 3h 30m, not 3h 36m 40s
        step = column.round_step((high - low) / _BINS / 4)
        edges = np.unique(np.round(edges / step) * step)
    else:
        edges = np.unique(list(map(round, edges.tolist(), digits.tolist())))
    return edges, [f"{edge + 0.0:.12g}" if column.kind.is_amount else column.text_of(edge) for edge in edges]


def _with_tokens(profile: ColumnProfile, feature: Feature, rows: Array, labels: Array) -> ColumnProfile:
    """A bar for each of the words or answers in which the classes differ most, from yes to no."""
    column = feature.fit(rows, labels, standardize=False)
    assert isinstance(column, TokenColumn)
    holders, tokens = flattened(feature.values(column, rows))

    def shares(among: Array) -> list[Array]:
        yes, no = (among & (labels == label) for label in (1, 0))
        return [np.bincount(tokens, side[holders], len(column.tokens)) / max(side.sum(), 1) for side in (yes, no)]

    def scores(training: Array) -> Array:
        """Naive Bayes, which needs no fit."""
        yes, no = (logit((share * len(rows) + 1) / (len(rows) + 2)) for share in shares(training))
        return np.bincount(holders, (yes - no)[tokens], len(rows))

    yes, no = shares(np.ones(len(rows), dtype=bool))
    shown = np.argsort(-np.abs(yes - no), kind="stable")[:_BINS]
    shown = shown[np.argsort((no - yes)[shown], kind="stable")]
    return _with_bars(
        profile, [column.tokens[at] for at in shown], yes[shown], no[shown], _held_out_auc(scores, labels)
    )


def _of_categories(feature: Feature, rows: Array, labels: Array) -> tuple[Array, list[str], float]:
    codes, names = feature.labels(rows)
    counts = label_counts(codes, names)
    seen = np.flatnonzero(counts)
    shown = seen if len(seen) <= _BINS else np.sort(np.argsort(-counts, kind="stable")[: _BINS - 1])
    bin_of = np.append(np.full(len(names), len(shown)), -1)
    bin_of[shown] = np.arange(len(shown))
    bins = [names[at] for at in shown] + [f"{len(seen) - len(shown):,} others"] * (len(shown) < len(seen))

    def rates(training: Array) -> Array:
        yes, rows = (np.bincount(codes + 1, weights * training) for weights in (labels, 1))
        return ((yes + labels.mean()) / (rows + 1))[codes + 1]

    return bin_of[codes], bins, _held_out_auc(rates, labels)


def _held_out_auc(scores_from: Callable[[Array], Array], labels: Array) -> float:
    """Each row is scored from a mask of other rows, or many small categories would look perfect."""
    folds = np.arange(len(labels)) % _FOLDS
    aucs = [Evaluation(scores_from(folds != fold)[folds == fold], labels[folds == fold]).auc for fold in range(_FOLDS)]
    defined = [auc for auc in aucs if not np.isnan(auc)]
    return float(np.mean(defined)) if defined else float("nan")
