"""A column's cells as numbers or as labels, whatever its dtype."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.numerals import BOUND_MARKS, FIRST_NUMBER, Numerals, is_number
from logreg.data.numerals import Array as Array
from logreg.data.spelling import key_of, usual_spellings

_SAMPLE = 5000

Labels = tuple[Array, list[str]]  # each cell's position among the labels (-1 for a gap), and those labels


def holds_numbers(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuf"


def as_numbers(cells: pd.Series, decimal: str | None = None, loose: bool = False, percent: bool = True) -> Array:
    """Floats, with NaN for a gap; perhaps a read-only view of the cells.

    `decimal` settles text such as 1,234. A bound such as 3+ is its number, and if `loose`, so is "36 months".
    The text 8.9% is 0.089, or without `percent`, 8.9.
    """
    if cells.dtype.kind in "iufb":
        numbers = cells.to_numpy(dtype=np.float64, na_value=np.nan)
        infinite = np.isinf(numbers)
        return np.where(infinite, np.nan, numbers) if infinite.any() else numbers
    codes, values = distinct(cells)
    numerals = as_numerals(values, loose)
    numbers = numerals.values(decimal or numerals.decimal or ".", numerals.percentages & percent)
    if values.dtype == object:  # real numbers among text owe nothing to a decimal mark
        real = np.array([isinstance(value, int | float | Decimal | np.number | np.bool_) for value in values], bool)
        numbers[real] = as_numbers(pd.Series(values[real], dtype=np.float64))
    return np.append(numbers, np.nan)[codes]


def sample_of(cells: pd.Series) -> pd.Series:
    """A few thousand of the cells that are not blank, from all over the column."""
    known = cells.dropna() if cells.hasnans else cells
    if len(known) <= _SAMPLE:
        return known
    return known.iloc[np.sort(np.random.default_rng(0).choice(len(known), _SAMPLE, replace=False))]


def as_texts(values: pd.Index | pd.Series) -> pa.Array:
    texts = pa.array(values.astype("str").array, pa.large_string())
    return pc.utf8_trim_whitespace(texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts)


def as_numerals(values: pd.Index | pd.Series, loose: bool = False) -> Numerals:
    texts = pc.utf8_rtrim(pc.utf8_ltrim(as_texts(values), BOUND_MARKS), "+*†")
    numerals = Numerals(texts)
    if not loose:
        return numerals
    return Numerals(pc.if_else(numerals.valid, texts, pc.struct_field(pc.extract_regex(texts, FIRST_NUMBER), 0)))


def label_of(value: Any) -> str:
    """How a value is written as a class or a category: 2.0 is "2"."""
    return str(int(value)) if isinstance(value, float | np.floating) and float(value).is_integer() else str(value)


def as_labels(cells: pd.Series) -> Labels:
    """Each cell's position among the sorted labels (-1 for a gap), and those labels."""
    codes, values = distinct(cells)
    texts = [label_of(value) for value in values.tolist()]
    spellings: Sequence[str | None]
    if values.dtype.kind in "iuf":
        spellings = [text if finite else None for text, finite in zip(texts, np.isfinite(values), strict=True)]
        labels = [texts[at] for at in values.argsort() if spellings[at]]
    else:
        spellings = usual_spellings(texts, np.bincount(codes + 1)[1:].tolist())
        labels = sorted(set(filter(None, spellings)), key=_sort_key)
    position: dict[str | None, int] = {label: at for at, label in enumerate(labels)}
    return np.array([*(position.get(text, -1) for text in spellings), -1], dtype=np.int32)[codes], labels


def label_counts(codes: Array, labels: Sequence[str]) -> Array:
    return np.bincount(codes + 1, minlength=len(labels) + 1)[1:]


def find_labels(wanted: Sequence[str], known: Sequence[str]) -> Array:
    """The position in `known` of each label, or -1. A number also finds its other spellings: 7 finds 007."""
    by_key = {key_of(label): at for at, label in enumerate(known)}
    found = np.array([by_key.get(key_of(label), -1) for label in wanted], dtype=np.intp)
    lost = [at for at in np.flatnonzero(found < 0).tolist() if is_number(wanted[at])]
    if lost:
        texts = pa.array([*known, *(wanted[at] for at in lost)])
        numbers = Numerals(texts).values(".")
        by_value = {number: at for at, number in enumerate(numbers[: len(known)]) if abs(number) < 2**53}
        found[lost] = [by_value.get(number, -1) for number in numbers[len(known) :]]
    return found


def by_distinct(cells: pd.Series, read: Callable[[pd.Index], Array]) -> Array:
    """A number for each cell, from reading each different one once. NaN for a blank."""
    codes, values = distinct(cells)
    return np.append(read(values) if len(values) else (), np.nan)[codes]


def distinct(cells: pd.Series) -> tuple[Array, pd.Index]:
    try:
        codes, values = pd.factorize(cells)
    except (TypeError, NotImplementedError):  # cells such as lists
        codes, values = pd.factorize(cells.astype("str"))
    if isinstance(values, pd.CategoricalIndex):
        values = values.astype(values.categories.dtype)
    return codes, values


def _sort_key(label: str) -> tuple[float, str]:
    return float(label) if label.isascii() and label.removeprefix("-").isdigit() else np.inf, key_of(label)
