"""Seeded choices of rows that keep the balance of the classes."""

import numpy as np

from logreg.data.numerals import Array

_DRAWN = 1500
_FEWEST_DRAWN_OF_A_CLASS = 60


def split_rows(answers: Array, test_share: float, seed: int) -> tuple[Array, Array]:
    """Training and test positions, in file order. A class of two or more rows reaches both sides."""
    random = np.random.default_rng(seed)
    is_test = np.zeros(len(answers), dtype=bool)
    if test_share:
        for answer in (0, 1):
            members = np.flatnonzero(answers == answer)
            count = min(max(1, round(len(members) * test_share)), len(members) - 1)
            is_test[random.choice(members, count, replace=False, shuffle=False)] = True
    return np.flatnonzero((answers >= 0) & ~is_test), np.flatnonzero(is_test)


def rows_to_draw(labels: Array) -> Array:
    """A mask of the rows that pictures show: all of a small table, else a sample in which a rare class still shows."""
    random = np.random.default_rng(0)
    drawn = np.zeros(len(labels), dtype=bool)
    for label in (0, 1):
        members = np.flatnonzero(labels == label)
        count = max(round(len(members) * _DRAWN / len(labels)), _FEWEST_DRAWN_OF_A_CLASS)
        drawn[random.choice(members, min(count, len(members)), replace=False, shuffle=False)] = True
    return drawn


def sample_by_class(answers: Array, most: int) -> Array:
    """The positions of up to `most` rows of each class."""
    random = np.random.default_rng(0)
    classes = (np.flatnonzero(answers == answer) for answer in (0, 1))
    return np.concatenate([rows if len(rows) <= most else random.choice(rows, most, replace=False) for rows in classes])
