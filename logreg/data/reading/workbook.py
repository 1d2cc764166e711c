"""One sheet of a workbook as CSV, so that it is tidied by the same rules as any other file."""

import io
import re
import zipfile

import pandas as pd

from logreg.data.reading.source import SAVE_AS, check_cells, check_size
from logreg.data.table import Notice, check_width, examples
from logreg.errors import InputError

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def sheet_as_csv(raw: bytes, sheet: str | None, notices: list[Notice]) -> tuple[bytes, str, tuple[str, ...]]:
    """The text, the sheet that it came from (by default the first that holds a real table), and all the sheets."""
    try:
        if raw.startswith(_ZIP):
            _check_unpacked(raw)
        with pd.ExcelFile(io.BytesIO(raw), engine="calamine") as book:
            sheets = tuple(book.sheet_names)
            if sheet is not None and sheet not in sheets:
                raise InputError(f"There is no sheet called {sheet}. Choose from: {examples(sheets, 20)}.")
            chosen, cells = _first_table(book, sheets if sheet is None else (sheet,))
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in zipfile, zlib or calamine, each in its own way
        raise InputError(
            "This file is not a workbook that can be read: it may be a ZIP archive or a document, or be damaged "
            f"or locked with a password. {SAVE_AS}"
        ) from None
    if cells.empty:
        raise InputError(f"The sheet {chosen} is empty. Choose a sheet or a file that holds a table.")
    if sheet is None and len(sheets) > 1:
        notices.append(Notice("sheet", f"Read the sheet {examples([chosen])}, one of {len(sheets)}."))
    # With one line to a row, a line number is the row's number in the sheet.
    text = cells.to_csv(header=False, index=False, lineterminator="\0")
    return re.sub("[\r\n]", " ", text).replace("\0", "\n").encode(), chosen, sheets


def _first_table(book: pd.ExcelFile, sheets: tuple[str, ...]) -> tuple[str, pd.DataFrame]:
    """A cover sheet or a few notes lose to a later sheet with more in it."""
    small = {}
    for name in sheets:
        cells = pd.read_excel(book, name, header=None, dtype=object, keep_default_na=False)
        if len(cells) > 20 and cells.shape[1] > 1:
            return name, cells
        small[name] = cells
    return max(small.items(), key=lambda item: item[1].size)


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
                width = max(sum((code - 64) * 26**at for at, code in enumerate(column[::-1])) for column in letters)
                check_width(width)
                check_cells(last_row, width)
