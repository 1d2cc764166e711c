"""Columns that name rows and measure nothing: IDs, row numbers, and dates that are written as numbers."""

import re

import numpy as np

from logreg.data.column_kind import (
    AN_ID,
    CONSTANT,
    DATES,
    EMPTY,
    FEW_VALUES,
    ROW_NUMBER,
)
from logreg.data.name_hints import is_record_number
from logreg.data.numerals import Array
from logreg.data.spelling import words_of
from logreg.data.table import SAVED_INDEX

_ID_WORDS = {"id", "uuid", "guid", "identifier", "ssn", "mrn"}
_DATE_WORDS = {"date", "datum", "fecha", "dob", "timestamp", "epoch", "joined", "created", "updated", "born"}
_CLOCK_WORDS = _DATE_WORDS | {"ts", "time", "datetime", "unix", "unixtime", "utc"}  # for seconds since 1970
_ID_NAME = re.compile(
    r"(customer|client|user|patient|passenger|employee|student|member|person|subject|participant|respondent|account"
    r"|order|loan|policy|invoice|ticket|record|case|sample|serial|transaction|phone|row|obs|sl|sr|s)"
    r"(id|no|nr|num|number|code|codenumber|key|name|names|#)|index|idx|row|obs|no|nr|key|#|unnamed0|level0"
)
_ENDS_AS_ID = re.compile(r".+ (no|nr|ref|key|#)|.*nummer")


def unfit_numbers(name: str, numbers: Array) -> str:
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
    if is_named_as_id(name, len(distinct), len(spread_out)):
        return AN_ID
    if len(distinct) > 2 and _are_day_stamps(name, distinct):
        return DATES
    if len(distinct) < len(spread_out) or len(known) < FEW_VALUES or (known % 1).any():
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


def is_named_as_id(name: str, distinct: int, rows: int) -> bool:
    """A name is not enough: store_id may be a category of five values."""
    words = words_of(name)
    if _ID_WORDS.intersection(words[:1] + words[-1:]):
        return distinct > 50 or distinct > max(2, 0.8 * rows) or distinct > max(FEW_VALUES, 0.2 * rows)
    if is_record_number(name) and distinct > max(FEW_VALUES, 0.1 * rows):
        return True
    if _ENDS_AS_ID.fullmatch(" ".join(words)) and distinct == rows > FEW_VALUES:
        return True
    return bool(_ID_NAME.fullmatch("".join(words))) and distinct > max(2, 0.9 * rows)
