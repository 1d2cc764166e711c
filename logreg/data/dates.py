"""Dates as days since 1970. Each cell is read by itself, so a row means the same alone as in its file."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.durations import DAY, clock_seconds, tidy_texts
from logreg.data.numerals import Array
from logreg.data.values import as_numbers, by_distinct, holds_numbers

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = "dmy", "mdy", "ymd"
_EPOCH = date(1970, 1, 1)
_SPREADSHEET_EPOCH = 25569  # a spreadsheet's number for that day
_USUAL_FIRST_YEAR = 1969
_MONTHS = "jan", "feb", "m[aä]r", "apr", "ma[yi]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "de[cz]"
_MONTH = rf"(?P<name>(?:{'|'.join(_MONTHS)})[a-z]*)\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<year>\d{4}|\d\d)"
_DATE_AND_TIME = (
    r"^(?P<date>.*?)(?:(?:t|,? (?:at )?)(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?)"
    r" ?(?:[a-z]{1,4})? ?(?:(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?)?$"
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_THREE_NUMBERS = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)")
_PLAIN_FORMS = tuple(
    re.compile(form)
    for form in (
        r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?)(?:[-/.月] ?(?P<day>\d\d?)日?|月)?",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        rf"(?:{_DAY}[- /]?)?{_MONTH},?[- /]?{_YEAR}",
        rf"{_MONTH}[- /]?{_DAY},?[- /]{_YEAR}",
        rf"(?P<year>\d{{4}})[- /]{_MONTH}(?:[- /]{_DAY})?",
        r"(?P<year>\d{4})[-/ ]?q(?P<quarter>[1-4])",
        r"q(?P<quarter>[1-4])[-/ ]?(?P<year>\d{4})",
    )
)


@dataclass(frozen=True)
class DateFormat:
    """What a cell does not show by itself."""

    order: str | None = None  # of 03/04/2024; None if no date was written in that way
    first_year: int = _USUAL_FIRST_YEAR  # the earliest that two digits can mean


class OrderEvidence(NamedTuple):
    """A column's different dates that are written as three numbers, by the order that they allow."""

    day_first: list[str]
    month_first: list[str]
    either: list[str]

    @property
    def plain_order(self) -> str | None:
        """The one that more of them need."""
        lead = len(self.day_first) - len(self.month_first)
        return None if lead == 0 else DAY_FIRST if lead > 0 else MONTH_FIRST

    def against(self, order: str | None) -> list[str]:
        return {DAY_FIRST: self.month_first, MONTH_FIRST: self.day_first}.get(order or "", [])


def as_days(cells: pd.Series, form: DateFormat) -> Array:
    """NaN where a cell is no date, or could be two and `form` has no order. A time of day is a fraction."""
    if cells.dtype.kind == "M":
        moments = pd.to_datetime(cells, utc=True).dt.tz_localize(None).to_numpy("datetime64[us]")
        return (moments - np.datetime64(_EPOCH)) / np.timedelta64(1, "D")
    if holds_numbers(cells):
        return by_distinct(cells, lambda values: _stamped_days(as_numbers(pd.Series(values))))

    def read(values: pd.Index) -> Array:
        found = pc.extract_regex(tidy_texts(values), _DATE_AND_TIME)
        dates, time, sign, hours, minutes = (part.fill_null("") for part in found.flatten())
        days = by_distinct(dates.to_pandas(), lambda texts: np.array([_day(text, form) for text in texts]))
        if not pc.any(pc.not_equal(time, "")).as_py():
            return days
        zone = (as_numbers(part.to_pandas()) * size for part, size in ((hours, 3600), (minutes, 60)))
        ahead = sum(map(np.nan_to_num, zone)) * np.where(sign.to_pandas() == "-", -1, 1)
        return days + (np.nan_to_num(clock_seconds(time, hours_first=True)) - ahead) / DAY

    return by_distinct(cells, read)


def as_months(cells: pd.Series) -> Array:
    """From 1 to 12 for a month's name on its own, and otherwise NaN."""

    def read(values: pd.Index) -> Array:
        found = (re.fullmatch(_MONTH, text) for text in tidy_texts(values).to_pylist())
        return np.array([_month_named(each["name"]) if each else np.nan for each in found])

    return by_distinct(cells, read)


def order_evidence(cells: pd.Series) -> OrderEvidence:
    evidence = OrderEvidence([], [], [])
    for found in filter(None, map(_THREE_NUMBERS.fullmatch, _date_parts(cells))):
        low, high = sorted(pair := (int(found[1]), int(found[3])))
        if 1 <= low <= 12 and low < high <= 31:
            evidence[2 if high <= 12 else 0 if pair[0] == high else 1].append(found[0])
    return evidence


def find_format(cells: pd.Series, order: str | None = None) -> DateFormat:
    """With this order, or else the one that the dates need, or else the likelier one."""
    texts = _date_parts(cells)
    numbered = list(filter(None, map(_THREE_NUMBERS.fullmatch, texts)))
    if numbered and not order:
        order = YEAR_FIRST if _start_with_years(numbered) else order_evidence(cells).plain_order
        order = order or _likelier_order(numbered)
    parts = filter(None, (_parts(text, order or MONTH_FIRST) for text in texts))
    return DateFormat(order, _first_year([int(year) for year, _, _ in parts if len(year) <= 2]))


def date_text(days: float, with_time: bool = False) -> str:
    """Such as 4 Mar 2024, which nobody reads in the wrong order."""
    first, last = ((end - _EPOCH).days for end in (date.min, date.max))
    whole, seconds = divmod(round(min(max(days, first), last) * DAY), DAY)
    day = _EPOCH + timedelta(whole)
    clock = f" {seconds // 3600:02}:{seconds // 60 % 60:02}" * bool(with_time and seconds)
    return f"{day.day} {day.ctime()[4:7]} {day.year}{clock}"


def month_starts(low: float, high: float, most: int) -> list[float]:
    """At most so many first days of months or of years, evenly spaced. None within a few months."""
    first, last = (int(np.datetime64(int(end), "D").astype("datetime64[M]").astype(int)) for end in (low, high))
    step = next((step for step in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600) if last - first <= step * most), 12_000)
    months = np.arange(first // step * step, last + 1, step).astype("datetime64[M]")
    days = [float(day) for day in months.astype("datetime64[D]").astype(int) if low <= day <= high]
    return days if len(days) > 1 else []


def _date_parts(cells: pd.Series) -> list[str]:
    """The different dates, without their times."""
    if cells.dtype.kind in "iufbMm":
        return []
    found = pc.extract_regex(tidy_texts(cells.dropna().astype("str").drop_duplicates()), _DATE_AND_TIME)
    dates: pa.Array = pc.struct_field(found, "date").drop_null().unique()
    return [_WEEKDAY.sub("", text) for text in dates.to_pylist()]


def _parts(text: str, order: str | None) -> tuple[str, int, int] | None:
    """The year as written, the month and the day. 31/01/2024 can be read in only one way, whatever the order."""
    if found := _THREE_NUMBERS.fullmatch(text):
        first, second, last = int(found[1]), int(found[3]), found[4]
        if order == YEAR_FIRST and len(last) == 2:
            return found[1], second, int(last)
        if first > 12 or first == second or (order == DAY_FIRST and second <= 12):
            return last, second, first
        return (last, first, second) if second > 12 or order == MONTH_FIRST else None
    if not (found := next(filter(None, (form.fullmatch(text) for form in _PLAIN_FORMS)), None)):
        return None
    parts = found.groupdict()
    if name := parts.get("name"):
        month = _month_named(name)
    else:
        month = int(parts["month"]) if "month" in parts else 3 * int(parts["quarter"]) - 2
    return parts["year"], month, int(parts.get("day") or 1)


def _month_named(name: str) -> int:
    return next(at for at, start in enumerate(_MONTHS, 1) if re.match(start, name))


def _day(text: str, form: DateFormat) -> float:
    if parts := _parts(_WEEKDAY.sub("", text), form.order):
        year = int(parts[0])
        return _days_to(year if len(parts[0]) > 2 else form.first_year + (year - form.first_year) % 100, *parts[1:])
    return float(_stamped_days(np.array([float(text)]))[0]) if re.fullmatch(r"\d+(\.\d+)?", text) else np.nan


def _days_to(year: int, month: int, day: int) -> float:
    with suppress(ValueError):
        return (date(year, month, day) - _EPOCH).days
    return np.nan


def _stamped_days(numbers: Array) -> Array:
    """Their size tells them apart: a spreadsheet's days, 20240131, and a computer's seconds or milliseconds."""
    days = np.full(len(numbers), np.nan)
    for low, high, per_day, start in (
        (3e3, 1e5, 1, _SPREADSHEET_EPOCH),
        (1e8, 1e10, DAY, 0),
        (1e11, 1e13, DAY * 1e3, 0),
    ):
        days = np.where((low < numbers) & (numbers < high), numbers / per_day - start, days)
    stamps = (numbers > 1e7) & (numbers < 1e8)
    days[stamps] = [_days_to(stamp // 10_000, stamp // 100 % 100, stamp % 100) for stamp in map(int, numbers[stamps])]
    return days


def _start_with_years(numbered: list[re.Match[str]]) -> bool:
    """In 24-01-31 the last number runs through the days of a month, and the first takes only a few values."""
    if any(len(found[4]) > 2 or not 1 <= int(found[4]) <= 31 or int(found[3]) > 12 for found in numbered):
        return False
    firsts, lasts = ({int(found[place]) for found in numbered} for place in (1, 4))
    return max(firsts) > 31 or (len(lasts) > 20 and max(lasts) > 28 and len(firsts) < 15 and max(firsts) > 12)


def _likelier_order(numbered: list[re.Match[str]]) -> str:
    """Monthly figures share their day. Otherwise, only those who put the day first write full stops."""
    firsts, seconds = (len({int(found[place]) for found in numbered}) for place in (1, 3))
    if min(firsts, seconds) == 1 < max(firsts, seconds):
        return DAY_FIRST if firsts == 1 else MONTH_FIRST
    return DAY_FIRST if numbered[0][2] == "." else MONTH_FIRST


def _first_year(short_years: list[int]) -> int:
    """Short years mean 1969 to 2068. If they run across that seam, it moves to the middle of their widest gap."""
    years = np.unique([_USUAL_FIRST_YEAR + (year - _USUAL_FIRST_YEAR) % 100 for year in short_years])
    if len(years) < 2 or years[-1] - years[0] < 90:
        return _USUAL_FIRST_YEAR
    widest = np.diff(years).argmax()
    return int(years[widest] + years[widest + 1] + 1) // 2 - 100
