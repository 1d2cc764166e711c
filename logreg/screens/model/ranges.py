"""Parts a number column into a few ranges with round edges, named in the user's own units."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from logreg.data.columns import NumberColumn
from logreg.numerics.loss import Array
from logreg.numerics.round_numbers import rounded_down

_MOST_RANGES = 6
_CASES_OF_A_RANGE = 25
_MOST_SINGLE_VALUES = 8
_MOST_SORTED = 20_000  # plenty for choosing round edges


class Ranges(NamedTuple):
    """None is empty."""

    cuts: Array  # where each but the first begins
    names: list[str]
    medians: Array
    edges: tuple[str, ...] = ()  # the cuts, for an axis; none if there are few enough values for each to stand alone


def ranges_of(column: NumberColumn, known: Array) -> Ranges:
    values = np.unique(known)
    if len(values) <= _MOST_SINGLE_VALUES:
        return Ranges(values[1:], [column.text_of(value) for value in values], values)
    sample = known[:: len(known) // _MOST_SORTED + 1]
    count = int(np.clip(len(known) // _CASES_OF_A_RANGE, 2, _MOST_RANGES))
    calendar = dict(column.ticks(*np.quantile(sample, [0.05, 0.95]))) if _is_calendar(column, sample, count) else {}
    whole = bool((values == np.rint(values)).all())
    cuts = np.array(list(calendar) or _even_cuts(column, sample, values, count))
    cuts = _parting(values, np.ceil(cuts) if whole else cuts)
    places = cuts.searchsorted(known, "right")
    inside = [known[places == at] for at in range(len(cuts) + 1)]
    names = zip(_names(column, cuts, whole), inside, strict=True)
    return Ranges(
        cuts,
        [name if np.ptp(each) else column.text_of(each[0]) for name, each in names],
        np.array([np.median(each) for each in inside]),
        tuple(calendar.get(cut) or column.text_of(cut) for cut in cuts),
    )


def _is_calendar(column: NumberColumn, sample: Array, count: int) -> bool:
    """Dates part at the starts of months or years, if they span several and there are cases enough."""
    return column.kind.is_date and count == _MOST_RANGES and bool(np.ptp(np.quantile(sample, [0.05, 0.95])) > 90)


def _even_cuts(column: NumberColumn, sample: Array, values: Array, count: int) -> list[float]:
    """Round numbers that part the cases about evenly. `values` are the distinct ones."""
    above = sample[sample > values[0]]
    if 0 < len(above) < len(sample) / 2:  # mostly 0, say, which then stands alone
        marks = np.quantile(above, np.linspace(0, 1, max(count // 2, 2)), method="lower")
        return [values[1], *_rounded_between(column, marks)]
    return _rounded_between(column, np.quantile(sample, np.linspace(0, 1, count + 1), method="lower"))


def _rounded_between(column: NumberColumn, marks: Array) -> list[float]:
    """All but the ends, each rounded by much less than the distance to its neighbours."""
    marks = np.unique(marks)
    rooms = np.minimum(np.diff(marks)[:-1], np.diff(marks)[1:])
    steps = np.array(
        [rounded_down(each / 2) if column.kind.is_amount else column.round_step(each / 3) for each in rooms]
    )
    return [float(f"{cut:.14g}") + 0.0 for cut in np.rint(marks[1:-1] / steps) * steps]


def _parting(values: Array, cuts: Array) -> Array:
    """Those cuts that leave no range empty, and at least one."""
    below, first = np.unique(values.searchsorted(cuts), return_index=True)
    useful = cuts[first][(below > 0) & (below < len(values))]
    return useful if len(useful) else values[-1:]


def _names(column: NumberColumn, cuts: Array, whole: bool) -> list[str]:
    """Whole numbers and days end at the last one inside, so that 6 is not in two names."""
    said, (under, more) = column.text_of, ("before", "later") if column.kind.is_date else ("under", "more")
    short = whole and (column.kind.is_amount or column.kind.is_date)
    between = (f"{said(low)} to {said(high - short)}" for low, high in pairwise(cuts))
    return [f"{under} {said(cuts[0])}", *between, f"{said(cuts[-1])} or {more}"]
