"""Which columns say that a row stands for many cases: a count, or successes beside trials or failures."""

from collections.abc import Iterable
from math import prod

import numpy as np
import pandas as pd

from logreg.data.kinds import AN_ID, ROW_NUMBER, kind_of
from logreg.data.numerals import Array
from logreg.data.spelling import words_of
from logreg.data.table import Table
from logreg.data.values import as_numbers, holds_numbers

_FILLERS = {"n", "no", "nr", "num", "number", "of", "count", "total", "#"}
_TRIALS = {"trials", "attempts", "tries", "exposed", "tested", "treated", "atrisk", "samplesize", "groupsize"}
_TOTALS = {"n", "total", "tot", "number", "num", "subjects", "patients", "applicants", "sent", "visitors", "births"}
_SIZES = {"m", "size", "count", "population", "pop", "impressions", "visits", "shots", "games", "planted", "sown"}
_SUCCESSES = {
    *("success", "successes", "succ", "events", "cases", "incidence", "positive", "positives", "pos", "yes", "hits"),
    *("dead", "deaths", "died", "killed", "affected", "infected", "diseased", "responders", "responded", "cured"),
    *("survived", "survivors", "germinated", "admitted", "accepted", "passed", "correct", "wins", "won", "made"),
    *("conversions", "converted", "clicks", "defective", "defectives", "damaged", "failed", "failures"),
}
_LETTERS = {"y", "r", "k", "s"}  # a textbook's names for successes, beside n or m
_OPPOSITES = (
    ({"success", "successes", "succ"}, {"failure", "failures", "fail", "fails"}),
    ({"cases"}, {"controls", "noncases"}),
    ({"events"}, {"nonevents"}),
    ({"dead", "died", "deaths", "killed"}, {"alive", "survived", "survivors"}),
    ({"yes"}, {"no"}),
    ({"positive", "pos"}, {"negative", "neg"}),
    ({"admitted", "accepted"}, {"rejected"}),
    ({"passed", "pass"}, {"failed", "fail"}),
    ({"correct"}, {"incorrect", "wrong"}),
)
_OUTCOMES = {"target", "label", "class", "outcome", "y", "result", "status", "response", "churn", "churned"}
_FREQUENCIES = {"freq", "frequency", "frequencies", "häufigkeit", "effectif", "frecuencia", "fweight"}
_COUNTS = {
    *_FREQUENCIES,
    "count",
    "counts",
    "cnt",
    "n",
    "num",
    "number",
    "total",
    "anzahl",
    "cases",
    "observations",
    "obs",
}
_COUNTED = {"people", "persons", "patients", "subjects", "students", "applicants", "respondents", "customers", "rows"}
_WIDEST = 12  # columns; a summary of cases has few
_MOST_VALUES = 100  # of one column of a grid


def count_column(table: Table, target: str) -> str | None:
    """The column that says how many cases each row stands for, if the others form a grid of few values."""
    return table.cache.get(count_column, lambda: _count_column(table, target), version=target)


def successes_and_trials(table: Table) -> tuple[str, str] | None:
    """The column of successes and that of trials (or of failures), if the table is plainly a summary of trials."""
    return table.cache.get(successes_and_trials, lambda: _successes_and_trials(table))


def are_opposites(successes: str, other: str) -> bool:
    """Whether `other` counts the failures, so that the trials are the sum of the two."""
    return any(
        (_is_named(successes, first) and _is_named(other, second))
        or (_is_named(successes, second) and _is_named(other, first))
        for first, second in _OPPOSITES
    )


def _count_column(table: Table, target: str) -> str | None:
    names = list(table.frame.columns)
    if not 2 < len(names) <= _WIDEST:
        return None
    for name in names:
        if name != target and _is_named(name, _COUNTS | _COUNTED) and _several_cases(table, name):
            others = [other for other in names if other not in (name, target) and not _is_aside(table, other)]
            if others and _is_cross_table(table, others, target, _is_named(name, _FREQUENCIES)):
                return name
    return None


def _is_aside(table: Table, name: str) -> bool:
    """Row numbers, and the percentages that are printed beside counts, are no part of the grid."""
    percentage = "%" in name or {"percent", "percentage", "pct", "prop", "proportion"}.intersection(words_of(name))
    return bool(percentage) or kind_of(table, name).unfit in (AN_ID, ROW_NUMBER)


def _is_cross_table(table: Table, others: list[str], target: str, surely_named: bool) -> bool:
    """Whether each combination of values has one row, in a grid too full for that to be chance."""
    rows = len(table.frame)
    if any(_distinct(table, name) > _MOST_VALUES for name in (*others, target)):
        return False
    codes = pd.DataFrame({name: table.frame[name].astype("str").factorize()[0] for name in (*others, target)})
    if not codes.drop_duplicates().duplicated(others).any():
        return False  # the answer follows from the other columns, so it is no side of the grid
    sides = {codes[name].to_numpy().tobytes(): codes[name].nunique() for name in codes}  # a name and its code are one
    cells, sizes = prod(sides.values()), codes.value_counts()
    if sizes.max() > 1:  # as when one side of a full grid has been deleted
        return surely_named and len(sizes) == cells and sizes.min() == sizes.max() <= _WIDEST
    return cells <= 2 * rows or rows * rows >= 10 * cells


def _successes_and_trials(table: Table) -> tuple[str, str] | None:
    names = list(table.frame.columns)
    if not 2 < len(names) <= _WIDEST:
        return None
    pairs = [
        (successes, other)
        for first, second in _OPPOSITES
        for successes in names
        for other in names
        if _is_named(successes, first) and _is_named(other, second)
        if _several_cases(table, successes) and _several_cases(table, other)
    ]
    totals = [name for words in (_TRIALS, _TOTALS, _SIZES) for name in names if _is_named(name, words)]
    pairs[:0] = [(successes, total) for total in totals if (successes := _successes_among(table, total))]
    return next((pair for pair in pairs if not _has_own_outcome(table, pair)), None)


def _successes_among(table: Table, trials: str) -> str | None:
    names = list(table.frame.columns)
    fitting = [name for name in names if name != trials and _fits_within(table, name, trials)]
    letters = _LETTERS if len(trials) == 1 or _is_named(trials, _TRIALS) else set()
    if named := [name for name in fitting if _is_named(name, _SUCCESSES | letters)]:
        return named[0]
    if len(names) > 4 or not _is_named(trials, _TRIALS | {"n", "total"}):
        return None
    # Under any other name, as in Age, Total, Menarche, its share of the trials must run from low to high.
    shares = {name: _numbers(table, name) / np.maximum(_numbers(table, trials), 1) for name in fitting}
    only = len(fitting) == 1 and abs(names.index(fitting[0]) - names.index(trials)) == 1 and fitting[0] != names[0]
    return fitting[0] if only and np.nanmax(shares[fitting[0]]) - np.nanmin(shares[fitting[0]]) > 0.5 else None


def _fits_within(table: Table, successes: str, trials: str) -> bool:
    if not (_several_cases(table, trials) and _several_cases(table, successes)):
        return False
    counts = _numbers(table, successes)
    coded = set(np.unique(counts[:2000]).tolist()) == {1, 2}
    return not coded and not (counts > _numbers(table, trials)).any()


def _has_own_outcome(table: Table, pair: tuple[str, str]) -> bool:
    """Whether a yes-or-no column is the likelier thing to predict, with the pair as two facts about each case."""
    others = [name for name in table.frame.columns if name not in pair]
    placed = [name for name in others if name == table.frame.columns[-1] or _OUTCOMES.intersection(words_of(name))]
    return any(_distinct(table, name) == 2 for name in placed) and not _is_grid(table, others)


def _is_grid(table: Table, names: Iterable[str]) -> bool:
    """Whether the rows are the combinations of these columns' values, each once."""
    names = list(names)
    cells = prod(_distinct(table, name) for name in names)
    return len(table.frame) <= cells <= 1.5 * len(table.frame) and not table.frame.duplicated(names).any()


def _distinct(table: Table, name: str) -> int:
    return int(table.frame[name].iloc[:5000].astype("str").nunique())


def _is_named(name: str, words: set[str]) -> bool:
    """Also with a filler around the word: ncases, n_dead, "number of trials"."""
    parts = words_of(name)
    whole, bare = "".join(parts), "".join(part for part in parts if part not in _FILLERS)
    joined = {whole.removeprefix(filler) for filler in ("n", "num")}
    return whole in words or any(len(form) > 2 and form in words for form in (bare, *joined))


def _several_cases(table: Table, name: str) -> bool:
    """Whether the column holds counts: whole, none below 0, and some above 1."""
    if not holds_numbers(table.frame[name]):
        return False
    numbers = _numbers(table, name)
    known = numbers[~np.isnan(numbers)]
    return bool(len(known) and known.min() >= 0 and known.max() > 1 and (known == np.floor(known)).all())


def _numbers(table: Table, name: str) -> Array:
    return as_numbers(table.frame[name])
