"""Columns of text as a DataFrame: their names, their types and the decimal mark."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pyarrow as pa

from logreg.data.notices import Notice, NoticeKind
from logreg.data.numerals import Array, matches
from logreg.data.origin import Origin, attach_origins
from logreg.data.reading.layout import Layout
from logreg.data.reading.number_cells import (
    DOUBT,
    MARK_OFFERS,
    PlainNumbers,
    UntidyNumbers,
    gaps_notice,
    plain_numbers,
    read_floats,
    untidy_numbers,
)
from logreg.data.reading.rows import ends_in_sums
from logreg.data.reading.spellings import with_spellings
from logreg.data.reading.text_cells import Text, text_array, text_column
from logreg.data.spelling import column_names, tidy
from logreg.data.table import SAVED_INDEX, ReadOptions
from logreg.phrases import counted, examples

_FIRST_CELLS = 8
_MANY_ROWS = 20_000

Typed = PlainNumbers | UntidyNumbers | Text


def build_frame(
    columns: list[pa.ChunkedArray], layout: Layout, asked: ReadOptions, notices: list[Notice]
) -> tuple[pd.DataFrame, pd.DataFrame | None, str]:
    """The frame, the text of its columns that could be read in another way, and the file's decimal mark.

    It empties `columns`, so that text is freed as it is converted.
    """
    rows, decimal = len(columns[0]), asked.decimal
    named = {name: column for name, column in zip(_names(columns, layout, notices), columns, strict=True) if name}
    columns.clear()
    typed = _all_typed(named, rows)
    marks = Counter(column.decimal for column in typed.values() if not isinstance(column, Text) and column.decimal)
    shown = decimal or max(marks, key=lambda mark: marks[mark], default=None)
    usual = shown or _likely_decimal(list(typed.values()), layout)

    cells, origins, written = {}, {}, {}
    for name, column in typed.items():
        if isinstance(column, Text):
            cells[name], origins[name] = column.values, Origin(shown)
            notices += column.notices
            continue
        mark = decimal or column.decimal or shown
        guessed = mark is None and _is_doubtful(column)
        cells[name], gap_words = _numbers(name, column, mark or usual, guessed, layout.dialect.separator, notices)
        percent = isinstance(column, UntidyNumbers) and bool(column.numerals.percentages.any())
        origins[name] = Origin(usual if guessed else mark, guessed, gap_words, percent=percent)
        if guessed or gap_words:
            written[name] = column.cells
    for name, texts in written.items():
        origins[name] = with_spellings(origins[name], texts, cells[name], len(written))

    frame = pd.DataFrame(cells, copy=False)
    if asked.total_rows != "keep" and ends_in_sums(list(cells.values())):
        notices.append(Notice(NoticeKind.SKIPPED, "Skipped the last row, whose numbers are the totals of those above."))
        frame = frame.iloc[:-1]
    attach_origins(frame, origins)
    return frame, _as_text(written) if written else None, usual


def text_frame(columns: list[pa.ChunkedArray], layout: Layout) -> pd.DataFrame:
    """The same columns as `build_frame` gives, with every cell as the file has it."""
    named = zip(_names(columns, layout, []), columns, strict=True)
    return _as_text({name: column for name, column in named if name})


def _as_text(columns: dict[str, pa.ChunkedArray]) -> pd.DataFrame:
    return pd.DataFrame({name: text_array(column) for name, column in columns.items()}, copy=False)


def _all_typed(columns: dict[str, pa.ChunkedArray], rows: int) -> dict[str, Typed]:
    names = list(columns)
    if rows < _MANY_ROWS:
        return {name: _typed(name, columns.pop(name)) for name in names}

    def convert_and_free(name: str) -> Typed:
        column = _typed(name, columns.pop(name))
        _hand_back_memory(rows)
        return column

    with ThreadPoolExecutor(min(4, pa.cpu_count())) as pool:
        typed = dict(zip(names, pool.map(convert_and_free, names), strict=True))
    _hand_back_memory(rows)
    return typed


def _hand_back_memory(rows: int) -> None:
    """Arrow keeps what it frees. After a smaller table, taking it anew would cost more than it saves."""
    if rows > 10 * _MANY_ROWS:
        pa.default_memory_pool().release_unused()


def _typed(name: str, cells: pa.ChunkedArray) -> Typed:
    if cells.type == pa.float64():
        return read_floats(cells)
    first = cells.slice(0, _FIRST_CELLS).to_pylist()
    if None in first:
        first = cells.drop_null().slice(0, _FIRST_CELLS).to_pylist()
    return plain_numbers(cells, first) or untidy_numbers(cells, first) or text_column(name, cells)


def _is_doubtful(column: PlainNumbers | UntidyNumbers) -> bool:
    return column.doubtful if isinstance(column, PlainNumbers) else bool(column.numerals.doubtful.any())


def _numbers(
    name: str, column: PlainNumbers | UntidyNumbers, mark: str, guessed: bool, separator: str, notices: list[Notice]
) -> tuple[Array, list[str]]:
    """The numbers, and the words read as gaps that another file might have as categories."""
    if isinstance(column, PlainNumbers) and column.doubtful and mark == ",":
        column = untidy_numbers(column.cells, []) or column
    if isinstance(column, PlainNumbers):
        numbers = column.numbers
        if column.gap_words:
            notices.append(gaps_notice(name, column.gap_words))
        if guessed and separator != ",":
            message = f"{name}: read points as decimal marks, as in 1.234.{DOUBT}"
            notices.append(Notice(NoticeKind.AMBIGUOUS, message, name, MARK_OFFERS))
        words = None if column.cells is None else column.gap_words
    else:
        numbers = column.convert(mark)
        notices += column.notices(name, numbers, mark, guessed)
        words = column.numerals.texts.filter(~column.numerals.valid)
    return numbers, words.unique().to_pylist() if words else []


def _likely_decimal(columns: list[Typed], layout: Layout) -> str:
    """The mark to use with only the likes of 1,234 or 1.234 to go by."""
    for column in columns:
        if not isinstance(column, Text) and column.cells is not None and _is_doubtful(column):
            texts = column.cells[:5000].combine_chunks()
            mark, other = (",", ".") if matches(texts, ",").any() else (".", ",")
            # A program that writes 3.600 for 3.6 would not write 750 without its zeros.
            if matches(texts, rf"[{mark}]\d\d0\D*$").any() and matches(texts, r"^\D*[1-9]\d{0,2}\D*$").any():
                return other
    commas = any(isinstance(column, UntidyNumbers) and matches(column.numerals.texts, ",").any() for column in columns)
    return "," if commas and layout.dialect.separator == ";" else "."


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
        notices.append(Notice(NoticeKind.NAMES, message))
    by_position = dict(zip(kept, names, strict=True))
    return [by_position.get(at) for at in range(len(columns))]


def _is_index(column: pa.ChunkedArray) -> bool:
    first = column[:200].cast(pa.string()).to_pylist()
    return len(set(first)) == len(first) and all(text and (text.isdigit() or text[0].isalpha()) for text in first)
