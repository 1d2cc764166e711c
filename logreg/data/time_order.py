"""Which rows come later than others, and whether a table follows one of its dates."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from logreg.data.column_kind import DATES
from logreg.data.dates import DAY_FIRST, MONTH_FIRST, as_days, as_months, find_format, order_evidence
from logreg.data.durations import as_seconds
from logreg.data.kinds import kind_of, labels_of, numbers_of
from logreg.data.numerals import Array
from logreg.data.spelling import GAP_WORDS, key_of, words_of
from logreg.data.table import Table
from logreg.data.values import as_numbers, holds_numbers
from logreg.errors import InputError

_BIRTH_WORDS = {"dob", "born", "birth", "birthdate", "birthday", "dateofbirth", "geburtsdatum"}
_YEAR_WORDS = {"year", "yr", "fy", "season", "jahr", "année", "annee", "año", "ano", "anno", "jaar", "år", "год", "年"}
_IN_ORDER = 0.9  # the rank correlation of date and position, which forgives a few late entries
_FEWEST_DATES = 5
_SAMPLE = 500
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


def followed_dates(table: Table) -> list[str]:
    """The columns of dates that rise or fall with the rows."""
    return table.cache.get(followed_dates, lambda: [name for name in table.frame.columns if _is_followed(table, name)])


def followed_years(table: Table) -> list[str]:
    """The columns of years that rise or fall with the rows."""
    return table.cache.get(followed_years, lambda: [name for name in table.frame if _is_followed_year(table, name)])


def times_of(table: Table, name: str) -> Array:
    """For each row, a number that is higher for a later one, or NaN."""
    return table.cache.get(times_of, lambda: _times(table, name), version=name)


def _is_followed(table: Table, name: str) -> bool:
    if kind_of(table, name).unfit != DATES or _BIRTH_WORDS.intersection(words_of(name)):
        return False
    return _follows_rows(table, name)


def _is_followed_year(table: Table, name: str) -> bool:
    """Two digits count only under the bare word: years_at_work and year_of_study are no dates."""
    words = words_of(name)
    if _YEAR_WORDS.isdisjoint(words) or _BIRTH_WORDS.intersection(words) or not holds_numbers(table.frame[name]):
        return False
    years = as_numbers(table.frame[name].dropna())
    in_range = ((years > 1500) & (years < 2200)) | ((years > 40) & (years < 100) & (len(words) == 1))
    return bool(in_range.all()) and _follows_rows(table, name)


def _follows_rows(table: Table, name: str) -> bool:
    cells = table.frame[name].dropna()
    if len(cells) < 0.8 * len(table.frame) or _TIME_OF_DAY.match(str(cells.iloc[0])):
        return False
    times = _dates(cells.iloc[np.linspace(0, len(cells) - 1, min(len(cells), _SAMPLE)).astype(int)])
    known = times[~np.isnan(times)]
    return len(known) >= 0.8 * len(times) and len(np.unique(known)) >= _FEWEST_DATES and _order(known) >= _IN_ORDER


def _order(times: Array) -> float:
    """1 if they only rise or only fall, and near 0 if they are shuffled."""
    ranks = pd.Series(times).dropna().rank().to_numpy()
    return abs(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1]) if len(ranks) and np.ptp(ranks) else 0.0


def _times(table: Table, name: str) -> Array:
    kind = kind_of(table, name)
    if kind.numeric:
        return numbers_of(table, name, kind)
    times = _dates(table.frame[name])
    if kind.unfit == DATES and not np.isnan(times).all():
        return times
    return times if np.isnan(times).sum() <= table.frame[name].isna().sum() else _numbered(table, name)


def _numbered(table: Table, name: str) -> Array:
    """Text that differs only in its numbers, such as "wave 2" or "Q3 2024". A year counts first."""
    codes, labels = labels_of(table, name)
    known = [label for label in labels if key_of(label) not in GAP_WORDS]
    if len({re.sub(r"\d+", "0", key_of(label)) for label in known}) > 1:
        raise InputError(f"{name} holds neither dates nor numbers, so no row is the latest by it. Choose another.")
    known.sort(key=lambda label: [*map(int, re.findall(r"(?<!\d)\d{4}(?!\d)", label) + re.findall(r"\d+", label))])
    place = {label: at for at, label in enumerate(known)}
    return np.array([*(place.get(label, np.nan) for label in labels), np.nan])[codes]


def _dates(cells: pd.Series) -> Array:
    """Where day and month could be either way round, the rows' order decides."""
    if holds_numbers(cells):
        return as_numbers(cells)
    form = find_format(cells)
    orders = (DAY_FIRST, MONTH_FIRST) if form.order in (DAY_FIRST, MONTH_FIRST) else (form.order,)
    if len(orders) > 1 and order_evidence(cells).plain_order:
        orders = (form.order,)
    days = max((as_days(cells, replace(form, order=order)) for order in orders), key=_order)
    readings = (lambda: days, lambda: as_seconds(cells, hours_first=True), lambda: as_months(cells))
    return next((times for read in readings if not np.isnan(times := read()).all()), days)
