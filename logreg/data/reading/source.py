"""A file's bytes: their size and their format."""

import re
from os import PathLike
from pathlib import Path

from logreg.errors import InputError
from logreg.limits import LIMITS

SAVE_AS = "Save the table as CSV or as an Excel workbook."
_OTHER_FORMATS = {
    rb"%PDF-": f"a PDF, not a table. {SAVE_AS}",
    rb"version https://git-lfs": "a Git LFS pointer, not the table itself. Download the real file.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": f"a picture, not a table. {SAVE_AS}",
    rb"(?s)BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\x00 ]": (
        "an archive of a kind that cannot be opened here. Unpack it and choose the table inside."
    ),
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01": "a Stata data set. In Stata, save it as CSV with “export delimited”.",
    rb"\$FL[23]@\(#\)|.{40}ASCII SPSS PORT": "an SPSS data set. In SPSS, choose File, Save As, and then CSV or Excel.",
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": f"a SAS data set. {SAVE_AS}",
    rb"RD[XA][23]\n|X\n\x00\x00\x00[\x02\x03]": "an R data file. In R, save the table with write.csv.",
    rb"ARROW1\x00|SQLite format 3|\x93NUMPY": f"in a binary format that cannot be read here. {SAVE_AS}",
    rb"(?i)\s*<(!doctype|html|\?xml|table)": f"a web page or XML, not a table. {SAVE_AS}",
    rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[': f"JSON, not rows and columns. {SAVE_AS}",
    rb"\{\\rtf": f"a formatted document, not a table. {SAVE_AS}",
}
_SIGNATURES = {re.compile(signature): what for signature, what in _OTHER_FORMATS.items()}


def load(source: str | PathLike[str] | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        check_size(len(source), "This file")
        return bytes(source)
    try:
        check_size(Path(source).stat().st_size, "This file")
        return Path(source).read_bytes()
    except OSError as error:
        raise InputError(f"{str(source)[:200]} cannot be opened ({error.strerror}). Check the path.") from None


def check_size(size: int, subject: str) -> None:
    if size > LIMITS.megabytes * 2**20:
        raise InputError(
            f"{subject} is {size / 2**20:,.1f} MB, over the limit of {LIMITS.megabytes:,} MB. "
            "Keep fewer rows or columns."
        )


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > LIMITS.cells:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns is over the limit of {LIMITS.cells:,} cells. "
            "Keep fewer, and delete any stray cells far from the table."
        )


def refuse_other_formats(raw: bytes) -> None:
    if not raw:
        raise InputError("This file is empty. Choose one that holds a table.")
    head = raw[:1000].removeprefix(b"\xef\xbb\xbf")
    for signature, what in _SIGNATURES.items():
        if signature.match(head):
            raise InputError(f"This file is {what}")
