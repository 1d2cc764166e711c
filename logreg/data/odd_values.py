"""Numbers that may not be measurements: codes for "missing", impossible zeros and wild values.

Like a column's kind, these are facts about how it was written. They are read from all its cells, and owe nothing to
the answers.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from logreg.data.name_hints import is_amount, is_never_zero, may_be_zero
from logreg.data.numerals import Array

_NINES = frozenset({*(10.0**digits - 1 for digits in range(1, 13)), 99.9, 999.9, 9999.9})
# Surveys tell "refused" from "not asked" by codes beside the nines. No rule can be sure of these.
_LIKE_CODES = sorted(
    {*_NINES, 7, 8, 9.99, 99.99, 999.99}
    | {10**digits - less for digits in range(2, 10) for less in (2, 3, 4, 5)}
    | {int(digit * digits) for digit in "678" for digits in range(2, 10)}
    | {2**bits - less for bits in (15, 31) for less in (0, 1)}  # the ends of an integer's range
)
_FEWEST_NINES = 3  # rows
_NINES_BEYOND = 3  # times the largest other value
_LEAST_FILL, _FILL_BEYOND = 1e15, 1e9  # its size, and how many times that of any other value

_SAMPLE = 2000
_FEWEST_ROWS = 30  # with fewer, a column has no tail to measure
_FEWEST_ZEROS = 3
_FEWEST_VALUES = 12  # a measurement has more than a rating has
_MOST_ZEROS = 0.2  # of the rows, unless the name rules zero out; more are usually a real "none"
_ZERO_BEYOND = 4  # standard deviations below the other values

_MOST_WILD = 3  # rows
_WILD_BEYOND = 6  # times as far from the median as any other value
_WILD_FOR_THE_TAIL = 8  # that leap, in logarithms, as a multiple of the tail's index
_WILD_AMONG_FEW = 10  # times the range of the others, in a short column
_REMOTE = 100  # the same, for values in any number of rows: a cap or a dearer product is not so far out
_FEWEST_OTHERS = 6  # different values, for that range to mean something
_MOST_CODES = 6  # different ones in a column
_SMALL_CODES = (-4, -3, -2, -1)


class Doubt(NamedTuple):
    values: tuple[float, ...]
    rows: int  # that hold one of them
    low: float  # of the other values
    high: float


def is_like_code(value: float) -> bool:
    return abs(value) in _LIKE_CODES


def in_points(fractions: Array) -> Array:
    """Percentages as they were written: -9.99 is -999."""
    return np.round(fractions * 100, 8)


def with_hundredths(gaps: Iterable[float]) -> tuple[float, ...]:
    """Among percentages the code -999 is read as -9.99, but on its own or in a workbook it stays -999."""
    return tuple(each for gap in gaps for each in ((gap, float(f"{gap}e-2")) if abs(gap) in _NINES else (gap,)))


def find_codes(numbers: Array, percent: bool = False) -> tuple[float, ...]:
    """The numbers that stand for "missing". Among percentages, nines count as they were written."""
    if fills := _fill_values(numbers):
        numbers = numbers[~np.isin(numbers, fills)]
    return tuple(sorted((*fills, *_nines(in_points(numbers) if percent else numbers))))


def are_fills(numbers: Array, largest: float) -> Array:
    """A mask of the likes of -3.4e38 and 1e20, which maps and instruments write for "missing".

    `largest` is the size of the column's other values. Scaled with a fill value, they would all round to the same.
    """
    return np.abs(numbers) >= max(_LEAST_FILL, _FILL_BEYOND * largest)


def _fill_values(numbers: Array) -> tuple[float, ...]:
    if not are_fills(np.array(_ends(numbers)), 0).any():
        return ()
    values = np.unique(numbers[np.isfinite(numbers)])
    huge = are_fills(values, 0)
    fills, rest = values[huge], values[~huge]
    apart = len(rest) > 1 and len(fills) <= _MOST_CODES and are_fills(fills, np.abs(rest).max()).all()
    return tuple(fills.tolist()) if apart else ()


def _nines(numbers: Array) -> tuple[float, ...]:
    """-999 and its like in an otherwise non-negative column, and 999 and its like far above the rest."""
    low, high = _ends(numbers)
    if -low not in _NINES and high not in _NINES:
        return ()
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    negative = values[values < 0].tolist()
    first = len(negative) if all(-value in _NINES for value in negative) else 0
    last = top = len(values)
    while top - first > 2 and values[top - 1] in _NINES:
        top -= 1
        if values[top] <= _NINES_BEYOND * np.abs(values[[first, top - 1]]).max():
            break
        if counts[top:].sum() >= _FEWEST_NINES:
            last = top
    # Beside a single other value, as in a price of 0 or 99, it is all that the column says.
    return (*values[:first].tolist(), *values[last:].tolist()) if last - first > 1 else ()


def find_doubts(name: str, numbers: Array, percent: bool = False) -> tuple[Doubt | None, Doubt | None]:
    """A spike of zeros that the column cannot really hold, and likely codes or values wildly beyond the rest."""
    gaps = np.isnan(numbers)
    known = numbers[~gaps] if gaps.any() else numbers
    if not len(known):
        return None, None
    sample = np.sort(known[:: 1 + len(known) // _SAMPLE])
    low, high = _ends(known)
    # Most columns are spared the sort: the sample and the ends already show that there are no codes.
    sampled = np.append(sample, (low, high))
    may_have_codes = _likely_codes(sampled, percent, fewest_rows=1)
    codes = _likely_codes(known, percent, _FEWEST_NINES) if may_have_codes else ()
    if len(known) < _FEWEST_ROWS:
        return None, _doubt(known, codes or _wild_among_few(sample))
    zeros = (0.0,) if low == 0 and _zeros_are_impossible(name, known, sample) else ()
    wild = codes or (*(-value for value in _wild(known, -1, -low, -sample[::-1])), *_wild(known, 1, high, sample))
    if remote_values(sampled):
        wild = (*wild, *remote_values(known))
    if low == -1 and _minus_one_is_impossible(name, known, sample):
        wild = (*wild, low)
    return _doubt(known, zeros), _doubt(known, tuple(sorted({value + 0.0 for value in wild} - set(zeros))))


def _ends(numbers: Array) -> tuple[float, float]:
    return float(np.fmin.reduce(numbers, initial=np.nan)), float(np.fmax.reduce(numbers, initial=np.nan))


def _doubt(known: Array, values: tuple[float, ...]) -> Doubt | None:
    if not values:
        return None
    rest = known[~np.isin(known, values)]
    return Doubt(values, len(known) - len(rest), float(rest.min()), float(rest.max()))


def _likely_codes(known: Array, percent: bool, fewest_rows: int) -> tuple[float, ...]:
    """Such as 998 beside 999, or -8 beside -9, each of which hides the other from `find_codes` and from `_wild`."""
    values, counts = np.unique(known, return_counts=True)
    sizes = np.abs(in_points(values) if percent else values)
    alike = np.isin(sizes, _LIKE_CODES)
    if not alike.any():
        return ()
    found = np.zeros(len(values), dtype=bool)
    largest = np.argsort(-sizes)
    for count in range(1, min(_MOST_CODES, len(values) - 2) + 1):
        far = largest[:count]
        apart = sizes[far[-1]] > _NINES_BEYOND * sizes[largest[count]]
        coded, stray = counts[far[alike[far]]].sum(), counts[far[~alike[far]]].sum()
        if apart and coded >= max(fewest_rows, stray) and stray <= _MOST_WILD:
            found[far] = True
    negative, rest = (values < 0) & ~found, values[(values >= 0) & ~found]
    small = negative & np.isin(-sizes, _SMALL_CODES)
    only_codes = (alike | small)[negative].all() and negative.sum() <= _MOST_CODES and len(rest) > 1
    if only_codes and counts[(values < 0) & alike].sum() >= fewest_rows:
        found |= negative if rest[0] > 0 else negative & alike  # beside 0, a -1 may be real
    return tuple(values[found].tolist())


def _wild_among_few(ordered: Array) -> tuple[float, ...]:
    """One or two values far from a compact rest. A rest that is skewed may be the start of a long tail."""
    for sign, count in ((1, 2), (1, 1), (-1, 2), (-1, 1)):
        rest, far = np.split(np.sort(sign * ordered), [-count])
        if len(np.unique(rest)) < _FEWEST_OTHERS:
            continue
        width = rest[-1] - rest[0]
        if far[0] - rest[-1] > _WILD_AMONG_FEW * width and np.median(rest) - rest[0] > width / 5:
            return tuple(np.unique(sign * far).tolist())
    return ()


def remote_values(numbers: Array) -> tuple[float, ...]:
    """The few values at the ends, in any number of rows, that leave all the others looking alike."""
    values = np.unique(numbers)
    most = min(_MOST_CODES, len(values) - _FEWEST_OTHERS)
    lowest, highest = values[: most + 1].tolist(), values[::-1][: most + 1].tolist()
    for count in range(most, 0, -1):
        for below in range(count + 1):
            above = count - below
            low, high = lowest[below], highest[above]
            leaps = [low - lowest[below - 1]] * bool(below) + [highest[above - 1] - high] * bool(above)
            if min(leaps) > _REMOTE * (high - low):
                return (*lowest[:below], *highest[:above])
    return ()


def _zeros_are_impossible(name: str, known: Array, sample: Array) -> bool:
    """Counts and amounts run down to zero. A body's measurements stop well short of it."""
    rest = sample[sample > 0]
    if len(rest) < _FEWEST_ROWS / 2 or may_be_zero(name) or np.count_nonzero(np.diff(rest)) < _FEWEST_VALUES:
        return False
    least, lower, median, upper = (rest[int(share * len(rest))] for share in (0.002, 0.16, 0.5, 0.84))
    if is_never_zero(name):
        apart = least > median / 9
    else:
        far = median > _ZERO_BEYOND * (upper - lower) / 2 and least > median / 3
        apart = far and len(rest) >= (1 - _MOST_ZEROS) * len(sample)
    return bool(apart and len(known) - np.count_nonzero(known) >= _FEWEST_ZEROS)


def _minus_one_is_impossible(name: str, known: Array, sample: Array) -> bool:
    """As an age or an income. Beside 0 it may be real, and among a few values it may be a level."""
    if not (is_amount(name) or is_never_zero(name)) or np.count_nonzero(np.diff(sample)) < _FEWEST_VALUES:
        return False
    return bool(np.count_nonzero(known <= 0) == np.count_nonzero(known == -1) >= _FEWEST_NINES)


def _wild(known: Array, sign: int, end: float, sample: Array) -> list[float]:
    """At the upper end of `sign * known`, of which `end` is the largest and `sample` is a sorted sample."""
    # Most columns are spared the sort: a value that is too near the end already shows in the sample.
    median, shoulder = sample[len(sample) // 2], sample[max(int(sample.searchsorted(end)) - _MOST_WILD, 0)]
    if end - median <= _WILD_BEYOND * (shoulder - median):
        return []
    tail = np.sort(sign * known[sign * known > median])[::-1]
    # A code that the rule for codes could not be sure of may be in any number of rows.
    repeats = np.count_nonzero(tail == end) if abs(end) in _NINES else 0
    length = int(np.clip(len(known) // 10, 5, 30))
    for count in filter(None, (repeats, *range(_MOST_WILD, 0, -1))):
        if len(tail) <= count + length:
            continue
        logs = np.log(tail[count - 1 : count + length + 1] - median)
        tail_index = (logs[1:-1] - logs[-1]).mean()  # Hill's estimate: a long tail makes long leaps by itself
        if logs[0] - logs[1] > max(np.log(_WILD_BEYOND), _WILD_FOR_THE_TAIL * tail_index):
            return np.unique(tail[:count]).tolist()
    return []
