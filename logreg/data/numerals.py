"""Numbers as people write them: 1.234,50 €, (12.5), 8.9%. The patterns suit both Python and Arrow."""

import re
import unicodedata
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logreg.cache import cached_property

Array = NDArray[Any]

_SPACES = " \u00a0\u202f\u2009"
_WIDE_DIGIT = "[０-９]"
_GROUPING = _SPACES + "'’"
_MINUS = "−–—‐‑－-"
_SYMBOLS = "$€£¥₹₩₽₺₪₫฿₱₦￥円元%"
_CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SGD|HKD|MXN|ZAR|SEK|NOK|DKK|PLN|CZK|HUF|RUB|BRL|zł|Kč|Ft|Rp|lei|грн"
UNIT = rf"(?:(?:US|NZ|HK|MX|R|A|C|S)\$|(?:Rs|kr|Fr|руб)\.?|[{_SYMBOLS}]|{_CODES})"
_AROUND = f"()+{_SPACES}{_MINUS}{_SYMBOLS}"


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{_GROUPING}][0-9]{{3}})+"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if thousands == "," else ""
    digits = rf"(?:(?:[0-9]+|{grouped}{lakhs})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    space, sign = f"[{_SPACES}]*", f"'?[+{_MINUS}]"  # exports put ' before a sign, lest it start a formula
    before, after = f"(?:{UNIT}{space})?", f"(?:{space}{UNIT})?"
    signed = f"(?:{sign}{space}{before}|{before}{sign}?){digits}{after}"
    nil = f"{UNIT}{space}-|-{space}{UNIT}"  # an accountant's zero
    return rf"^(?:{signed}|{nil}|{before}\({space}{before}{digits}{after}{space}\){after}|{before}{digits}-{after})$"


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_NUMBER = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}")
_FRACTION = "^-?0?[.,]0*[1-9]"
BOUND_MARKS = "<>≤≥=~≈ "
FIRST_NUMBER = rf"(?P<number>[{_MINUS}]?[.,]?[0-9]+(?:[.,][0-9]+|[{_GROUPING}][0-9]{{3}}\b)*(?: ?%)?)"


def is_number(text: str) -> bool:
    if not text.isascii() and re.search(_WIDE_DIGIT, text):
        text = unicodedata.normalize("NFKC", text)
    return len(text) < 400 and _NUMBER.match(text) is not None


def matches(texts: pa.Array, pattern: str) -> Array:
    return pc.match_substring_regex(texts, pattern).fill_null(False).to_numpy(zero_copy_only=False)


def are_codes(texts: pa.Array) -> bool:
    """Whether these are digits that a float would spoil: 00123, or more of them than it holds."""
    return bool(
        matches(texts, r"^(?:0[0-9]{2,}|[0-9]{16,})$").any() and not matches(texts, "[0-9][.,eE]|^-[0-9]").any()
    )


def mixes_units(texts: pa.Array) -> bool:
    """Dollars beside euros are not on one scale, and nor is 45% beside 0.45."""
    marked = texts.filter(matches(texts, f"[0-9] ?{UNIT}$|^-?{UNIT} ?[0-9]"))
    if not len(marked):
        return False
    bare = texts.filter(matches(texts, "^-?[0-9.,]+$"))
    if len(bare) and matches(marked, "%").any() and matches(bare, _FRACTION).mean() > 0.5:
        return True
    signs = pc.unique(pc.utf8_trim(marked, f"0123456789.,()+{_GROUPING}{_MINUS}"))
    return len(pc.unique(pc.struct_field(pc.extract_regex(signs, f"(?P<unit>{UNIT})"), 0))) > 1


class Numerals:
    """Trimmed texts, some of which are numbers."""

    def __init__(self, texts: pa.Array) -> None:
        if not pc.all(pc.string_is_ascii(texts)).as_py():
            texts = pc.if_else(matches(texts, _WIDE_DIGIT), pc.utf8_normalize(texts, "NFKC"), texts)
        self.texts = texts
        self._with_point, self._with_comma = matches(texts, _WITH_POINT), matches(texts, _WITH_COMMA)
        self.valid = self._with_point | self._with_comma

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, if some number can be read in only one way."""
        points, commas = self._with_point.sum(), self._with_comma.sum()
        return None if points == commas else "." if points > commas else ","

    @cached_property
    def doubtful(self) -> Array:
        """A mask of those such as 1,234, whose value depends on the decimal mark."""
        return self._with_point & self._with_comma & matches(self.texts, "[.,]")

    @cached_property
    def mixes_marks(self) -> bool:
        """Whether 7,136 stands beside 4.677, and no number such as 1.234,5 shows that the two marks differ."""
        doubtful = self.texts.filter(self.doubtful)
        if not (matches(doubtful, ",").any() and matches(doubtful, r"\.").any()):
            return False
        return not (self.valid & matches(self.texts, r"[0-9](?:\.[0-9]+,|,[0-9]+\.)[0-9]")).any()

    @cached_property
    def shows_fractions(self) -> bool:
        """Whether some number, such as 4.76, can only be a fraction."""
        return bool((self.valid & ~self.doubtful & matches(self.texts, "^[^.,]*[.,][0-9][^.,]*$")).any())

    @cached_property
    def with_percent_sign(self) -> Array:
        return self.valid & pc.match_substring(self.texts, "%").fill_null(False).to_numpy(zero_copy_only=False)

    @cached_property
    def percentages(self) -> Array:
        """A mask of those that count in hundredths, if these texts are one column.

        A sign that was forgotten, or added only once, does not put a number a hundred times off its neighbours.
        """
        signed = self.with_percent_sign
        if not signed.any():
            return signed
        bare = self.texts.filter(self.valid & ~signed & matches(self.texts, "[1-9]"))
        if not len(bare) or matches(bare, _FRACTION).mean() > 0.5:
            return signed
        measured = np.count_nonzero(~matches(bare, "^(?:-9+|999+)$"))  # a code for "missing" has no sign to forget
        return self.valid if signed.sum() >= measured else np.zeros_like(signed)

    def values(self, decimal: str, hundredths: Array | None = None) -> Array:
        """Floats, with NaN for what is not a finite number. `decimal` settles the doubtful ones.

        8.9% is 0.089, as a workbook stores it. The mask `hundredths` takes the place of the signs.
        """
        hundredths = self.with_percent_sign if hundredths is None else hundredths
        by_comma = self._with_comma if decimal == "," else self._with_comma & ~self._with_point
        if self.mixes_marks:  # both are decimal marks, or beside the likes of 750 both mark thousands
            large = not self.shows_fractions and matches(self.texts, r"^\D*[1-9]\d\d+\D*$|[.,]\d{3}[.,]").any()
            by_comma = np.where(self.doubtful, matches(self.texts, ",") != large, by_comma)
        numbers = np.full(len(self.texts), np.nan)
        for chosen, thousands in ((self.valid & ~by_comma, ","), (by_comma, ".")):
            if chosen.any():
                numbers[chosen] = _convert(self.texts.filter(chosen), thousands, hundredths[chosen])
        numbers[np.isinf(numbers)] = np.nan
        return numbers


def _convert(texts: pa.Array, thousands: str, hundredths: Array) -> Array:
    digits = pc.utf8_trim(texts, _AROUND)
    if matches(digits, "[^-+0-9.,eE]|^$").any():
        digits = pc.utf8_trim(pc.replace_substring_regex(digits, f"{UNIT}|[{_GROUPING}]", ""), _AROUND)
        digits = pc.replace_substring(pc.if_else(pc.equal(digits, ""), "0", digits), "−", "-")
    digits = pc.replace_substring(pc.replace_substring(digits, thousands, ""), ",", ".")
    sizes = digits.cast(pa.float64()).to_numpy()
    if hundredths.any():  # an exponent gives the very float of 0.089, which 8.9 / 100 is not
        shifted = pc.replace_substring_regex(digits, "^([^eE]+)$", r"\1e-2").cast(pa.float64()).to_numpy()
        sizes = np.where(hundredths, np.where(matches(digits, "[eE]"), sizes / 100, shifted), sizes)
    return np.where(matches(texts, f"^[^0-9]*[({_MINUS}]|-[^0-9]*$"), -sizes, sizes)
