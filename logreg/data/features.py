"""The columns that a model learns from, each read in the kind that was chosen for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.choices import Choices
from logreg.data.column_kind import AN_ID, DATES, EMPTY, FREE_TEXT, ROW_NUMBER, ColumnKind
from logreg.data.columns import Column, NumberColumn, fit_category_column, fit_number_column
from logreg.data.dates import as_days
from logreg.data.durations import as_seconds
from logreg.data.feature_kinds import date_format, feature_kind, is_prose
from logreg.data.gaps import without_labels, without_numbers
from logreg.data.kinds import in_hundredths, kind_of, labels_of, numbers_of
from logreg.data.measure_columns import DateColumn, DurationColumn, LogColumn, log_shift
from logreg.data.numerals import Array
from logreg.data.odd_values import find_codes, with_hundredths
from logreg.data.read_as import ReadAs
from logreg.data.table import SAVED_INDEX, Table
from logreg.data.token_columns import TokenColumn, fit_answers_column, fit_text_column
from logreg.data.tokens import Tokenized, tokenized
from logreg.data.values import Labels, as_numbers, label_of
from logreg.errors import InputError

_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Feature:
    table: Table
    name: str
    kind: ColumnKind
    learns_gaps: bool = True  # where they are common

    def as_written(self) -> Array:
        """Amounts, seconds or days, before any value is taken for a gap."""
        if self.kind.read_as.is_amount:
            return numbers_of(self.table, self.name, self.kind)
        key = Feature.as_written, self.name, self.kind.read_as, self.kind.hours_first
        return self.table.cache.get(key, lambda: self._read(self.table.frame[self.name]))

    def numbers(self, rows: Array | slice = _ALL) -> Array:
        """With NaN for a gap."""
        return without_numbers(self.as_written()[rows], self.kind.gaps)

    def tokens(self, rows: Array | slice = _ALL) -> Tokenized:
        separator = self.kind.separator
        key = tokenized, self.name, separator
        return self.table.cache.get(key, lambda: tokenized(self.table.frame[self.name], separator)).of_rows(rows)

    def labels(self, rows: Array | slice = _ALL) -> Labels:
        codes, labels = labels_of(self.table, self.name)
        return without_labels((codes[rows], labels), self.kind.gaps)

    def numbers_among(self, values: Iterable[Any]) -> tuple[float, ...]:
        """Those of a caller's values that this column would read as numbers. Words are gaps already."""
        numerals = (pd.Series([value], dtype=object) for value in values if any(map(str.isdigit, label_of(value))))
        numbers = (float(self._read(cell)[0]) for cell in numerals)
        return tuple(number for number in numbers if not np.isnan(number))

    def fit(self, rows: Array, answers: Array, standardize: bool) -> Column:
        """`answers` has a 1 or a 0 for each of these rows."""
        name, kind, to_learn = self.name, self.kind, answers if self.learns_gaps else None
        if kind.read_as is ReadAs.TEXT:
            return fit_text_column(name, self.tokens(rows), answers)
        if kind.separator:
            return fit_answers_column(name, self.tokens(rows), kind.separator)
        if not kind.numeric:
            return fit_category_column(name, self.labels(rows), kind, to_learn)
        numbers = self.numbers(rows)
        self._check_readable(numbers)
        return fit_number_column(self._unfitted(numbers), numbers, to_learn, standardize)

    def values(self, column: Column, rows: Array) -> Array:
        """What `column.read` gives for these rows, without reading their cells again."""
        if isinstance(column, TokenColumn):
            return column.fill(self.tokens(rows))
        return column.fill(self.numbers(rows)) if isinstance(column, NumberColumn) else column.fill(self.labels(rows))

    def _read(self, cells: pd.Series) -> Array:
        if self.kind.read_as.is_date:
            return as_days(cells, date_format(self.table, self.name, self.kind.read_as))
        if self.kind.read_as.is_duration:
            return as_seconds(cells, self.kind.hours_first)
        return as_numbers(cells, self.kind.decimal, self.kind.loose)

    def _unfitted(self, numbers: Array) -> NumberColumn:
        name, kind = self.name, self.kind
        if kind.read_as.is_date:
            return DateColumn(name, gaps=kind.gaps, form=date_format(self.table, name, kind.read_as))
        if kind.read_as.is_duration:
            return DurationColumn(name, gaps=kind.gaps, hours_first=kind.hours_first)
        if kind.read_as is ReadAs.LOG:
            return LogColumn(name, decimal=kind.decimal, loose=kind.loose, gaps=kind.gaps, shift=log_shift(numbers))
        return NumberColumn(name, decimal=kind.decimal, loose=kind.loose, gaps=kind.gaps)

    def _check_readable(self, numbers: Array) -> None:
        kind = self.kind
        if kind.unfit == EMPTY or (kind.read_as.is_amount and not kind.loose):
            return
        wanted = "numbers" if kind.read_as.is_amount else "dates" if kind.read_as.is_date else "durations"
        if (are_dates := kind.loose and kind.unfit == DATES) or np.isnan(numbers).all():
            holds = "dates or times" if are_dates else f"no {wanted}"
            raise InputError(f"{self.name} holds {holds}, so it cannot be read as {wanted}. Make it a category again.")


def feature_of(table: Table, name: str, choices: Choices) -> Feature:
    chosen = choices.kind_of(name)
    if name == choices.target and chosen not in (ReadAs.NUMBER, ReadAs.CATEGORY):
        kind = kind_of(table, name)  # a cut-off is in the numbers that the file shows
    else:
        kind = feature_kind(table, name, chosen)
    feature = Feature(table, name, kind, learns_gaps=choices.missing_terms is not None)
    given = dict(choices.gaps).get(name, ())
    gaps: tuple[Any, ...]
    if kind.read_as.is_amount:
        gaps = (*(codes_of(table, name, kind) if choices.codes else ()), *feature.numbers_among(given))
        gaps = with_hundredths(gaps) if gaps and in_hundredths(table, name, kind) else gaps
    elif kind.numeric:
        gaps = feature.numbers_among(given)
    else:
        gaps = (*kind.gaps, *map(label_of, given))
    return replace(feature, kind=replace(kind, gaps=tuple(sorted(set(gaps))))) if gaps else feature


def codes_of(table: Table, name: str, kind: ColumnKind) -> tuple[float, ...]:
    """The numbers that stand for "missing" in this column, as they were written."""

    def find() -> tuple[float, ...]:
        return find_codes(numbers_of(table, name, kind), in_hundredths(table, name, kind))

    return table.cache.get((codes_of, name, kind.decimal, kind.loose), find)


def other_columns(table: Table, choices: Choices) -> list[Feature]:
    return [feature_of(table, name, choices) for name in table.frame if name != choices.target]


def usable(candidates: list[Feature]) -> list[Feature]:
    """Those in use by default. If nothing else is left, free text is, or else 1, 2, 3, … as in hours or dose."""
    if fit := [each for each in candidates if not each.kind.unfit]:
        return fit
    prose = [each for each in candidates if each.kind.unfit == FREE_TEXT and is_prose(each.table, each.name)]
    counting = [each for each in candidates if each.kind.unfit == ROW_NUMBER and each.name != SAVED_INDEX]
    return prose or counting


def id_column(candidates: list[Feature]) -> str | None:
    """The column that best tells one row from another."""
    ids = [each for reason in (AN_ID, ROW_NUMBER) for each in candidates if each.kind.unfit == reason]
    ids.sort(key=lambda each: (each.name == SAVED_INDEX, not each.table.frame[each.name].iloc[:2000].is_unique))
    return ids[0].name if ids else None
