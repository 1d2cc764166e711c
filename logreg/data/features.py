"""The columns that a model learns from, each read in the kind that was chosen for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.choices import Choices
from logreg.data.columns import CategoryColumn, Column, NumberColumn, fit_category_column, fit_number_column
from logreg.data.feature_kinds import feature_kind
from logreg.data.gaps import without_labels, without_numbers
from logreg.data.kinds import (
    AN_ID,
    DATES,
    EMPTY,
    ROW_NUMBER,
    ColumnKind,
    in_hundredths,
    labels_of,
    numbers_of,
)
from logreg.data.numerals import Array
from logreg.data.odd_values import find_codes, in_points, with_hundredths
from logreg.data.table import SAVED_INDEX, Table
from logreg.data.values import Labels, as_numbers, label_of
from logreg.errors import InputError

_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Feature:
    table: Table
    name: str
    kind: ColumnKind
    learns_gaps: bool = True  # where they are common

    def numbers(self, rows: Array | slice = _ALL) -> Array:
        """With NaN for a gap."""
        return without_numbers(numbers_of(self.table, self.name, self.kind)[rows], self.kind.gaps)

    def labels(self, rows: Array | slice = _ALL) -> Labels:
        codes, labels = labels_of(self.table, self.name)
        return without_labels((codes[rows], labels), self.kind.gaps)

    def numbers_among(self, values: Iterable[Any]) -> tuple[float, ...]:
        """Those of a caller's values that this column would read as numbers. Words are gaps already."""
        numerals = (pd.Series([value], dtype=object) for value in values if any(map(str.isdigit, label_of(value))))
        numbers = (float(as_numbers(cell, self.kind.decimal, self.kind.loose)[0]) for cell in numerals)
        return tuple(number for number in numbers if not np.isnan(number))

    def fit(self, rows: Array, answers: Array, standardize: bool) -> Column:
        """`answers` has a 1 or a 0 for each of these rows."""
        to_learn = answers if self.learns_gaps else None
        if not self.kind.numeric:
            return fit_category_column(self.name, self.labels(rows), self.kind, to_learn)
        numbers = self.numbers(rows)
        if self.kind.loose and self.kind.unfit != EMPTY and (self.kind.unfit == DATES or np.isnan(numbers).all()):
            holds = "dates or times" if self.kind.unfit == DATES else "no numbers"
            raise InputError(f"{self.name} holds {holds}, so it cannot be read as numbers. Make it a category again.")
        return fit_number_column(self.name, numbers, self.kind, to_learn, standardize)

    def values(self, column: NumberColumn | CategoryColumn, rows: Array) -> Array:
        """What `column.read` gives for these rows, without reading their cells again."""
        return column.fill(self.numbers(rows)) if isinstance(column, NumberColumn) else column.fill(self.labels(rows))


def feature_of(table: Table, name: str, choices: Choices) -> Feature:
    kind = feature_kind(table, name, choices.kind_of(name))
    feature = Feature(table, name, kind, learns_gaps=choices.missing_terms is not None)
    given = dict(choices.gaps).get(name, ())
    gaps: tuple[Any, ...]
    if kind.numeric:
        gaps = (*(codes_of(table, name, kind) if choices.codes else ()), *feature.numbers_among(given))
        gaps = with_hundredths(gaps) if gaps and in_hundredths(table, name, kind) else gaps
    else:
        gaps = (*kind.gaps, *map(label_of, given))
    return replace(feature, kind=replace(kind, gaps=tuple(sorted(set(gaps))))) if gaps else feature


def codes_of(table: Table, name: str, kind: ColumnKind) -> tuple[float, ...]:
    """The numbers that stand for "missing" in this column, as they were written."""

    def find() -> tuple[float, ...]:
        numbers = numbers_of(table, name, kind)
        return find_codes(in_points(numbers) if in_hundredths(table, name, kind) else numbers)

    return table.cache.get((codes_of, name, kind.decimal, kind.loose), find)


def other_columns(table: Table, choices: Choices) -> list[Feature]:
    return [feature_of(table, name, choices) for name in table.frame if name != choices.target]


def usable(candidates: list[Feature]) -> list[Feature]:
    """Those in use by default. If nothing else is left, 1, 2, 3, … is a measurement such as hours or dose."""
    counting = [each for each in candidates if each.kind.unfit == ROW_NUMBER and each.name != SAVED_INDEX]
    return [each for each in candidates if not each.kind.unfit] or counting


def id_column(candidates: list[Feature]) -> str | None:
    """The column that best tells one row from another."""
    ids = [each for reason in (AN_ID, ROW_NUMBER) for each in candidates if each.kind.unfit == reason]
    ids.sort(key=lambda each: (each.name == SAVED_INDEX, not each.table.frame[each.name].iloc[:2000].is_unique))
    return ids[0].name if ids else None
