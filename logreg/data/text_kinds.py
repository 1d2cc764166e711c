"""What a column of text holds: categories, numbers with marks or units, dates, IDs or free text."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from logreg.data.column_kind import (
    AN_ID,
    CONSTANT,
    DATES,
    EMPTY,
    FEW_VALUES,
    FREE_TEXT,
    MIXED_UNITS,
    PEOPLE,
    TOO_MANY,
    ColumnKind,
)
from logreg.data.identifiers import is_named_as_id
from logreg.data.name_hints import is_amount, is_code, is_personal_name, is_postal_code
from logreg.data.numerals import Numerals, are_codes, is_number, matches, mixes_units
from logreg.data.odd_values import is_like_code
from logreg.data.origin import decimal_of
from logreg.data.read_as import ReadAs
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.table import SAVED_INDEX
from logreg.data.target_words import plain_yes, says_no, says_yes
from logreg.data.values import as_labels, as_numerals, as_texts, sample_of
from logreg.phrases import examples

_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    r"(\w{3,9},? )?(\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|(19|20)\d\d[-/][01]\d"
    rf"|[01]?\d/(19|20)\d\d|(\d\d?(st|nd|rd|th|\.)?[- /]?)?{_MONTH}[- /]?(\d\d?(st|nd|rd|th)?,? )?\d{{2,4}})([ T,].*)?"
    r"|(1[89]|20)\d\d[-/ ]?Q[1-4]|Q[1-4][-/ ]?(1[89]|20)\d\d"
    r"|\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)?",
    re.IGNORECASE,
)
_WITH_UNIT = re.compile(r"-?[\d.,][\d.,\s']*([^\d\s.,+-]\D{0,11})")
# Among a few values, a unit stands apart or is a usual one: 4G, 2WD and 20s are names.
_USUAL_UNIT = "[kmµ]?g|[kcm]?m|m?[lL]|Kg|KG|lbs?|oz|ft|in|h|hrs?|min|yrs?|[MGT]B|°[CF]?"
_WITH_PLAIN_UNIT = re.compile(rf".*\d(\s+(?![ap]m$|[AP]M$)[^\W\d]\S*|{_USUAL_UNIT})")
_MARKED_AMOUNT = re.compile(r"\D{0,4}\d[\d\s,.']*[.,]\d+(\D{0,5}|D[-+]\d+)")
_BARE_NUMBER = re.compile(r"[-−]?[0-9]+([.,][0-9]+)?")


def kind_of_text(name: str, cells: pd.Series) -> ColumnKind:
    sample = sample_of(cells)
    codes, labels = as_labels(sample)
    if not labels:
        return ColumnKind(ReadAs.CATEGORY, EMPTY)
    if len(labels) == 1 and cells.notna().all() and as_labels(cells)[0].max() == 0:
        return ColumnKind(ReadAs.CATEGORY, CONSTANT)
    some = [label for label in labels[:: max(1, len(labels) // 40)] if key_of(label) not in GAP_WORDS]
    if some and sum(_DATE.fullmatch(label) is not None for label in some) >= 0.8 * len(some):
        return ColumnKind(ReadAs.CATEGORY, DATES)
    if name == SAVED_INDEX or is_named_as_id(name, len(labels), len(codes)):
        return ColumnKind(ReadAs.CATEGORY, AN_ID)
    if is_personal_name(name) and len(labels) > 2:
        return ColumnKind(ReadAs.CATEGORY, PEOPLE)
    if gaps := _gaps_beside_two_answers(labels):
        return ColumnKind(ReadAs.CATEGORY, gaps=gaps)
    has_digits = not isinstance(cells.dtype, pd.CategoricalDtype) and any(map(str.isdigit, "".join(some)))
    if has_digits and not is_postal_code(name) and (kind := _as_numbers(cells, labels, some)):
        return kind
    if len(labels) <= max(FEW_VALUES, len(codes) / 2) and not len(labels) == len(codes) > 5:
        return ColumnKind(ReadAs.CATEGORY)
    if sum(_MARKED_AMOUNT.fullmatch(label) is not None for label in some) > len(some) / 2 and (odd := _words(some)):
        return ColumnKind(ReadAs.CATEGORY, f"numbers with marks that cannot be read, such as {examples(odd[:1])}")
    if sum(label.count(" ") for label in some) > len(some) / 2 and not is_postal_code(name):
        return ColumnKind(ReadAs.CATEGORY, FREE_TEXT)
    return ColumnKind(ReadAs.CATEGORY, AN_ID if len(labels) > 0.95 * len(codes) else TOO_MANY)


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
        return ColumnKind(ReadAs.CATEGORY, MIXED_UNITS)
    words = _words(labels)
    if numerals.valid.any() and (not words or (len(labels) - len(words) > max(10, 4 * len(words)))):
        return replace(kind, words=tuple(_words(_every_text(cells))[:4]))
    many = len(labels) > FEW_VALUES
    some = [label for label in some if not _is_bare_code(label)]
    if some and all(map(_WITH_UNIT.fullmatch, some)) and (many or _have_a_plain_unit(labels, some)):
        units = {found[1].casefold() for found in map(_WITH_UNIT.fullmatch, _every_text(cells).tolist()) if found}
        if len({unit.removesuffix("s") or unit for unit in units}) > 1:  # 1 year and 2 years have one unit
            # With many endings they are codes, such as seats 12A to 12F.
            return ColumnKind(ReadAs.CATEGORY, MIXED_UNITS) if many and len(units) < 4 else None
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
    if len(labels) <= FEW_VALUES:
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
