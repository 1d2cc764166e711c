"""Number columns that are not plain amounts: one on a log scale, a duration, and a date."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.columns import MISSING, NumberColumn
from logreg.data.dates import (
    DAY_FIRST,
    YEAR_FIRST,
    DateFormat,
    as_days,
    date_text,
    month_starts,
    order_evidence,
)
from logreg.data.durations import DAY, as_seconds, clock_step, duration_text
from logreg.data.numerals import Array
from logreg.data.read_as import ReadAs
from logreg.errors import InputError
from logreg.numerics.round_numbers import nearest_round
from logreg.phrases import brief

_MOST_TICKS = 6


@dataclass(frozen=True, kw_only=True)
class LogColumn(NumberColumn):
    """Its values, `typical` and `seen` are in the file's units; `centre` and `spread` are of their logarithms."""

    shift: float  # 0 for log(x); otherwise log(1 + |x| / shift), with the sign of x

    kind = ReadAs.LOG

    @property
    def least(self) -> float:
        """Anything lower counts as this, since 0 has no logarithm."""
        return -np.inf if self.shift or not self.seen else self.seen[0] / 10

    @property
    def term_name(self) -> str:
        if not self.shift:
            return f"log({self.name})"
        per = "" if self.shift == 1 else f"/{self.shift:g}"
        signed = self.seen is not None and self.seen[0] < 0
        return f"±log(1 + |{self.name}|{per})" if signed else f"log(1 + {self.name}{per})"

    @property
    def definition(self) -> str:
        if self.shift:
            return f"log is the natural logarithm; below 0, {self.name} counts as its opposite with a minus sign"
        return f"log is the natural logarithm, and {self.name} counts as at least {self.least:.15g}"

    def fill(self, numbers: Array) -> Array:
        return np.maximum(super().fill(numbers), self.least)

    def to_linear(self, values: Any) -> Array:
        return logged(values, self.shift)

    def from_linear(self, linear: Any) -> Array:
        return np.sign(linear) * np.expm1(np.abs(linear)) * self.shift if self.shift else np.exp(linear)

    def ticks(self, low: float, high: float) -> list[tuple[float, str]]:
        ends = self.to_linear(np.maximum([low, high], self.least))
        rough = self.from_linear(np.linspace(ends[0], ends[1], 2 * _MOST_TICKS))
        rounded = (np.sign(each) * nearest_round(abs(each)) for each in rough if abs(each) > self.shift / 2)
        kept: list[float] = []
        for value in sorted({*rounded, *([0.0] if self.shift else [])}):
            apart = not kept or self.to_linear(value) - self.to_linear(kept[-1]) > (ends[1] - ends[0]) / _MOST_TICKS
            kept += [float(value)] * bool(low <= value <= high and apart)
        return [(value, brief(value)) for value in kept]

    def _is_far(self, numbers: Array, low: float, high: float) -> Array:
        linear, (first, last) = self.to_linear(np.maximum(numbers, self.least)), self.to_linear(np.array([low, high]))
        reach = max(np.log(10), (last - first) / 2)
        return (
            (numbers < self.least) | ((numbers < 0) & (low >= 0)) | (linear < first - reach) | (linear > last + reach)
        )


def logged(values: Any, shift: float) -> Array:
    return np.sign(values) * np.log1p(np.abs(values) / shift) if shift else np.log(values)


def log_shift(numbers: Array) -> float:
    """0 if all are above zero. Otherwise 1, or for small numbers a power of ten that is small beside them."""
    known = numbers[~np.isnan(numbers)]
    if len(known) and known.min() > 0:
        return 0.0
    sizes = np.abs(known[known != 0])
    return float(np.clip(10.0 ** np.floor(np.log10(np.quantile(sizes, 0.1))), 1e-50, 1)) if len(sizes) else 1.0


@dataclass(frozen=True, kw_only=True)
class DurationColumn(NumberColumn):
    """Its values are seconds."""

    hours_first: bool  # 1:30 is an hour and a half

    kind = ReadAs.DURATION
    unread = "not a duration"

    @property
    def term_name(self) -> str:
        return f"{self.name} (seconds)"

    def text_of(self, value: Any) -> str:
        return MISSING if np.isnan(value) else duration_text(value if abs(value) < 600 else round(value))

    def round_step(self, rough: float) -> float:
        return clock_step(rough) or (nearest_round(rough) if rough < 1 else DAY * nearest_round(rough / DAY))

    def ticks(self, low: float, high: float) -> list[tuple[float, str]]:
        return self._even_ticks(low, high)

    def _as_written(self, cells: pd.Series) -> Array:
        return as_seconds(cells, self.hours_first)


@dataclass(frozen=True, kw_only=True)
class DateColumn(NumberColumn):
    """Its values are days since 1 January 1970."""

    form: DateFormat

    kind = ReadAs.DATE
    unread = "not a date"

    @property
    def term_name(self) -> str:
        return f"{self.name} (days)"

    @property
    def definition(self) -> str:
        return f"{self.name} counts the days since 1 January 1970"

    def text_of(self, value: Any) -> str:
        within_days = self.seen is not None and self.seen[1] - self.seen[0] < 7
        return MISSING if np.isnan(value) else date_text(value, with_time=within_days)

    def round_step(self, rough: float) -> float:
        return nearest_round(rough) if rough >= 1 else (clock_step(rough * DAY) or 1) / DAY

    def ticks(self, low: float, high: float) -> list[tuple[float, str]]:
        if not (starts := month_starts(low, high, _MOST_TICKS - 1)):
            return self._even_ticks(low, high)
        words = 1 if starts[1] - starts[0] > 360 else 2
        return [(day, " ".join(date_text(day).split()[-words:])) for day in starts]

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        faults = super().faults(cells)
        if against := order_evidence(cells).against(self.form.order):
            swapped = cells.astype("str").str.extract(r"(\d\d?[-/.] ?\d\d?[-/.] ?\d+)")[0].isin(against)
            faults["day and month the other way round"] = swapped.to_numpy()
        return faults

    def check(self, cells: pd.Series) -> None:
        """Refuse a file in which 03/04/2024 may not mean what it did in training."""
        order, evidence = self.form.order, order_evidence(cells)
        if not evidence.either or order == YEAR_FIRST or (order is None and evidence.plain_order):
            return
        cure = "Write its dates as 2024-01-31."
        if order is None:
            raise InputError(f"In {self.name}, {evidence.either[0]} could have the day or the month first. {cure}")
        if (against := evidence.against(order)) and evidence.plain_order != order:
            here, there = ("month", "day") if order == DAY_FIRST else ("day", "month")
            raise InputError(
                f"In this file {self.name} has the {here} first, as in {against[0]}, "
                f"but the model learnt from dates with the {there} first. {cure}"
            )

    def _is_far(self, numbers: Array, low: float, high: float) -> Array:
        return (numbers < 2 * low - high) | (numbers > 2 * high - low)

    def _as_written(self, cells: pd.Series) -> Array:
        return as_days(cells, DateFormat(self.form.order or order_evidence(cells).plain_order, self.form.first_year))
