"""A table as it was read, with what had to be skipped or repaired."""

from dataclasses import dataclass, field

import pandas as pd

from logreg.cache import Cache
from logreg.data.notices import Notice
from logreg.errors import InputError
from logreg.limits import LIMITS

# What the override boxes offer: the value for ReadOptions, and its name for people.
ENCODINGS = {
    "ascii": "Plain ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte order mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1253": "Greek (Windows-1253)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Chinese, simplified (GB18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (CP949)",
}
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
DECIMALS = {".": "point", ",": "comma"}

SAVED_INDEX = "saved index"  # the name given to the unnamed first column that pandas and R write


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None leaves that choice to a guess."""

    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # a line number, from 1; 0 means that there is no header
    decimal: str | None = None
    sheet: str | None = None
    hidden_rows: str | None = None  # of a workbook: "keep" or "skip"; None keeps them, and asks
    total_rows: str | None = None  # "keep" takes totals and subtotals for cases


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notices: tuple[Notice, ...] = ()
    options: ReadOptions = ReadOptions()  # as used; None where one does not apply
    sheets: tuple[str, ...] = ()
    # Cells as text, with nothing tidied: the columns that could be read in another way, or from `read_cases` all.
    written: pd.DataFrame | None = None
    built_in: bool = False  # an example: it keeps a random split and the usual batch, so that links to it hold
    names: tuple[tuple[str, str], ...] = ()  # for each renamed column, the file's name and the present one
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)  # a drawing's fixed axes, by column
    cache: Cache = field(default_factory=Cache, repr=False, init=False)  # facts about its columns

    def name_in_file(self, name: str) -> str:
        return next((in_file for in_file, given in self.names if given == name), name)


def check_width(columns: int) -> None:
    if columns > LIMITS.columns:
        raise InputError(f"This table has {columns:,} columns, over the limit of {LIMITS.columns:,}. Keep fewer.")
