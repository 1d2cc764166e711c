"""Making gaps of chosen values, and when gaps are common enough to learn from."""

from collections.abc import Sequence

import numpy as np

from logreg.data.numerals import Array
from logreg.data.values import Labels, find_labels

_COMMON = 0.05  # of the training rows
_FEWEST_OF_A_CLASS = 5  # among the gaps; with fewer, their weight would be luck, or infinite


def without_numbers(numbers: Array, gaps: Sequence[float]) -> Array:
    return np.where(np.isin(numbers, gaps), np.nan, numbers) if gaps else numbers


def without_labels(labelled: Labels, gaps: Sequence[str]) -> Labels:
    if not gaps:
        return labelled
    codes, labels = labelled
    kept = find_labels(labels, gaps) < 0
    positions = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
    return positions[codes], [label for label, keep in zip(labels, kept, strict=True) if keep]


def are_common(gaps: Array, answers: Array | None) -> bool:
    """For a mask of the gaps in the training rows. Without `answers`, nothing is learnt from them."""
    count = np.count_nonzero(gaps)
    if answers is None or count / len(gaps) < _COMMON or count == len(gaps):
        return False
    yes = np.count_nonzero(answers[gaps])
    return bool(min(yes, count - yes) >= _FEWEST_OF_A_CLASS)
