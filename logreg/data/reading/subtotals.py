"""Rows of totals between the groups of a report. A category may be called Total too, so the word is not enough."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.numerals import Array, Numerals, matches
from logreg.data.reading.layout import Layout

TOTAL = (
    r"(?:grand |sub[- ]?|sous-)?total(?:s|e|es|t)?|sum|(?:zwischen|gesamt)?summe|gesamt|(?:sub)?totaal|somme|suma"
    r"|итого|всего|合计|合計|总计|小计|小計|합계|소계"
)
_WORD = rf"(?:{TOTAL}|(?:gesamt)?ergebnis|итог|razem|toplam|celkem|average|count)"
_LABEL = rf"(?i)^\s*{_WORD}(?:[\s:(].*)?$|[\s:]{_WORD}:?\s*$"
_AROUND_GROUP = re.compile(rf"(?i)^{_WORD}(?: for| of)?[\s:(-]+|[\s:-]+{_WORD}:?$|\)$")
_PLAINLY_TOTAL = r"(?i)^\s*(?:grand total|sub[- ]?totaa?l|sous-total|zwischensumme|gesamtergebnis|小计|小計|소계)"
_LABEL_COLUMNS, _FIRST_ROWS, _LAST_ROWS, _MOST_SUMMED = 4, 1000, 30, 20


def subtotal_rows(columns: list[pa.ChunkedArray], used: list[int], layout: Layout) -> dict[int, str]:
    """The position and the label of each."""
    found: dict[int, str] = {}
    worded = [at for at in used if at not in layout.number_columns]
    for at in sorted({*used[:_LABEL_COLUMNS], *worded[:_LABEL_COLUMNS]}):
        cells = columns[at]
        if cells.type == pa.float64():
            continue
        # A report ends with its last group's total, so a clean file costs only a look at its two ends.
        ends = pa.chunked_array([*cells[:_FIRST_ROWS].chunks, *cells[-_LAST_ROWS:].chunks], cells.type)
        if matches(ends, _LABEL).any():
            rows = np.flatnonzero(matches(cells, _LABEL))
            rows = rows[_are_totals(columns, used, at, rows, layout)]
            found |= zip(rows.tolist(), _texts(cells, rows).to_pylist(), strict=True)
    return dict(sorted(found.items()))


def _are_totals(columns: list[pa.ChunkedArray], used: list[int], at: int, rows: Array, layout: Layout) -> Array:
    """Of the `rows` that sound like totals in column `at`."""
    numbers = [other for other in used if other != at and other in layout.number_columns]
    # The groups that a total belongs to may stand to its left, but a word to its right describes a case.
    no_case = np.ones(len(rows), dtype=bool)
    for beside in (_texts(columns[other], rows) for other in used if other > at and other not in numbers):
        no_case &= ~matches(beside, r"\pL") | matches(beside, _LABEL)
    if at in layout.number_columns or not no_case.any():
        return no_case
    starts = np.append(0, rows[:-1] + 1)
    plain, lacking = matches(_texts(columns[at], rows), _PLAINLY_TOTAL), _lack_values(columns, used, rows)
    signs = (plain | lacking) if _spaced_as_in_a_report(columns[at], rows) else (plain & lacking)
    signs |= _close_their_groups(columns[at], starts, rows)
    if at > used[0]:
        bare = matches(_texts(columns[at], rows), f"(?i)^(?:{TOTAL}):?$")
        signs |= bare & _end_outer_groups(columns[used[used.index(at) - 1]], starts, rows)
    signs |= _are_sums([columns[other] for other in numbers[:_MOST_SUMMED]], starts, rows)
    # One sign in many rows is chance. Where most show one, the rest are totals too, such as a total of totals.
    return no_case & (signs.mean() >= 0.5)


def _spaced_as_in_a_report(cells: pa.ChunkedArray, rows: Array) -> bool:
    """One ends the table and none comes twice running, as a category would."""
    labels = _texts(cells, rows).to_numpy(zero_copy_only=False)
    return bool(rows[-1] == len(cells) - 1 and not ((np.diff(rows) == 1) & (labels[1:] == labels[:-1])).any())


def _lack_values(columns: list[pa.ChunkedArray], used: list[int], rows: Array) -> Array:
    """Whether each row is blank in a column that all other rows fill."""
    lacking = np.zeros(len(rows), dtype=bool)
    for cells in (columns[at] for at in used if 0 < columns[at].null_count <= len(rows)):
        blank = cells.take(rows).is_null().to_numpy()
        lacking |= blank & (blank.sum() == cells.null_count)
    return lacking


def _close_their_groups(cells: pa.ChunkedArray, starts: Array, rows: Array) -> Array:
    """As North Total ends a run of North, which a pivot table writes only once."""
    groups = np.array([_AROUND_GROUP.sub("", label) for label in _texts(cells, rows).to_pylist()], dtype=object)
    first, last = (_texts(cells, edge).to_numpy(zero_copy_only=False) for edge in (starts, np.maximum(rows - 1, 0)))
    return (starts < rows) & (first == groups) & ((last == groups) | (last == ""))


def _end_outer_groups(outer: pa.ChunkedArray, starts: Array, rows: Array) -> Array:
    """As North, Total is the last of several rows of North."""
    edges = starts, rows, np.minimum(rows + 1, len(outer) - 1)
    first, own, following = (_texts(outer, edge).to_numpy(zero_copy_only=False) for edge in edges)
    return (starts + 1 < rows) & (first == own) & ((following != own) | (rows == len(outer) - 1))


def _are_sums(columns: list[pa.ChunkedArray], starts: Array, rows: Array) -> Array:
    """Whether some number in each row is the sum of two or more since the last such row."""
    summed = np.zeros(len(rows), dtype=bool)
    for cells in columns:
        numerals = Numerals(_texts(cells, np.arange(rows[-1] + 1)))
        values = np.nan_to_num(numerals.values(numerals.decimal or "."))
        with np.errstate(over="ignore", invalid="ignore"):
            running, terms = (np.append(0, np.cumsum(each)) for each in (values, values != 0))
            equal = np.isclose(running[rows] - running[starts], values[rows], rtol=1e-6)
        summed |= equal & (terms[rows] - terms[starts] > 1) & (values[rows] != 0)
    return summed


def _texts(cells: pa.ChunkedArray, rows: Array) -> pa.Array:
    return pc.ascii_trim_whitespace(cells.take(rows).cast(pa.large_string())).fill_null("").combine_chunks()
