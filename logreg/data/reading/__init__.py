"""From a file to a Table: find the text, the table in it, its fields, its real rows, and each column's type."""

from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from os import PathLike

import pandas as pd
import pyarrow as pa

from logreg.data.notices import Notice
from logreg.data.reading.archive import unpacked
from logreg.data.reading.encoding import Guess, as_utf8, check_lines, guess_encoding, is_unicode
from logreg.data.reading.fields import split_fields
from logreg.data.reading.frame import build_frame, text_frame
from logreg.data.reading.layout import Layout, find_layout
from logreg.data.reading.parquet import is_parquet, parquet_columns
from logreg.data.reading.rows import without_other_rows
from logreg.data.reading.source import load, refuse_other_formats
from logreg.data.reading.workbook import formulas_notice, is_workbook, sheet_as_csv, without_zero_seconds
from logreg.data.renaming import with_names
from logreg.data.table import DECIMALS, SEPARATORS, ReadOptions, Table
from logreg.errors import InputError


def read_table(
    source: str | PathLike[str] | bytes,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    hidden_rows: str | None = None,
    total_rows: str | None = None,
) -> Table:
    """Read delimited text, a workbook or Parquet, from a path or the file's bytes. None leaves a choice to a guess."""
    options = ReadOptions(encoding, separator, header_row, decimal, sheet, hidden_rows, total_rows)
    _check(options)
    return _read(source, options, to_predict=False)


def read_cases(raw: bytes, options: ReadOptions) -> Table:
    """A table to add predictions to: one column is enough, and `written` keeps its cells."""
    return _read(raw, options, to_predict=True)


def cells_to_show(raw: bytes, options: ReadOptions, frame: pd.DataFrame) -> pd.DataFrame:
    """The frame's cells as its file has them, with the zeros that a workbook's formats add. No model is given these."""
    columns, layout, _, sheets = _split(raw, options, to_predict=True, padded=True, notices=[])
    return _every_cell(columns, layout, sheets).iloc[: len(frame)].set_axis(frame.columns, axis=1)


def options_needed(raw: bytes, table: Table) -> ReadOptions:
    """What to ask for to get this table again. Naming a guessed decimal mark would force it on every column."""
    for options in (ReadOptions(), replace(table.options, decimal=None)):
        with suppress(InputError):
            again = with_names(_read(raw, options, to_predict=False), table.names)
            if again.options == table.options and again.frame.equals(table.frame):
                return options
    return table.options


def code_page_guess(raw: bytes) -> Guess | None:
    """The guess at a text file's encoding. None for Unicode, and for what is not text."""
    with suppress(InputError):
        raw = unpacked(raw, [])
        refuse_other_formats(raw)
        if not (is_workbook(raw) or is_parquet(raw)):
            guess = guess_encoding(raw)
            return None if is_unicode(guess.encoding) else guess
    return None


def _read(source: str | PathLike[str] | bytes, asked: ReadOptions, to_predict: bool) -> Table:
    notices: list[Notice] = []
    columns, layout, used, sheets = _split(source, asked, to_predict, padded=False, notices=notices)
    every_cell = _every_cell(columns, layout, sheets) if to_predict else None
    frame, written, decimal = build_frame(columns, layout, used, notices)
    written = every_cell if to_predict else written
    written = None if written is None else written.iloc[: len(frame)]
    return Table(frame, tuple(notices), replace(used, decimal=decimal), sheets, written)


def _every_cell(columns: list[pa.ChunkedArray], layout: Layout, sheets: tuple[str, ...]) -> pd.DataFrame:
    cells = text_frame(columns, layout)
    return cells.apply(without_zero_seconds) if sheets else cells


def _split(
    source: str | PathLike[str] | bytes, asked: ReadOptions, to_predict: bool, padded: bool, notices: list[Notice]
) -> tuple[list[pa.ChunkedArray], Layout, ReadOptions, tuple[str, ...]]:
    """The columns of cases, where they stood, the options as far as they are settled, and a workbook's sheets."""
    raw = unpacked(load(source), notices)
    refuse_other_formats(raw)
    if is_parquet(raw):
        return *parquet_columns(raw, notices), ReadOptions(decimal=asked.decimal or ".", total_rows="keep"), ()
    sheet = sheet_as_csv(raw, asked.sheet, asked.hidden_rows, notices, padded) if is_workbook(raw) else None
    text, encoding = (sheet.text, None) if sheet else as_utf8(raw, asked.encoding, notices)
    check_lines(text, "utf-8")  # a workbook's too, and in UTF-16 half of a character can pass for a line end
    layout = find_layout(text, "," if sheet else asked.separator, asked.header_row, notices)
    if to_predict:
        layout = replace(layout, float_columns=[])
    if sheet and sheet.unsaved_formulas:
        notices.append(formulas_notice(sheet, layout.names))
    columns = split_fields(text, layout, notices, to_predict)
    columns = without_other_rows(columns, layout, asked.total_rows == "keep", notices)
    used = replace(asked, encoding=encoding, header_row=layout.header_row)
    if sheet:
        used = replace(used, separator=None, decimal=asked.decimal or ".", sheet=sheet.name)
        return columns, layout, used, sheet.all_names
    return columns, layout, replace(used, separator=layout.dialect.separator, sheet=None, hidden_rows=None), ()


def _check(options: ReadOptions) -> None:
    separator, header_row, decimal = options.separator, options.header_row, options.decimal
    if separator is not None and separator not in SEPARATORS:
        raise InputError(f"The separator must be one of {', '.join(map(repr, SEPARATORS))}, not {separator!r}.")
    if decimal is not None and decimal not in DECIMALS:
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if header_row is not None and not (isinstance(header_row, Integral) and header_row >= 0):
        raise InputError(f"The header row must be a line number, or 0 for no header, not {header_row!r}.")
    if options.hidden_rows not in (None, "keep", "skip"):
        raise InputError(f"hidden_rows must be 'keep' or 'skip', not {options.hidden_rows!r}.")
    if options.total_rows not in (None, "keep", "skip"):
        raise InputError(f"total_rows must be 'keep' or 'skip', not {options.total_rows!r}.")
