"""A file's bytes: their size, their format and their text."""

import re
from os import PathLike
from pathlib import Path

import chardet

from logreg.data.table import ENCODINGS
from logreg.errors import InputError
from logreg.limits import LIMITS

SAVE_AS = "Save the table as CSV or as an Excel workbook."
_OTHER_FORMATS = {
    rb"%PDF-": f"a PDF, not a table. {SAVE_AS}",
    rb"version https://git-lfs": "a Git LFS pointer, not the table itself. Download the real file.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": f"a picture, not a table. {SAVE_AS}",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive. Unpack it and choose the table inside.",
    rb"PAR1\x15|ARROW1\x00|SQLite format 3|\x93NUMPY": f"in a binary format that cannot be read here. {SAVE_AS}",
    rb"(?i)\s*<(!doctype|html|\?xml|table)": f"a web page or XML, not a table. {SAVE_AS}",
    rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[': f"JSON, not rows and columns. {SAVE_AS}",
    rb"\{\\rtf": f"a formatted document, not a table. {SAVE_AS}",
}
LONG_ROW_CURE = "Keep fewer columns, and leave out those of long text."
_LONGEST_LINE, _SAMPLE_BYTES = 2**23, 2**16
_LONE_RETURN = re.compile(rb"\r(?!\n)")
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


def check_lines(raw: bytes, encoding: str | None) -> None:
    """Refuse a huge line before it is decoded or split, which takes twenty times its size."""
    start = 0
    while (stop := start + _LONGEST_LINE) < len(raw):
        feed = raw.rfind(b"\n", start, stop)
        end = max(feed, raw.rfind(b"\r", max(start, feed), stop))
        if end < 0:
            above = raw[: start + 3] if start else b""  # with the rest of a line end in UTF-16 or UTF-32
            text = _decoded(above, encoding or _detected(raw[:_SAMPLE_BYTES]), "ignore")
            line = 1 + text.count("\n") + text.count("\r") - text.count("\r\n")
            raise InputError(
                f"Line {line:,} of this file is over {_LONGEST_LINE >> 20} megabytes long. {LONG_ROW_CURE}"
            )
        start = end + 1


def as_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The file's text as UTF-8 with \\n for every line end, and the encoding that it had."""
    check_lines(raw, encoding)
    encoding = _detected(raw) if encoding is None else encoding
    decoded = _decoded(raw, encoding, "strict")
    text = raw if encoding in ("ascii", "utf-8", "utf-8-sig") else decoded.encode()
    del decoded
    if b"\0" in text:  # fixed-width exports pad with these
        text = text.replace(b"\0", b"")
    if b"\r" in text:
        text = _LONE_RETURN.sub(b"\n", text).replace(b"\r", b"")
    return text.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a"), encoding


def _detected(raw: bytes) -> str:
    found = chardet.detect(raw, max_bytes=len(raw), include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if found is None:
        raise InputError(f"This file is not text, so it holds no table that can be read. {SAVE_AS}")
    return found


def _decoded(raw: bytes, encoding: str, errors: str) -> str:
    try:
        return raw.decode(encoding, errors)
    except (UnicodeError, LookupError):
        raise InputError(f"This file is not {encoding} text. Choose another encoding, or save it as UTF-8.") from None
