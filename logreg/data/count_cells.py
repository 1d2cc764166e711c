"""A column read as numbers of cases, and what its name says about that."""

import numpy as np

from logreg.data.choices import Choices
from logreg.data.column_kind import ColumnKind
from logreg.data.features import Feature
from logreg.data.gaps import without_numbers
from logreg.data.kinds import kind_of, numbers_of
from logreg.data.numerals import Array, Numerals
from logreg.data.odd_values import find_codes
from logreg.data.origin import decimal_of
from logreg.data.read_as import ReadAs
from logreg.data.spelling import words_of
from logreg.data.table import Table
from logreg.data.values import as_texts, holds_numbers

WIDEST = 12  # columns; a summary of cases has few
_FILLERS = {"n", "no", "nr", "num", "number", "of", "count", "total", "#", "de", "di", "der"}
_SHARES = {
    *("percent", "percentage", "pct", "perc", "prop", "proportion", "share", "fraction", "rate", "ratio", "rel"),
    *("relative", "anteil", "prozent", "pourcentage", "porcentaje", "percentuale", "procent", "mortality"),
}


def counts_in(table: Table, name: str, choices: Choices) -> Array:
    """With NaN for a blank, a code, a chosen gap, a word, or a bound such as <5."""
    numbers = without_numbers(numbers_written(table, name), chosen_gaps(table, name, choices))
    return without_numbers(numbers, find_codes(numbers)) if choices.codes else numbers


def numbers_written(table: Table, name: str) -> Array:
    cells = table.frame[name]
    numbers = numbers_of(table, name, _as_numbers(table, name))
    if holds_numbers(cells):
        return numbers
    exact = table.cache.get((numbers_written, name), lambda: Numerals(as_texts(cells.astype("str").fillna(""))).valid)
    return np.where(exact, numbers, np.nan)


def chosen_gaps(table: Table, name: str, choices: Choices) -> tuple[float, ...]:
    return Feature(table, name, _as_numbers(table, name)).numbers_among(dict(choices.gaps).get(name, ()))


def mostly_numbers(table: Table, name: str) -> bool:
    cells = table.frame[name]
    return holds_numbers(cells) or bool(np.isfinite(numbers_written(table, name)).sum() > cells.count() / 2)


def cannot_count(numbers: Array) -> Array:
    """A mask of the negative numbers and the fractions."""
    return np.asarray((numbers < 0) | (numbers > np.floor(numbers)))


def holds_counts(table: Table, name: str, choices: Choices) -> bool:
    """Whole numbers, none below 0, and some above 1."""
    if not mostly_numbers(table, name):
        return False
    numbers = counts_in(table, name, choices)
    return bool((numbers > 1).any() and not cannot_count(numbers).any())


def distinct(table: Table, name: str) -> int:
    return int(table.frame[name].iloc[:5000].astype("str").nunique())


def is_named(name: str, words: set[str]) -> bool:
    """Also with a filler around the word: ncases, n_dead, "number of trials"."""
    parts = words_of(name)
    whole, bare = "".join(parts), "".join(part for part in parts if part not in _FILLERS)
    joined = {whole.removeprefix(filler) for filler in ("n", "num")}
    return whole in words or any(len(form) > 2 and form in words for form in (bare, *joined))


def names_a_share(name: str) -> bool:
    return "%" in name or not _SHARES.isdisjoint(words_of(name))


def _as_numbers(table: Table, name: str) -> ColumnKind:
    return ColumnKind(ReadAs.NUMBER, decimal=kind_of(table, name).decimal or decimal_of(table.frame[name]))
