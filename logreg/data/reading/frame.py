"""Columns of text as a DataFrame: their names, their types and the decimal mark."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from logreg.data.numerals import Array, matches
from logreg.data.origin import record_origin
from logreg.data.reading.layout import Layout
from logreg.data.reading.number_cells import WrittenNumbers, plain_numbers, written_numbers
from logreg.data.reading.rows import ends_in_sums
from logreg.data.reading.text_cells import text_column
from logreg.data.spelling import column_names, tidy
from logreg.data.table import SAVED_INDEX, Notice, counted, examples

_FIRST_CELLS = 12
_MANY_ROWS = 100_000


def build_frame(
    columns: list[pa.ChunkedArray], layout: Layout, decimal: str | None, notices: list[Notice]
) -> tuple[pd.DataFrame, str]:
    """The frame and the file's decimal mark. It empties `columns`, so that text is freed as it is converted."""
    rows = len(columns[0])
    names = _names(columns, layout, notices)
    cells: dict[str, Any] = {}
    marks: dict[str, str] = {}
    for name in names:
        column = columns.pop(0)
        if name is not None:
            cells[name], mark = _typed(name, column, notices)
            marks |= {name: mark} if mark else {}
        if rows > _MANY_ROWS:
            pa.default_memory_pool().release_unused()

    shown = decimal or next((mark for mark, _ in Counter(marks.values()).most_common(1)), None)
    untidy = {name: column for name, column in cells.items() if isinstance(column, WrittenNumbers)}
    usual = shown or _likely_decimal(list(untidy.values()), layout)
    written = {}
    for name, column in untidy.items():
        mark = decimal or marks.get(name, usual)
        numbers = column.numerals.values(mark)
        guessed = shown is None and bool(column.numerals.doubtful.any())
        notices += column.notices(name, numbers, mark, guessed)
        cells[name] = _spread(numbers, column, mark)
        if guessed or not column.numerals.valid.all():
            written[name] = column.as_categorical(), numbers
        marks[name] = mark if shown or guessed else ""

    frame = pd.DataFrame(cells, copy=False)
    if ends_in_sums(cells):
        notices.append(Notice("skipped", "Skipped the last row, whose numbers are the totals of those above."))
        frame = frame.iloc[:-1]
    record_origin(frame, {name: mark for name in cells if (mark := marks.get(name) or shown)}, written)
    return frame, usual


def _typed(name: str, column: pa.ChunkedArray, notices: list[Notice]) -> tuple[Any, str | None]:
    """The column's cells, and the decimal mark if they show it."""
    first = (column.drop_null() if column.null_count else column)[:_FIRST_CELLS].to_pylist()
    if (numbers := plain_numbers(column, first)) is not None:
        return numbers, "." if "." in "".join(first) else None
    if untidy := written_numbers(column, first):
        return untidy, untidy.numerals.decimal
    return text_column(name, column, notices), None


def _likely_decimal(untidy: list[WrittenNumbers], layout: Layout) -> str:
    """With only the likes of 1,234 to go by: semicolons separate fields where commas are decimal marks."""
    commas = any(matches(column.numerals.texts, ",").any() for column in untidy)
    return "," if commas and layout.dialect.separator == ";" else "."


def _spread(numbers: Array, column: WrittenNumbers, decimal: str) -> Array:
    """One number for each cell: integers, if they were written so and none is missing."""
    cells = np.append(numbers, np.nan)[column.codes]
    whole = not matches(column.numerals.texts, f"[{decimal}%]").any() and (np.abs(cells) < 2**53).all()
    return cells.astype(np.int64) if whole and not (numbers % 1).any() else cells


def _names(columns: list[pa.ChunkedArray], layout: Layout, notices: list[Notice]) -> list[str | None]:
    """None for a column with neither a name nor a value, such as trailing separators leave."""
    kept = [at for at, column in enumerate(columns) if layout.names[at] or column.null_count < len(column)]
    written = [layout.names[at] for at in kept]
    if layout.header_row and not written[0] and _is_index(columns[kept[0]]):
        written[0] = SAVED_INDEX
    names = column_names(written)
    renamed = [name for name, before in zip(names, written, strict=True) if name != before and name != tidy(before)]
    if renamed and layout.header_row:
        message = f"Named {counted(len(renamed), 'column')} with a blank or repeated name: {examples(renamed)}."
        notices.append(Notice("names", message))
    by_position = dict(zip(kept, names, strict=True))
    return [by_position.get(at) for at in range(len(columns))]


def _is_index(column: pa.ChunkedArray) -> bool:
    first = column[:200].to_pylist()
    return len(set(first)) == len(first) and all(text and (text.isdigit() or text[0].isalpha()) for text in first)
