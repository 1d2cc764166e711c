"""What each column of a table is: numbers or categories, and whether it is fit to learn from."""

import re
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import numpy as np
import pandas as pd

from logreg.data.column_kind import (
    CONSTANT,
    DATES,
    EMPTY,
    FEW_VALUES,
    NOTES,
    TOO_MANY,
    ColumnKind,
)
from logreg.data.identifiers import unfit_numbers
from logreg.data.name_hints import is_postal_code
from logreg.data.numerals import Array
from logreg.data.origin import decimal_of, holds_percentages
from logreg.data.read_as import ReadAs
from logreg.data.table import Table
from logreg.data.text_kinds import kind_of_text
from logreg.data.values import Labels, as_labels, as_numbers, as_numerals, holds_numbers, sample_of

_UNNAMED = re.compile(r"column \d+")


Fact = TypeVar("Fact")


def _once_per_column(find: Callable[[Table, str], Fact]) -> Callable[[Table, str], Fact]:
    return wraps(find)(lambda table, name: table.cache.get((find, name), lambda: find(table, name)))


@_once_per_column
def _cells_of(table: Table, name: str) -> pd.Series:
    return table.frame[name]


@_once_per_column
def labels_of(table: Table, name: str) -> Labels:
    return as_labels(table.frame[name])


@_once_per_column
def kind_of(table: Table, name: str) -> ColumnKind:
    cells = _cells_of(table, name)
    if table.options.header_row and _UNNAMED.fullmatch(name) and 0 < cells.count() < len(cells) / 5:
        return ColumnKind(ReadAs.NUMBER if holds_numbers(cells) else ReadAs.CATEGORY, NOTES)
    if holds_numbers(cells):
        if is_postal_code(name) and (kind := _as_postal_codes(cells)):
            return kind
        return ColumnKind(ReadAs.NUMBER, unfit_numbers(name, as_numbers(cells)), decimal=decimal_of(cells))
    if cells.dtype.kind in "mM":
        return ColumnKind(ReadAs.CATEGORY, DATES)
    return kind_of_text(name, cells)


def numbers_of(table: Table, name: str, kind: ColumnKind) -> Array:
    cells = _cells_of(table, name)
    if holds_numbers(cells):
        return as_numbers(cells)
    return table.cache.get(
        (numbers_of, name, kind.decimal, kind.loose), lambda: as_numbers(cells, kind.decimal, kind.loose)
    )


def in_hundredths(table: Table, name: str, kind: ColumnKind) -> bool:
    key = in_hundredths, name, kind.loose
    return table.cache.get(key, lambda: holds_percentages(_cells_of(table, name), kind.loose))


def as_numeric(table: Table, name: str) -> ColumnKind:
    """The kind of a column that the user wants read as numbers."""
    kind = kind_of(table, name)
    if kind.numeric:
        return kind
    if kind.postal:
        return ColumnKind(ReadAs.NUMBER, decimal=decimal_of(table.frame[name]))
    numerals = as_numerals(sample_of(table.frame[name]), loose=True)
    unfit = kind.unfit if kind.unfit in (DATES, EMPTY, CONSTANT) else ""
    return ColumnKind(ReadAs.NUMBER, unfit, loose=True, decimal=numerals.decimal or decimal_of(table.frame[name]))


def _as_postal_codes(cells: pd.Series) -> ColumnKind | None:
    sample = as_numbers(sample_of(cells))
    codes = np.unique(sample)
    if len(codes) < 2 or (codes % 1).any() or not np.median(sample) >= 100:
        return None
    return ColumnKind(ReadAs.CATEGORY, "" if len(codes) <= max(FEW_VALUES, len(sample) / 2) else TOO_MANY, postal=True)
