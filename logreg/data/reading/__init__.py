"""From a file to a Table: find the text, the table in it, its fields, its real rows, and each column's type."""

from dataclasses import replace
from numbers import Integral
from os import PathLike

from logreg.data.reading.fields import split_fields
from logreg.data.reading.frame import build_frame
from logreg.data.reading.layout import find_layout
from logreg.data.reading.rows import without_other_rows
from logreg.data.reading.source import as_utf8, load, refuse_other_formats
from logreg.data.reading.workbook import is_workbook, sheet_as_csv
from logreg.data.table import DECIMALS, SEPARATORS, Notice, ReadOptions, Table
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
    layout = find_layout(text, separator, header_row, notices)
    columns = without_other_rows(split_fields(text, layout, notices), layout, notices)
    del raw, text
    frame, decimal = build_frame(columns, layout, decimal, notices)
    options = ReadOptions(encoding, layout.dialect.separator, layout.header_row, decimal, sheet)
    return Table(frame, tuple(notices), replace(options, separator=None) if sheets else options, sheets)


def _check(separator: str | None, header_row: int | None, decimal: str | None) -> None:
    if separator is not None and separator not in SEPARATORS:
        raise InputError(f"The separator must be one of {', '.join(map(repr, SEPARATORS))}, not {separator!r}.")
    if decimal is not None and decimal not in DECIMALS:
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if header_row is not None and not (isinstance(header_row, Integral) and header_row >= 0):
        raise InputError(f"The header row must be a line number, or 0 for no header, not {header_row!r}.")
