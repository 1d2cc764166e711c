"""Seeded choices of rows that keep the balance of the classes."""

import numpy as np

from logreg.data.numerals import Array

_ATTEMPTS = 20
_DRAWN = 1500
_FEWEST_DRAWN_OF_A_CLASS = 60


def split_at_random(answers: Array, test_share: float, seed: int) -> Array:
    """A mask of the test cases. A class of two or more reaches both sides."""
    random = np.random.default_rng(seed)
    is_test = np.zeros(len(answers), dtype=bool)
    if test_share:
        for answer in (0, 1):
            members = np.flatnonzero(answers == answer)
            count = min(max(1, round(len(members) * test_share)), len(members) - 1)
            is_test[random.choice(members, count, replace=False, shuffle=False)] = True
    return is_test


def split_by_groups(answers: Array, groups: Array, test_share: float, seed: int) -> Array:
    """A mask of whole groups. Those of only yes, of both and of only no each give their share."""
    random = np.random.default_rng(seed)
    sizes, yes = np.bincount(groups), np.bincount(groups, answers)
    strata = [np.flatnonzero((sizes > 0) & each) for each in (yes == sizes, (yes > 0) & (yes < sizes), yes == 0)]
    for attempt in range(_ATTEMPTS):
        chosen, owed = np.zeros(len(sizes), dtype=bool), 0.0
        for members in map(random.permutation, strata):
            taken = np.r_[0, sizes[members].cumsum()]
            owed += test_share * taken[-1]
            count = int(np.abs(taken - owed).argmin())
            if attempt and len(members) > 1:  # a rare class was rounded away
                count = min(max(1, count), len(members) - 1)
            chosen[members[:count]] = True
            owed -= taken[count]
        if has_both_classes(answers, chosen[groups]):
            break
    return chosen[groups]


def split_by_time(times: Array, test_share: float) -> Array:
    """A mask of the latest cases. Those of one moment stay together, and those with no time are trained on."""
    moments, sizes = np.unique(times[~np.isnan(times)], return_counts=True)
    if len(moments) < 2:
        return np.zeros(len(times), dtype=bool)
    from_then_on = sizes[::-1].cumsum()[::-1]
    return times >= moments[1 + np.abs(from_then_on[1:] - test_share * len(times)).argmin()]


def has_both_classes(answers: Array, is_test: Array) -> bool:
    """On each side."""
    return bool(np.bincount(2 * is_test + answers, minlength=4).all())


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
