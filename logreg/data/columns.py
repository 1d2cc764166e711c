"""How one column of the file is read for the model. Each is fitted on training rows alone.

Every column has a `name`, a `kind`, a `typical` value and its `term_names`. `read` gives one value for each row, and
`text_of` puts a value in the user's own words. measure_columns.py and token_columns.py have the further kinds.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from logreg.data.column_kind import ColumnKind
from logreg.data.gaps import are_common, without_labels, without_numbers
from logreg.data.numerals import Array, is_number
from logreg.data.odd_values import are_fills, with_hundredths
from logreg.data.origin import as_written, holds_percentages, in_percent_points, origin_of
from logreg.data.read_as import ReadAs
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.token_columns import TokenColumn
from logreg.data.values import Labels, as_labels, as_numbers, find_labels, holds_numbers, label_counts
from logreg.errors import InputError
from logreg.numerics.round_numbers import nearest_round
from logreg.phrases import brief

LARGEST = 1e50  # beyond this, scores and losses could overflow
MOST_LEVELS = 50
BLANK, OTHER, MISSING = "(blank)", "(other)", "(missing)"
_GAP_WORDS = GAP_WORDS | {MISSING}
_FEWEST_ROWS_OF_A_LEVEL = 5  # once a column is pooled


@dataclass(frozen=True)
class NumberColumn:
    name: str
    typical: float = 0.0  # the median, which fills gaps
    centre: float = 0.0  # 0 and 1 with scaling off
    spread: float = 1.0
    two_valued: bool = False  # its powers would only repeat it
    decimal: str | None = None  # the training file's mark, which settles text such as 1,234
    loose: bool = False  # "36 months" is 36
    gaps: tuple[float, ...] = ()  # values that mean "missing", such as -999
    missing_term: bool = False  # a gap also sets a term of its own
    seen: tuple[float, float] | None = None  # the least and the most in the training rows
    percent_points: bool = False  # 8.9% is 8.9, as it was for a version 1 model

    kind: ClassVar[ReadAs] = ReadAs.NUMBER
    unread: ClassVar[str] = "not a number"  # the fault of a cell that holds something else

    @property
    def term_name(self) -> str:
        """What its weight multiplies."""
        return self.name

    @property
    def term_names(self) -> list[str]:
        return [self.term_name, *[f"{self.name}={MISSING}"] * self.missing_term]

    @property
    def definition(self) -> str:
        """What an equation must add about `term_name`, if anything."""
        return ""

    def text_of(self, value: Any) -> str:
        return MISSING if np.isnan(value) else f"{value:,.8g}"

    def round_step(self, rough: float) -> float:
        return nearest_round(rough)

    def ticks(self, low: float, high: float) -> list[tuple[float, str]]:
        """Values to mark on an axis, with their labels. None where an axis's own numbers will do."""
        return []

    def to_linear(self, values: Any) -> Array:
        """Values on the scale on which the model is a polynomial in them."""
        return values

    def from_linear(self, linear: Any) -> Array:
        return linear

    def restored(self, cells: pd.Series, written: pd.DataFrame | None) -> pd.Series:
        """As they were written, if their file's decimal mark was a guess and the training file had the other."""
        origin = origin_of(cells)
        misread = origin.guessed and self.decimal not in (None, origin.decimal)
        return as_written(cells, written, needed=True) if misread else cells

    def read(self, cells: pd.Series) -> Array:
        """Numbers in the file's units. Gaps are filled, but stay NaN where they have a term of their own."""
        return self.fill(self._numbers(cells))

    def fill(self, numbers: Array) -> Array:
        return numbers if self.missing_term else self.filled(numbers)

    def filled(self, numbers: Array) -> Array:
        gaps = np.isnan(numbers)
        return np.where(gaps, self.typical, numbers) if gaps.any() else numbers  # spares a copy

    def far_outside(self, cells: pd.Series) -> Array:
        """A mask of those beyond the training range by more than its width, or in far too small a unit."""
        if self.seen is None:
            return np.zeros(len(cells), dtype=bool)
        return self._is_far(self._numbers(cells), *self.seen)

    def _is_far(self, numbers: Array, low: float, high: float) -> Array:
        width = high - low
        floor = max(low - width, low / 10) if low > width / 20 else low - width
        return (numbers < floor) | (numbers > high + width)

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        """Masks of the cells that `read` fills in, by cause."""
        filled = np.isnan(self._numbers(cells))
        words = np.zeros(len(cells), dtype=bool)
        if filled.any() and not holds_numbers(cells):
            unread = np.isnan(self._as_written(cells)) if self.gaps else filled
            codes, labels = as_labels(cells[unread])
            words[unread] = np.array([*(key_of(label) not in _GAP_WORDS for label in labels), False])[codes]
        return {"gap": filled & ~words, self.unread: words}

    def _even_ticks(self, low: float, high: float) -> list[tuple[float, str]]:
        step = self.round_step((high - low) / 4 or 1)
        values = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step
        return [(value, self.text_of(value)) for value in values.tolist()]

    def _numbers(self, cells: pd.Series) -> Array:
        gaps = with_hundredths(self.gaps) if self.gaps and holds_percentages(cells, self.loose) else self.gaps
        numbers = without_numbers(self._as_written(cells), gaps)
        # Each tool writes a fill value with its own digits, and training may have met none.
        if self.seen and (fills := are_fills(numbers, max(map(abs, self.seen)))).any():
            return np.where(fills, np.nan, numbers)
        return numbers

    def _as_written(self, cells: pd.Series) -> Array:
        cells = in_percent_points(cells) if self.percent_points else cells
        return as_numbers(cells, self.decimal, self.loose, percent=not self.percent_points)


@dataclass(frozen=True)
class CategoryColumn:
    name: str
    typical: int  # the position of the commonest level, which stands in for gaps and unseen values
    levels: tuple[str, ...]  # sorted; the first is the reference
    pooled: bool = False  # the last level stands for all rare and unseen values
    gaps: tuple[str, ...] = ()  # values that mean "missing"
    missing_term: bool = False  # gaps are the level MISSING, instead of the typical one
    percent_points: bool = False  # 5% finds the level 5, as it did for a version 1 model

    kind: ClassVar[ReadAs] = ReadAs.CATEGORY

    @property
    def term_names(self) -> list[str]:
        return [f"{self.name}={level}" for level in self.levels[1:]]

    def text_of(self, value: Any) -> str:
        return self.levels[int(value)]

    def restored(self, cells: pd.Series, written: pd.DataFrame | None) -> pd.Series:
        """As they were written, since a word that is a gap among numbers may be one of the levels."""
        words = origin_of(cells).gap_words
        others = [word for word in words if find_labels([word], self.levels)[0] < 0]  # these stay gaps, as in training
        restored = as_written(cells, written, needed=len(others) < len(words))
        if not others or restored is cells:
            return restored
        return restored.mask(restored.astype("str").str.strip().isin(others))

    def read(self, cells: pd.Series) -> Array:
        """Positions in `levels`, with gaps filled."""
        return self.fill(self._labels(cells))

    def fill(self, labelled: Labels) -> Array:
        codes, labels = labelled
        found = self._positions(labels)
        unseen = len(self.levels) - 1 if self.pooled else self.typical
        gap = self.levels.index(MISSING) if self.missing_term else self.typical
        return np.append(np.where(found < 0, unseen, found), gap)[codes]

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        codes, labels = self._labels(cells)
        unseen = np.append(self._positions(labels) < 0, False)[codes]
        gaps = (codes < 0) & (self.levels[0] != BLANK)
        return {"gap": gaps, "rare or new value" if self.pooled else "new value": unseen}

    def _labels(self, cells: pd.Series) -> Labels:
        return without_labels(as_labels(in_percent_points(cells) if self.percent_points else cells), self.gaps)

    def _positions(self, labels: list[str]) -> Array:
        if not self.percent_points:
            return find_labels(labels, self.levels)
        exact = pd.Index(self.levels).get_indexer(labels)
        return np.where(exact >= 0, exact, find_labels(_without_percent(labels), _without_percent(self.levels)))


def _without_percent(labels: Iterable[str]) -> list[str]:
    return [label.replace("%", "").strip() if "%" in label and is_number(label) else label for label in labels]


Column = NumberColumn | CategoryColumn | TokenColumn
Measure = TypeVar("Measure", bound=NumberColumn)


def typical_text(column: Column) -> str:
    return brief(column.typical) if column.kind.is_amount else column.text_of(column.typical)


def fit_number_column(unfitted: Measure, numbers: Array, answers: Array | None, standardize: bool) -> Measure:
    """`unfitted` says how cells are read. This adds what their numbers show."""
    gaps = np.isnan(numbers)
    known = np.zeros(1) if gaps.all() else numbers[~gaps] if gaps.any() else numbers
    low, high = known.min(), known.max()
    if max(-low, high) > LARGEST:
        raise InputError(f"{unfitted.name} holds numbers beyond {LARGEST:g}. Use larger units, or leave it out.")
    linear = unfitted.to_linear(known)
    centre, spread = (linear.mean(), linear.std()) if low < high else (linear[0], 1.0)
    return replace(
        unfitted,
        typical=float(np.median(known)),
        centre=float(centre) if standardize else 0.0,
        spread=(float(spread) or 1.0) if standardize else 1.0,
        two_valued=bool(((known == low) | (known == high)).all()) and len(known) == len(numbers),
        missing_term=are_common(gaps, answers),
        seen=None if gaps.all() else (float(low), float(high)),
    )


def fit_category_column(name: str, labelled: Labels, kind: ColumnKind, answers: Array | None) -> CategoryColumn:
    column = replace(_with_levels(name, labelled), gaps=kind.gaps)
    is_ticks = column.levels[0] == BLANK and BLANK not in labelled[1]
    if is_ticks or not are_common(labelled[0] < 0, answers):
        return column
    known, pool = column.levels[: len(column.levels) - column.pooled], (OTHER,) * column.pooled
    if not known:  # as with an ID, which the model ignores
        return column
    levels = (*dict.fromkeys((*known, MISSING)), *pool)
    return replace(column, levels=levels, typical=levels.index(column.levels[column.typical]), missing_term=True)


def _with_levels(name: str, labelled: Labels) -> CategoryColumn:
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
