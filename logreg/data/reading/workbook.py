"""One sheet of a workbook as CSV, so that it is tidied by the same rules as any other file."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from datetime import timedelta
from math import prod
from typing import Any, NamedTuple

import pandas as pd
from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.reading.archive import ZIP
from logreg.data.reading.open_document import unseen_in_open_document
from logreg.data.reading.sheet_xml import Padding, Unseen, column_number, padded_cells, unseen_in
from logreg.data.reading.source import SAVE_AS, check_cells, check_size
from logreg.data.reading.worker import WORKERS
from logreg.data.table import check_width
from logreg.errors import InputError
from logreg.phrases import counted, examples

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_LARGE_BYTES = 2**18  # about a tenth of a second
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


class Sheet(NamedTuple):
    text: bytes
    name: str
    all_names: tuple[str, ...]
    unsaved_formulas: tuple[int, ...]  # the position of the column of each


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, _OLD_EXCEL))


def sheet_as_csv(
    raw: bytes, sheet: str | None, hidden_rows: str | None, notices: list[Notice], padded: bool = False
) -> Sheet:
    """By default the first sheet that holds a real table. If `padded`, numbers have the zeros of their formats."""
    return WORKERS.call(_read_sheet, raw, sheet, hidden_rows, padded, notices=notices, large=len(raw) > _LARGE_BYTES)


def _read_sheet(raw: bytes, sheet: str | None, hidden_rows: str | None, padded: bool, notices: list[Notice]) -> Sheet:
    try:
        if raw.startswith(ZIP):
            _check_unpacked(raw)
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            sheets = tuple(each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
            if sheet is not None and sheet not in sheets:
                raise InputError(f"There is no sheet called {sheet}. Choose from: {examples(sheets, 20)}.")
            chosen = _first_table(book, sheets) if sheet is None else sheet
            rows = _rows(book, chosen)
        unseen = _unseen(raw, chosen, len(rows))
        if padded and raw.startswith(ZIP):
            _pad(rows, padded_cells(raw, chosen))
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in zipfile, zlib or calamine, each in its own way
        raise InputError(
            "This file is not a workbook that can be read: it may be a document, or be damaged "
            f"or locked with a password. {SAVE_AS}"
        ) from None
    if not rows:
        raise InputError(f"The sheet {chosen} is empty. Choose a sheet or a file that holds a table.")
    if sheet is None and len(sheets) > 1:
        notices.append(Notice(NoticeKind.SHEET, f"Read the sheet {examples([chosen])}, one of {len(sheets)}."))
    if hidden := {at for at in unseen.hidden_rows if 0 <= at < len(rows) and any(cell != "" for cell in rows[at])}:
        if hidden_rows == "skip":
            rows = [[] if at in hidden else row for at, row in enumerate(rows)]
        notices.append(_hidden_notice(len(hidden), hidden_rows))
    return Sheet(_as_csv(rows), chosen, sheets, unseen.unsaved_formulas)


def formulas_notice(sheet: Sheet, names: list[str]) -> Notice:
    positions = sorted(set(sheet.unsaved_formulas))
    columns = [names[at] if at < len(names) and names[at] else f"column {at + 1}" for at in positions]
    message = (
        f"Found {counted(len(sheet.unsaved_formulas), 'formula')} with no saved value in {examples(columns)}: "
        "open the workbook in Excel and save it, to fill those gaps."
    )
    return Notice(NoticeKind.FORMULAS, message, columns[0])


def _unseen(raw: bytes, sheet: str, height: int) -> Unseen:
    if not raw.startswith(ZIP):
        return Unseen()
    return unseen_in_open_document(raw, sheet, height) or unseen_in(raw, sheet)


def _hidden_notice(count: int, choice: str | None) -> Notice:
    rows = f"{counted(count, 'row')} hidden or filtered out in the sheet"
    if choice:
        return Notice(NoticeKind.SKIPPED, f"{'Skipped' if choice == 'skip' else 'Kept'} {rows}.")
    offers = Offer("Leave hidden rows out", (("hidden_rows", "skip"),)), Offer("Keep them", (("hidden_rows", "keep"),))
    return Notice(NoticeKind.HIDDEN_ROWS, f"The table includes {rows}.", offers=offers)


def _first_table(book: CalamineWorkbook, sheets: tuple[str, ...]) -> str:
    """A hidden sheet, a cover or a list of the columns' meanings loses to a sheet with much more in it."""
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    shown = [name for name in sheets if name not in hidden] or sheets
    if len(shown) == 1:
        return shown[0]
    loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
    shapes = {sheet.name: (sheet.height, sheet.width) for sheet in loaded}
    largest = max(shapes, key=lambda name: prod(shapes[name]))
    ample = prod(shapes[largest]) / 4
    return next((name for name, (rows, width) in shapes.items() if rows > 20 and rows * width >= ample), largest)


def _rows(book: CalamineWorkbook, name: str) -> list[list[Any]]:
    """A cell that is merged down several rows holds for each of them."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _pad(rows: list[list[Any]], cells: Iterable[tuple[int, int, Padding]]) -> None:
    """Zeros are added, but no digit is rounded away."""
    for row, column, (before, after) in cells:
        if row < len(rows) and column < len(rows[row]) and type(number := rows[row][column]) in (int, float):
            digits = f"{abs(number):0{before + bool(after) + after}.{after}f}"
            if float(digits) == abs(number):
                rows[row][column] = "-" * (number < 0) + digits


def _as_csv(rows: list[list[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\0").writerows([_as_shown(cell) for cell in row] for row in rows)
    # With one line to a row, a line number is the row's number in the sheet.
    return text.getvalue().replace("\r", " ").replace("\n", " ").replace("\0", "\n").encode()


def _as_shown(cell: Any) -> Any:
    """A workbook holds 3 as 3.0, and 38:52:00 as a day and a bit."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    if not isinstance(cell, timedelta):
        return cell
    minutes, seconds = divmod(round(abs(cell.total_seconds()), 3), 60)
    clock = f"{'-' * (cell.days < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}"
    return f"{clock}:{seconds:06.3f}".rstrip("0").rstrip(".")


def without_zero_seconds(cells: pd.Series) -> pd.Series:
    """38:52, as the sheet shows it. Only for showing: read again, that could be minutes and seconds."""
    filled = cells.dropna()
    on_the_minute = all(part.str.fullmatch(r"-?\d+:\d\d:00").all() for part in (filled.head(), filled))
    return cells.str.removesuffix(":00") if on_the_minute else cells


def _check_unpacked(raw: bytes) -> None:
    """calamine sets aside memory for the whole rectangle up to a sheet's farthest cell."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, this workbook")
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                letters, last_row = {b"A"}, 0
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    letters.add(cell[1])
                    last_row = max(last_row, int(cell[2]))
                width = max(map(column_number, letters))
                check_width(width)
                check_cells(last_row, width)
