"""How one column of the file is read for the model. Each is fitted on training rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from logreg.data.kinds import ColumnKind
from logreg.data.numerals import Array
from logreg.data.origin import as_written, origin_of
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.values import Labels, as_labels, as_numbers, find_labels, holds_numbers, label_counts
from logreg.errors import InputError

LARGEST = 1e50  # beyond this, scores and losses could overflow
MOST_LEVELS = 50
BLANK, OTHER = "(blank)", "(other)"
_FEWEST_ROWS_OF_A_LEVEL = 5  # once a column is pooled


@dataclass(frozen=True)
class NumberColumn:
    name: str
    typical: float  # the median, which fills gaps
    centre: float  # 0 and 1 with scaling off
    spread: float
    two_valued: bool  # its powers would only repeat it
    decimal: str | None = None  # the training file's mark, which settles text such as 1,234
    loose: bool = False  # "36 months" is 36

    def restored(self, cells: pd.Series, written: pd.DataFrame | None) -> pd.Series:
        """As they were written, if their file's decimal mark was a guess and the training file had the other."""
        origin = origin_of(cells)
        misread = origin.guessed and self.decimal not in (None, origin.decimal)
        return as_written(cells, written, needed=True) if misread else cells

    def read(self, cells: pd.Series) -> Array:
        """Numbers in the file's units, with gaps filled."""
        return self.fill(self._numbers(cells))

    def fill(self, numbers: Array) -> Array:
        return np.where(np.isnan(numbers), self.typical, numbers)

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        """Masks of the cells that `read` fills in, by cause."""
        filled = np.isnan(self._numbers(cells))
        words = np.zeros(len(cells), dtype=bool)
        if filled.any() and not holds_numbers(cells):
            codes, labels = as_labels(cells[filled])
            words[filled] = np.array([*(key_of(label) not in GAP_WORDS for label in labels), False])[codes]
        return {"gap": filled & ~words, "not a number": words}

    def _numbers(self, cells: pd.Series) -> Array:
        return as_numbers(cells, self.decimal, self.loose)


@dataclass(frozen=True)
class CategoryColumn:
    name: str
    typical: int  # the position of the commonest level, which stands in for gaps and unseen values
    levels: tuple[str, ...]  # sorted; the first is the reference
    pooled: bool = False  # the last level stands for all rare and unseen values

    def restored(self, cells: pd.Series, written: pd.DataFrame | None) -> pd.Series:
        """As they were written, since a word that is a gap among numbers may be one of the levels."""
        words = origin_of(cells).gap_words
        return as_written(cells, written, needed=bool(words and (find_labels(words, self.levels) >= 0).any()))

    def read(self, cells: pd.Series) -> Array:
        """Positions in `levels`, with gaps filled."""
        return self.fill(as_labels(cells))

    def fill(self, labelled: Labels) -> Array:
        codes, labels = labelled
        found = find_labels(labels, self.levels)
        unseen = len(self.levels) - 1 if self.pooled else self.typical
        return np.append(np.where(found < 0, unseen, found), self.typical)[codes]

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        codes, labels = as_labels(cells)
        unseen = np.append(find_labels(labels, self.levels) < 0, False)[codes]
        gaps = (codes < 0) & (self.levels[0] != BLANK)
        return {"gap": gaps, "rare or new value" if self.pooled else "new value": unseen}


Column = NumberColumn | CategoryColumn


def fit_number_column(name: str, numbers: Array, kind: ColumnKind, standardize: bool) -> NumberColumn:
    gaps = np.isnan(numbers)
    known = np.zeros(1) if gaps.all() else numbers[~gaps] if gaps.any() else numbers
    low, high = known.min(), known.max()
    if max(-low, high) > LARGEST:
        raise InputError(f"{name} holds numbers beyond {LARGEST:g}. Use larger units, or leave it out.")
    centre, spread = (known.mean(), known.std()) if low < high else (low, 1.0)
    two_valued = bool(((known == low) | (known == high)).all()) and len(known) == len(numbers)
    scaling = (float(centre), float(spread) or 1.0) if standardize else (0.0, 1.0)
    return NumberColumn(name, float(np.median(known)), *scaling, two_valued, kind.decimal, kind.loose)


def fit_category_column(name: str, labelled: Labels) -> CategoryColumn:
    codes, labels = labelled
    counts = label_counts(codes, labels)
    seen = np.flatnonzero(counts)
    if len(seen) > MOST_LEVELS or len(seen) > max(5, counts.sum() / 2):
        commonest = np.argsort(-counts, kind="stable")[: MOST_LEVELS - 1]
        kept = sorted(at for at in commonest if counts[at] >= _FEWEST_ROWS_OF_A_LEVEL and key_of(labels[at]) != OTHER)
        sizes = np.append(counts[kept], counts.sum() - counts[kept].sum())
        return CategoryColumn(name, int(sizes.argmax()), (*(labels[at] for at in kept), OTHER), pooled=True)
    levels = tuple(labels[at] for at in seen)
    if len(labels) < 2 and (codes < 0).any() and BLANK not in levels:  # a column of ticks: a blank means no
        return CategoryColumn(name, 0, (BLANK, *levels))
    return CategoryColumn(name, int(counts[seen].argmax()), levels) if levels else CategoryColumn(name, 0, (BLANK,))
