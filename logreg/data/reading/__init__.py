"""From a file to a Table: find the text, the table in it, its fields, its real rows, and each column's type."""

from contextlib import suppress
from dataclasses import astuple, replace
from numbers import Integral
from os import PathLike

from logreg.data.notices import Notice
from logreg.data.reading.fields import split_fields
from logreg.data.reading.frame import build_frame, text_frame
from logreg.data.reading.layout import find_layout
from logreg.data.reading.rows import without_other_rows
from logreg.data.reading.source import as_utf8, check_lines, load, refuse_other_formats
from logreg.data.reading.workbook import is_workbook, sheet_as_csv
from logreg.data.table import DECIMALS, SEPARATORS, ReadOptions, Table
from logreg.errors import InputError


def read_table(
    source: str | PathLike[str] | bytes,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read delimited text or a workbook, from a path or from the file's bytes. None leaves a choice to a guess."""
    _check(separator, header_row, decimal)
    return _read(source, ReadOptions(encoding, separator, header_row, decimal, sheet), to_predict=False)


def read_cases(raw: bytes, options: ReadOptions) -> Table:
    """A table to add predictions to: one column is enough, and `written` keeps its cells."""
    return _read(raw, options, to_predict=True)


def options_needed(raw: bytes, table: Table) -> ReadOptions:
    """What to ask for to get this table again. Naming a guessed decimal mark would force it on every column."""
    for options in (ReadOptions(), replace(table.options, decimal=None)):
        with suppress(InputError):
            again = _read(raw, options, to_predict=False)
            if again.options == table.options and again.frame.equals(table.frame):
                return options
    return table.options


def _read(source: str | PathLike[str] | bytes, asked: ReadOptions, to_predict: bool) -> Table:
    encoding, separator, header_row, decimal, sheet = astuple(asked)
    raw = load(source)
    refuse_other_formats(raw)
    notices: list[Notice] = []
    sheets: tuple[str, ...] = ()
    if is_workbook(raw):
        text, sheet, sheets = sheet_as_csv(raw, sheet, notices)
        encoding, separator, decimal = None, ",", decimal or "."
    else:
        text, encoding = as_utf8(raw, encoding)
        sheet = None
    check_lines(text, "utf-8")  # a workbook's too, and in UTF-16 half of a character can pass for a line end
    layout = find_layout(text, separator, header_row, notices)
    if to_predict:
        layout = replace(layout, float_columns=[])
    columns = without_other_rows(split_fields(text, layout, notices, to_predict), layout, notices)
    del raw, text
    every_cell = text_frame(columns, layout) if to_predict else None
    frame, written, decimal = build_frame(columns, layout, decimal, notices)
    written = every_cell if to_predict else written
    options = ReadOptions(encoding, layout.dialect.separator, layout.header_row, decimal, sheet)
    written = None if written is None else written.iloc[: len(frame)]
    return Table(frame, tuple(notices), replace(options, separator=None) if sheets else options, sheets, written)


def _check(separator: str | None, header_row: int | None, decimal: str | None) -> None:
    if separator is not None and separator not in SEPARATORS:
        raise InputError(f"The separator must be one of {', '.join(map(repr, SEPARATORS))}, not {separator!r}.")
    if decimal is not None and decimal not in DECIMALS:
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if header_row is not None and not (isinstance(header_row, Integral) and header_row >= 0):
        raise InputError(f"The header row must be a line number, or 0 for no header, not {header_row!r}.")
