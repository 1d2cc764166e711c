"""The rows of data, split into columns. Arrow splits them; uneven rows are evened out for it first."""

import csv
import io
import re
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import isfinite

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from logreg.data.notices import Notice, NoticeKind
from logreg.data.reading.aligned import column_extents, fields_by_place
from logreg.data.reading.dialect import Dialect, Record
from logreg.data.reading.encoding import LONG_ROW_CURE, as_one_cell
from logreg.data.reading.header import is_word
from logreg.data.reading.layout import COMMENT, Layout
from logreg.data.reading.source import check_cells
from logreg.data.reading.worker import WORKERS
from logreg.data.table import SEPARATORS
from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.phrases import counted, examples, first_few

_LARGE_BYTES = 2**22  # about a tenth of a second of evening out
_BLOCK_BYTES = 2**22
_MOST_LONG_ROWS = 0.01  # more than this share points to a fault in the whole file


def split_fields(
    text: bytes, layout: Layout, notices: list[Notice], one_will_do: bool = False
) -> list[pa.ChunkedArray]:
    """One column for each name, with nulls for blanks: floats where nothing is lost by that, or else text."""
    width = len(layout.names)
    if width < 2 and not one_will_do:
        if any(mark in layout.names[0] for mark in ",;\t") and layout.dialect.quote.encode() in text[: layout.offset]:
            raise InputError("Each line of this file is in quotes as a whole, which makes it one column. Remove them.")
        raise InputError(
            f"This file has one column only, starting {examples([text[:60].decode(errors='ignore').strip()])}. A table "
            f"needs two or more, separated by one of: {', '.join(SEPARATORS.values())}."
        )
    if len(text) > LIMITS.cells or layout.fields < width:  # or else it has too few bytes for so many cells
        check_cells(_count_lines(text, layout), width)
    columns = _split_even_rows(text, layout)
    if columns is None:
        evened = pa.py_buffer(WORKERS.call(_evened, text, layout, notices=notices, large=len(text) > _LARGE_BYTES))
        try:
            columns = _split(evened, replace(layout, dialect=Dialect(",", '"'), fields=width), True)
        except pa.ArrowInvalid:
            raise InputError(f"A row of this file is megabytes long. {LONG_ROW_CURE}") from None
    if layout.spaced:
        columns = [column if column.type == pa.float64() else _unpadded(column) for column in columns]
    unreached = [pa.chunked_array([pa.nulls(len(columns[0]), pa.string())]) for _ in range(len(columns), width)]
    return columns[:width] + unreached


def _unpadded(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.ascii_trim(cells, " ")
    return pc.if_else(pc.equal(trimmed, ""), None, trimmed)


def _count_lines(text: bytes, layout: Layout) -> int:
    """Unlike `bytes.count`, NumPy lets other threads go on."""
    codes = np.frombuffer(text, np.uint8)
    blocks = (codes[at : at + _BLOCK_BYTES] for at in range(layout.offset, len(text), _BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks) + (not text.endswith(b"\n"))


def _split_even_rows(text: bytes, layout: Layout) -> list[pa.ChunkedArray] | None:
    """The columns, or None if some row needs a closer look."""
    separator, quote = layout.dialect
    quoted = text.find(quote.encode(), layout.offset) >= 0
    padding = [f"{separator} {quote}"] * quoted + ["  ", "\n ", " \n", "\t"] * (separator == " ")
    if any(pc.match_substring(as_one_cell(text), mark)[0].as_py() for mark in padding):
        return None
    data = pa.py_buffer(text)[layout.offset :]
    try:
        columns = _split(data, layout, quoted)
    except pa.ArrowInvalid:
        return None
    if any(column.null_count < len(column) for column in columns[len(layout.names) :]):
        return None
    if not quoted:
        return columns
    if len(columns[0]) == _count_lines(text, layout):  # no row was swallowed, so only the last can hold an open quote
        data = pa.py_buffer(text)[text.rfind(b"\n", 0, -1) + 1 :]
    return columns if _quotes_are_sound(data, layout.dialect) else None


def _split(data: pa.Buffer, layout: Layout, quoted: bool) -> list[pa.ChunkedArray]:
    if floats := [at for at in layout.float_columns if at < layout.fields]:
        with suppress(pa.ArrowInvalid):  # a cell further down is not a bare number
            columns = _read_csv(data, layout, quoted, floats)
            if all(isfinite(pc.sum(columns[at], min_count=0).as_py()) for at in floats):
                return columns
            del columns
    return _read_csv(data, layout, quoted, [])


def _read_csv(data: pa.Buffer, layout: Layout, quoted: bool, floats: list[int]) -> list[pa.ChunkedArray]:
    dialect = layout.dialect
    names = list(map(str, range(layout.fields)))
    # pandas keeps text as large strings, and the others take less memory on their way to being numbers.
    types = dict.fromkeys(names, pa.large_string()) | {str(at): pa.string() for at in layout.number_columns}
    types |= {str(at): pa.float64() for at in floats}
    block = max(2**20, layout.fields * 2**12)
    return pyarrow.csv.read_csv(
        data,
        pyarrow.csv.ReadOptions(column_names=names, block_size=block, use_threads=len(data) > block),
        pyarrow.csv.ParseOptions(delimiter=dialect.separator, quote_char=dialect.quote, newlines_in_values=quoted),
        pyarrow.csv.ConvertOptions(column_types=types, null_values=[""], strings_can_be_null=True, check_utf8=False),
    ).columns


def _quotes_are_sound(data: pa.Buffer, dialect: Dialect) -> bool:
    """A stray quote would swallow the rows after it, and Arrow would not say so."""
    separator, quote = re.escape(dialect.separator).replace("\\\t", "\t"), dialect.quote
    field = f"(?:{quote}(?:[^{quote}]|{quote}{quote})*{quote}|[^{quote}{separator}\n][^{separator}\n]*|)"
    return pc.match_substring_regex(as_one_cell(data), f"^{field}(?:[{separator}\n]{field})*$")[0].as_py()


def _evened(text: bytes, layout: Layout, notices: list[Notice]) -> bytes:
    """The data as plain CSV in which every row has one field for each name."""
    width = len(layout.names)
    lines = _count_lines(text, layout)
    check_cells(lines, width)
    least = min(width, layout.fields)
    source = io.BytesIO(text)
    source.seek(layout.offset)
    evened = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="")
    writer = csv.writer(evened, lineterminator="\n")
    writer.writerow(())  # Arrow refuses a file of no bytes
    spaced = text.decode().split("\n") if layout.dialect.separator == " " else []
    extents = column_extents(spaced[layout.first_line - 1 :], width)
    short, long, notes, spanning = [], [], [], []
    # The added line makes a quote that opens on the last line span two, like any other that is left open.
    for record in layout.dialect.records(chain(map(bytes.decode, source), ["\n"]), layout.first_line):
        fields = record.fields
        if record.last_line > record.line:
            spanning.append(record)
        if len(fields) != width:
            if not "".join(fields).strip():
                continue
            commented = len(fields) != layout.fields and COMMENT.match(fields[0])
            if extents and not commented and len(fields) > 1:
                fields = fields_by_place(spaced[record.line - 1], extents) or fields
            elif len(fields) == 1 and not commented:
                fields = _unwrapped(record, layout.dialect, width)
            if commented or (len(fields) == 1 and is_word(fields[0].strip())):
                notes.append(layout.dialect.separator.join(fields))
                continue
            if "".join(fields[width:]).strip():
                long.append(record.line)
                continue
            if len(fields) < least:
                short.append(record.line)
            fields = fields[:width] + [""] * (width - len(fields))
        writer.writerow(fields)
    _check_quotes(text, layout.dialect, spanning)
    _report(short, long, notes, width, lines, notices)
    evened.flush()
    evened.buffer.seek(0)
    return evened.buffer.read()


def _unwrapped(record: Record, dialect: Dialect, width: int) -> list[str]:
    """A line of one field may be a whole row: in quotes, as a spreadsheet saves it, or from a file of another kind."""
    for separator, name in SEPARATORS.items():
        if separator != " " and width > 2 and record.fields[0].count(separator) >= width - 1:
            fields = next(dialect._replace(separator=separator).records(record.fields, record.line)).fields
            if len(fields) == width and separator == dialect.separator:
                return fields
            if len(fields) == width and not all(map(is_word, fields)):
                raise InputError(
                    f"The separator changes from {SEPARATORS[dialect.separator]} to {name} on line {record.line:,}. "
                    "Use one throughout."
                )
    return record.fields


def _check_quotes(text: bytes, dialect: Dialect, spanning: list[Record]) -> None:
    lines = text.splitlines(keepends=True) if spanning else []
    for record in spanning:
        list(dialect.records(map(bytes.decode, lines[record.line - 1 : record.last_line]), record.line, strict=True))


def _report(short: list[int], long: list[int], notes: list[str], width: int, lines: int, notices: list[Notice]) -> None:
    if long:
        fault = f"{counted(len(long), 'row')} with more than the table's {width} fields ({_lines(long)})"
        cure = "Put quotes around any value that holds the separator, or check the separator and the header row."
        if len(long) > lines * _MOST_LONG_ROWS:
            raise InputError(f"This file has {fault}. {cure}")
        notices.append(Notice(NoticeKind.LONG_ROWS, f"Left out {fault}. {cure}"))
    if short:
        fault = f"{counted(len(short), 'row')} with too few fields ({_lines(short)})"
        notices.append(Notice(NoticeKind.SHORT_ROWS, f"Found {fault}. The last columns count as gaps there."))
    if notes:
        message = f"Skipped {counted(len(notes), 'line')} of notes: {examples(notes)}."
        notices.append(Notice(NoticeKind.SKIPPED, message))


def _lines(numbers: list[int]) -> str:
    return first_few((f"line {number}" for number in numbers), 5)
