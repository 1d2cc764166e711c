"""The kinds that a column can be read as. Each equals its name in `kinds=`."""

from enum import StrEnum
from typing import Any

from logreg.errors import InputError


class ReadAs(StrEnum):
    label: str  # for a menu

    def __new__(cls, value: str, label: str) -> "ReadAs":
        kind = str.__new__(cls, value)
        kind._value_, kind.label = value, label
        return kind

    def __repr__(self) -> str:
        return repr(self.value)

    NUMBER = "number", "Number"
    LOG = "log", "Log scale"
    CATEGORY = "category", "Category"
    DURATION = "duration", "Duration"
    HOURS_FIRST = "duration_hours", "Time h:mm"
    MINUTES_FIRST = "duration_minutes", "Time m:ss"
    DATE = "date", "Date"
    DAY_FIRST = "date_day_first", "Date, day first"
    MONTH_FIRST = "date_month_first", "Date, month first"
    ANSWERS = "answers", "Answers"
    TEXT = "text", "Free text"

    @property
    def is_amount(self) -> bool:
        """Whether its cells are written as plain numbers."""
        return self in (ReadAs.NUMBER, ReadAs.LOG)

    @property
    def is_duration(self) -> bool:
        return self in (ReadAs.DURATION, ReadAs.HOURS_FIRST, ReadAs.MINUTES_FIRST)

    @property
    def is_date(self) -> bool:
        return self in (ReadAs.DATE, ReadAs.DAY_FIRST, ReadAs.MONTH_FIRST)

    @property
    def has_tokens(self) -> bool:
        """Whether a cell holds any number of words or answers, each with a term of its own."""
        return self in (ReadAs.ANSWERS, ReadAs.TEXT)

    @property
    def numeric(self) -> bool:
        """Whether a cell is one number: an amount, seconds or days."""
        return self is not ReadAs.CATEGORY and not self.has_tokens


def kind_named(name: Any) -> ReadAs:
    for kind in ReadAs:
        if kind == name:
            return kind
    raise InputError(f"There is no kind of column called {name}. Choose from: {', '.join(ReadAs)}.")
