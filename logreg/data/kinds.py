"""What each column of a table is: numbers or categories, and whether it is fit to learn from."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from logreg.data.name_hints import is_amount, is_code, is_personal_name, is_postal_code, is_record_number
from logreg.data.numerals import Array, Numerals, are_codes, is_number, matches, mixes_units
from logreg.data.odd_values import is_like_code
from logreg.data.origin import decimal_of, holds_percentages
from logreg.data.read_as import ReadAs
from logreg.data.spelling import GAP_WORDS, key_of, words_of
from logreg.data.table import SAVED_INDEX, Table
from logreg.data.target_words import plain_yes, says_no, says_yes
from logreg.data.values import Labels, as_labels, as_numbers, as_numerals, as_texts, holds_numbers, sample_of
from logreg.phrases import examples

AN_ID, ROW_NUMBER, DATES, EMPTY, CONSTANT = "an ID", "row numbers", "dates or times", "empty", "the same in every row"
_MIXED_UNITS = "amounts in different currencies or units"
FREE_TEXT, NOTES = "free text or names", "notes beside the table"
PEOPLE, _TOO_MANY = "people's names", "too many different values"
_FEW = 20  # values that can stand as categories, however few the rows

_ID_WORDS = {"id", "uuid", "guid", "identifier", "ssn", "mrn"}
_DATE_WORDS = {"date", "datum", "fecha", "dob", "timestamp", "epoch", "joined", "created", "updated", "born"}
_CLOCK_WORDS = _DATE_WORDS | {"ts", "time", "datetime", "unix", "unixtime", "utc"}  # for seconds since 1970
_ID_NAME = re.compile(
    r"(customer|client|user|patient|passenger|employee|student|member|person|subject|participant|respondent|account"
    r"|order|loan|policy|invoice|ticket|record|case|sample|serial|transaction|phone|row|obs|sl|sr|s)"
    r"(id|no|nr|num|number|code|codenumber|key|name|names|#)|index|idx|row|obs|no|nr|key|#|unnamed0|level0"
)
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    r"(\w{3,9},? )?(\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|(19|20)\d\d[-/][01]\d"
    rf"|[01]?\d/(19|20)\d\d|(\d\d?(st|nd|rd|th|\.)?[- /]?)?{_MONTH}[- /]?(\d\d?(st|nd|rd|th)?,? )?\d{{2,4}})([ T,].*)?"
    r"|(1[89]|20)\d\d[-/ ]?Q[1-4]|Q[1-4][-/ ]?(1[89]|20)\d\d"
    r"|\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)?",
    re.IGNORECASE,
)
_ENDS_AS_ID = re.compile(r".+ (no|nr|ref|key|#)|.*nummer")
_WITH_UNIT = re.compile(r"-?[\d.,][\d.,\s']*([^\d\s.,+-]\D{0,11})")
# Among a few values, a unit stands apart or is a usual one: 4G, 2WD and 20s are names.
_USUAL_UNIT = "[kmµ]?g|[kcm]?m|m?[lL]|Kg|KG|lbs?|oz|ft|in|h|hrs?|min|yrs?|[MGT]B|°[CF]?"
_WITH_PLAIN_UNIT = re.compile(rf".*\d(\s+(?![ap]m$|[AP]M$)[^\W\d]\S*|{_USUAL_UNIT})")
_MARKED_AMOUNT = re.compile(r"\D{0,4}\d[\d\s,.']*[.,]\d+(\D{0,5}|D[-+]\d+)")
_BARE_NUMBER = re.compile(r"[-−]?[0-9]+([.,][0-9]+)?")
_UNNAMED = re.compile(r"column \d+")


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
        return ColumnKind(ReadAs.NUMBER, _unfit_numbers(name, as_numbers(cells)), decimal=decimal_of(cells))
    if cells.dtype.kind in "mM":
        return ColumnKind(ReadAs.CATEGORY, DATES)
    return _kind_of_text(name, cells)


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
    return ColumnKind(ReadAs.CATEGORY, "" if len(codes) <= max(_FEW, len(sample) / 2) else _TOO_MANY, postal=True)


def _unfit_numbers(name: str, numbers: Array) -> str:
    gaps = np.isnan(numbers)
    known = numbers[~gaps] if gaps.any() else numbers
    if not len(known):
        return EMPTY
    low, high = known.min(), known.max()
    if low == high:
        return CONSTANT
    if low < 0 or (known[:100] % 1).any():
        return ""
    if name == SAVED_INDEX:
        return ROW_NUMBER
    spread_out = known[:: max(1, len(known) // 2000)]
    distinct = np.unique(spread_out)
    if _is_named_as_id(name, len(distinct), len(spread_out)):
        return AN_ID
    if len(distinct) > 2 and _are_day_stamps(name, distinct):
        return DATES
    if len(distinct) < len(spread_out) or len(known) < _FEW or (known % 1).any():
        return ""
    # Ages or years can be all different too, but seldom count up from 0 or 1, or for long without a break.
    if high - low + 1 == len(known) and (low <= 1 or (len(known) >= 100 and not 1500 < high < 2200)):
        return ROW_NUMBER
    if low <= 1 and len(known) >= max(100, 0.9 * high) and (np.diff(known) > 0).all():  # some rows were deleted
        return ROW_NUMBER
    one_length = low >= 1e8 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return AN_ID if high > 2**53 or (one_length and high < 2 * low and (known % 10).any()) else ""


def _are_day_stamps(name: str, numbers: Array) -> bool:
    """Such as 20240131, or a spreadsheet's count of days or a computer's of seconds under a name that says so."""
    for low, high, words in ((2e4, 6e4, _DATE_WORDS), (5e8, 3e9, _CLOCK_WORDS), (5e11, 3e12, _CLOCK_WORDS)):
        if low < numbers[0] <= numbers[-1] < high:
            return bool(words.intersection(words_of(name)))
    if not 19e6 < numbers[0] <= numbers[-1] < 21e6:
        return False
    return bool((np.isin(numbers // 100 % 100, range(1, 13)) & np.isin(numbers % 100, range(1, 32))).all())


def _is_named_as_id(name: str, distinct: int, rows: int) -> bool:
    """A name is not enough: store_id may be a category of five values."""
    words = words_of(name)
    if _ID_WORDS.intersection(words[:1] + words[-1:]):
        return distinct > 50 or distinct > max(2, 0.8 * rows) or distinct > max(_FEW, 0.2 * rows)
    if is_record_number(name) and distinct > max(_FEW, 0.1 * rows):
        return True
    if _ENDS_AS_ID.fullmatch(" ".join(words)) and distinct == rows > _FEW:
        return True
    return bool(_ID_NAME.fullmatch("".join(words))) and distinct > max(2, 0.9 * rows)


def _kind_of_text(name: str, cells: pd.Series) -> ColumnKind:
    sample = sample_of(cells)
    codes, labels = as_labels(sample)
    if not labels:
        return ColumnKind(ReadAs.CATEGORY, EMPTY)
    if len(labels) == 1 and cells.notna().all() and as_labels(cells)[0].max() == 0:
        return ColumnKind(ReadAs.CATEGORY, CONSTANT)
    some = [label for label in labels[:: max(1, len(labels) // 40)] if key_of(label) not in GAP_WORDS]
    if some and sum(_DATE.fullmatch(label) is not None for label in some) >= 0.8 * len(some):
        return ColumnKind(ReadAs.CATEGORY, DATES)
    if name == SAVED_INDEX or _is_named_as_id(name, len(labels), len(codes)):
        return ColumnKind(ReadAs.CATEGORY, AN_ID)
    if is_personal_name(name) and len(labels) > 2:
        return ColumnKind(ReadAs.CATEGORY, PEOPLE)
    if gaps := _gaps_beside_two_answers(labels):
        return ColumnKind(ReadAs.CATEGORY, gaps=gaps)
    has_digits = not isinstance(cells.dtype, pd.CategoricalDtype) and any(map(str.isdigit, "".join(some)))
    if has_digits and not is_postal_code(name) and (kind := _as_numbers(cells, labels, some)):
        return kind
    if len(labels) <= max(_FEW, len(codes) / 2) and not len(labels) == len(codes) > 5:
        return ColumnKind(ReadAs.CATEGORY)
    if sum(_MARKED_AMOUNT.fullmatch(label) is not None for label in some) > len(some) / 2 and (odd := _words(some)):
        return ColumnKind(ReadAs.CATEGORY, f"numbers with marks that cannot be read, such as {examples(odd[:1])}")
    if sum(label.count(" ") for label in some) > len(some) / 2 and not is_postal_code(name):
        return ColumnKind(ReadAs.CATEGORY, FREE_TEXT)
    return ColumnKind(ReadAs.CATEGORY, AN_ID if len(labels) > 0.95 * len(codes) else _TOO_MANY)


def _gaps_beside_two_answers(labels: list[str]) -> tuple[str, ...]:
    """NA may be North America, but not beside TRUE and FALSE."""
    if len(labels) > 4:
        return ()
    gaps = tuple(label for label in labels if key_of(label) in ("na", "n/a", "n.a.", "n.a"))
    others = [label for label in labels if label not in gaps]
    in_words = any(says_yes(label) or says_no(label) for label in others if not is_number(label))
    return gaps if gaps and in_words and plain_yes(others) else ()


def _as_numbers(cells: pd.Series, labels: list[str], some: list[str]) -> ColumnKind | None:
    """Text is a measurement if it is all numbers, or many numbers and a few words, or numbers with one unit."""
    numerals = as_numerals(pd.Index(labels))
    if are_codes(numerals.texts) and not _are_padded_amounts(cells, labels, numerals):
        return None
    kind = ColumnKind(ReadAs.NUMBER, decimal=numerals.decimal or decimal_of(cells))
    if numerals.valid.mean() > 0.5 and mixes_units(numerals.texts):  # free text mentions prices too
        return ColumnKind(ReadAs.CATEGORY, _MIXED_UNITS)
    words = _words(labels)
    if numerals.valid.any() and (not words or (len(labels) - len(words) > max(10, 4 * len(words)))):
        return replace(kind, words=tuple(_words(_every_text(cells))[:4]))
    many = len(labels) > _FEW
    some = [label for label in some if not _is_bare_code(label)]
    if some and all(map(_WITH_UNIT.fullmatch, some)) and (many or _have_a_plain_unit(labels, some)):
        units = {found[1].casefold() for found in map(_WITH_UNIT.fullmatch, _every_text(cells).tolist()) if found}
        if len({unit.removesuffix("s") or unit for unit in units}) > 1:  # 1 year and 2 years have one unit
            # With many endings they are codes, such as seats 12A to 12F.
            return ColumnKind(ReadAs.CATEGORY, _MIXED_UNITS) if many and len(units) < 4 else None
        return replace(kind, loose=True, decimal=as_numerals(pd.Index(labels), loose=True).decimal or kind.decimal)
    return None


def _is_bare_code(label: str) -> bool:
    """Nobody writes a unit after -999, or after -1 for "unknown"."""
    if not _BARE_NUMBER.fullmatch(label):
        return False
    number = float(label.replace(",", ".").replace("−", "-"))
    return number < 0 or (number >= 9 and is_like_code(number))


def _are_padded_amounts(cells: pd.Series, labels: list[str], numerals: Numerals) -> bool:
    """Codes are padded with zeros, but so is every number in a fixed-width export."""
    name, width = str(cells.name), max(map(len, labels))
    if is_code(name) or width > 15:
        return False
    if is_amount(name):
        return True
    if len(labels) <= _FEW:
        return False
    if width == 3:  # an age of 045; postcodes are longer, and short codes are fewer
        return len(labels) < len(cells) / 2
    # Amounts leave room for more digits, and thin out towards the top, where codes fill their range evenly.
    numbers = numerals.values(".")[numerals.valid]
    skewed = numbers.max() > 3 * np.median(numbers) and np.diff(np.quantile(numbers, [0.1, 0.5, 0.9]), 2)[0] > 0
    return bool(skewed and matches(numerals.texts, "^0").mean() > 0.9)


def _have_a_plain_unit(labels: list[str], some: list[str]) -> bool:
    """Beside 10 mg, "none" is a dose of its own and no gap."""
    has_none = not {"none", "nil"}.isdisjoint(map(key_of, labels))
    return len(some) > 1 and not has_none and all(map(_WITH_PLAIN_UNIT.fullmatch, some))


def _every_text(cells: pd.Series) -> pd.Index:
    """A sample may miss the odd ones."""
    return pd.Index(cells.dropna().astype("str").unique())


def _words(texts: list[str] | pd.Index) -> list[str]:
    others = pd.Index(texts)[~Numerals(as_texts(pd.Index(texts))).valid]
    return [text for text in others if key_of(text) not in GAP_WORDS]
