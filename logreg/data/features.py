"""The columns that a model learns from, each read in the kind that was chosen for it."""

from dataclasses import dataclass

import numpy as np

from logreg.data.choices import Choices
from logreg.data.columns import CategoryColumn, Column, NumberColumn, fit_category_column, fit_number_column
from logreg.data.kinds import AN_ID, DATES, EMPTY, ROW_NUMBER, ColumnKind, as_numeric, kind_of, labels_of, numbers_of
from logreg.data.numerals import Array
from logreg.data.table import SAVED_INDEX, Table
from logreg.data.values import Labels
from logreg.errors import InputError

_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Feature:
    table: Table
    name: str
    kind: ColumnKind

    def numbers(self, rows: Array | slice = _ALL) -> Array:
        """With NaN for a gap."""
        return numbers_of(self.table, self.name, self.kind)[rows]

    def labels(self, rows: Array | slice = _ALL) -> Labels:
        codes, labels = labels_of(self.table, self.name)
        return codes[rows], labels

    def fit(self, rows: Array, standardize: bool) -> Column:
        if not self.kind.numeric:
            return fit_category_column(self.name, self.labels(rows))
        numbers = self.numbers(rows)
        if self.kind.loose and self.kind.unfit != EMPTY and (self.kind.unfit == DATES or np.isnan(numbers).all()):
            holds = "dates or times" if self.kind.unfit == DATES else "no numbers"
            raise InputError(f"{self.name} holds {holds}, so it cannot be read as numbers. Make it a category again.")
        return fit_number_column(self.name, numbers, self.kind, standardize)

    def values(self, column: NumberColumn | CategoryColumn, rows: Array) -> Array:
        """What `column.read` gives for these rows, without reading their cells again."""
        return column.fill(self.numbers(rows)) if isinstance(column, NumberColumn) else column.fill(self.labels(rows))


def feature_of(table: Table, name: str, choices: Choices) -> Feature:
    if name in choices.categorical:
        return Feature(table, name, ColumnKind(False, kind_of(table, name).unfit))
    return Feature(table, name, as_numeric(table, name) if name in choices.numeric else kind_of(table, name))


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
