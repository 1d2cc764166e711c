"""How one column of the file is read for the model. Each is fitted on training rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from logreg.data.values import Array, as_labels, as_numbers
from logreg.errors import InputError

LARGEST = 1e50  # beyond this, scores and losses could overflow


@dataclass(frozen=True)
class NumberColumn:
    name: str
    typical: float  # the median, which fills gaps
    centre: float  # 0 and 1 with scaling off
    spread: float
    two_valued: bool  # its powers would only repeat it

    def read(self, cells: pd.Series) -> Array:
        """Numbers in the file's units, with gaps filled."""
        numbers = as_numbers(cells)
        return np.where(np.isnan(numbers), self.typical, numbers)


@dataclass(frozen=True)
class CategoryColumn:
    name: str
    typical: int  # the position of the commonest level, which stands in for gaps and unseen values
    levels: tuple[str, ...]  # sorted; the first is the reference

    def read(self, cells: pd.Series) -> Array:
        """Positions in `levels`, with gaps filled."""
        codes, labels = as_labels(cells)
        known = {level: position for position, level in enumerate(self.levels)}
        return np.array([*(known.get(label, self.typical) for label in labels), self.typical])[codes]


Column = NumberColumn | CategoryColumn


def fit_number_column(name: str, cells: pd.Series, standardize: bool) -> NumberColumn:
    numbers = as_numbers(cells)
    known = numbers[~np.isnan(numbers)]
    if not len(known):
        known = np.zeros(1)
    low, high = known.min(), known.max()
    if max(-low, high) > LARGEST:
        raise InputError(f"{name} holds numbers beyond {LARGEST:g}. Use larger units, or leave it out.")
    centre, spread = (known.mean(), known.std()) if low < high else (low, 1.0)
    two_valued = bool(((known == low) | (known == high)).all()) and len(known) == len(numbers)
    scaling = (float(centre), float(spread) or 1.0) if standardize else (0.0, 1.0)
    return NumberColumn(name, float(np.median(known)), *scaling, two_valued)


def fit_category_column(name: str, cells: pd.Series) -> CategoryColumn:
    codes, labels = as_labels(cells)
    return CategoryColumn(name, int(np.bincount(codes[codes >= 0], minlength=1).argmax()), tuple(labels) or ("",))
