"""How a column is read, and the reasons for which one may be unfit to learn from."""

from dataclasses import dataclass
from typing import Any

from logreg.data.read_as import ReadAs

AN_ID, ROW_NUMBER, DATES, EMPTY, CONSTANT = "an ID", "row numbers", "dates or times", "empty", "the same in every row"
MIXED_UNITS = "amounts in different currencies or units"
FREE_TEXT, NOTES = "free text or names", "notes beside the table"
PEOPLE, TOO_MANY = "people's names", "too many different values"
FEW_VALUES = 20  # values that can stand as categories, however few the rows


@dataclass(frozen=True)
class ColumnKind:
    read_as: ReadAs
    unfit: str = ""  # why it is left out unless asked for
    loose: bool = False  # its numbers have a unit after them
    decimal: str | None = None
    words: tuple[str, ...] = ()  # the few cells that are not plain numbers, in a text column read as numbers
    gaps: tuple[Any, ...] = ()  # values that mean "missing": floats among numbers, labels among categories
    postal: bool = False  # it holds numbers, which are read as categories
    hours_first: bool = False  # of durations: 1:30 is an hour and a half
    separator: str | None = None  # between several answers

    @property
    def numeric(self) -> bool:
        return self.read_as.numeric
