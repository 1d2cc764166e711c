"""Which rows come later than others, and whether a table follows one of its dates."""

import re
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from logreg.data.kinds import DATES, kind_of, labels_of, numbers_of
from logreg.data.numerals import Array
from logreg.data.spelling import GAP_WORDS, key_of, words_of
from logreg.data.table import Table
from logreg.data.values import as_numbers, holds_numbers
from logreg.errors import InputError

_BIRTH_WORDS = {"dob", "born", "birth", "birthdate", "birthday", "dateofbirth", "geburtsdatum"}
_IN_ORDER = 0.9  # the rank correlation of date and position, which forgives a few late entries
_FEWEST_DATES = 5
_SAMPLE = 500
_MOST_READ_SINGLY = 20_000  # dates that share no format
_SHORT_YEAR = re.compile(r"^(\d\d?[-/. ](?:\d\d?|[^\W\d]+)[-/. ]|[^\W\d]+[- ])(\d\d)(?![\d,])")
_QUARTER = re.compile(r"^(?:(\d{4})[-/ ]?Q([1-4])|Q([1-4])[-/ ]?(\d{4}))$", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


def followed_dates(table: Table) -> list[str]:
    """The columns of dates that rise or fall with the rows."""
    return table.cache.get(followed_dates, lambda: [name for name in table.frame.columns if _is_followed(table, name)])


def times_of(table: Table, name: str) -> Array:
    """For each row, a number that is higher for a later one, or NaN."""
    return table.cache.get(times_of, lambda: _times(table, name), version=name)


def _is_followed(table: Table, name: str) -> bool:
    if kind_of(table, name).unfit != DATES or _BIRTH_WORDS.intersection(words_of(name)):
        return False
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
    """In the format that reads most of them. Where day and month could be either way round, the rows' order decides."""
    if holds_numbers(cells):
        return as_numbers(cells)
    if cells.dtype.kind in "mM":
        return _seconds(cells)
    codes, values = cells.astype("str").factorize()
    texts = pd.Series(values).str.strip().str.replace("[年月] ?", "-", regex=True).str.replace("日", "")
    if texts.iloc[:_SAMPLE].str.fullmatch(_QUARTER).any():
        texts = texts.str.replace(_QUARTER, _first_day, regex=True)
    sampled = codes[:: 1 + len(codes) // _SAMPLE]
    sample = texts.iloc[sampled[sampled >= 0]]
    if sample.empty:
        return np.full(len(cells), np.nan)

    def merit(form: tuple[str, bool]) -> tuple[int, bool, float]:
        times = _parsed(sample, *form)
        return int(np.isfinite(times).sum()), form[0] != "mixed", _order(times)

    forms = list(dict.fromkeys(_formats(sample)))
    best = max(forms, key=merit) if forms else None
    if len(texts) <= _MOST_READ_SINGLY and (best is None or merit(best)[0] < 0.95 * len(sample)):
        best = max([*forms, ("mixed", False), ("mixed", True)], key=merit)
    return np.append(_parsed(texts, *best), np.nan)[codes] if best else np.full(len(cells), np.nan)


def _first_day(quarter: re.Match[str]) -> str:
    return f"{quarter[1] or quarter[4]}-{3 * int(quarter[2] or quarter[3]) - 2:02}-01"


def _formats(sample: pd.Series) -> Iterator[tuple[str, bool]]:
    for text in sample.iloc[:: 1 + len(sample) // 5]:
        if re.match(r"\d{4}-\d\d-\d\d", text):
            yield "ISO8601", False
        elif text.isalpha():
            yield "%b" if len(text) == 3 else "%B", False
        else:
            in_full, shortened = _SHORT_YEAR.subn(r"\g<1>20\2", text)
            for day_first in (False,) if text[:4].isdigit() else (False, True):
                with warnings.catch_warnings(action="ignore"):
                    form = guess_datetime_format(in_full, dayfirst=day_first)
                if form:
                    yield form.replace("%Y", "%y") if shortened else form, False


def _parsed(texts: pd.Series, form: str, day_first: bool) -> Array:
    if form == "mixed":  # which would read "Q1" or "3" as a date too
        texts = texts.where(texts.str.contains(r"\d\D+\d|\d{4}"))
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(texts, format=form, dayfirst=day_first, errors="coerce", utc=True)
    return _seconds(_in_one_run(moments) if "%y" in form else moments)


def _in_one_run(moments: pd.Series) -> pd.Series:
    """Short years are read as 1969 to 2068. Where they run across that seam, 68 is the year before 69."""
    years = np.unique(moments.dt.year.dropna())
    if len(years) < 2 or years[-1] - years[0] < 90:
        return moments
    last = years[np.diff(years).argmax()]
    return moments.mask(moments.dt.year > last, moments - pd.DateOffset(years=100))


def _seconds(moments: pd.Series) -> Array:
    return (moments - moments.min()).dt.total_seconds().to_numpy(np.float64, na_value=np.nan)
