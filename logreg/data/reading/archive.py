"""The one table in a .gz or a .zip."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from logreg.data.notices import Notice, NoticeKind
from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.phrases import counted, examples

ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_CHUNK = 2**20
_OFFICE_PART = re.compile(r"\[Content_Types\]\.xml$|mimetype$|xl/")
_SYSTEM_FILE = re.compile(r"(^|/)(\.[^/]*|__MACOSX/.*|Thumbs\.db|)$")
_DESCRIPTION = re.compile(r"(?i)(^|/)(read_?me|licen[sc]e)[^/]*$|\.(md|pdf|docx?|html?|names|json|png|jpe?g)$")
# RuntimeError is a password, or a method that Python lacks.
DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


def unpacked(raw: bytes, notices: list[Notice]) -> bytes:
    """Any other file comes back as it is. The sizes that an archive declares are not trusted."""
    with _opened(raw, notices) as stream:
        if stream is None:
            return raw
        content = io.BytesIO()
        while chunk := stream.read(_CHUNK):
            if content.tell() + len(chunk) > LIMITS.megabytes * 2**20:
                raise InputError(
                    f"Unpacked, this file is over the limit of {LIMITS.megabytes:,} MB. Keep fewer rows or columns."
                )
            content.write(chunk)
    inner = content.getvalue()
    if _is_archive(inner):
        raise InputError("This archive holds another archive. Unpack it and choose the table inside.")
    return inner


def first_bytes(raw: bytes, most: int) -> bytes:
    """The start of what `unpacked` gives; nothing if that would be refused."""
    with suppress(InputError), _opened(raw, []) as stream:
        return raw[:most] if stream is None else stream.read(most)
    return b""


def _is_archive(raw: bytes) -> bool:
    """A workbook is a ZIP file too."""
    if raw.startswith(ZIP):
        with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return not any(map(_OFFICE_PART.match, archive.namelist()))
    return raw.startswith(_GZIP)


@contextmanager
def _opened(raw: bytes, notices: list[Notice]) -> Iterator[IO[bytes] | gzip.GzipFile | None]:
    try:
        if not _is_archive(raw):
            yield None
        elif raw.startswith(_GZIP):
            with gzip.GzipFile(fileobj=io.BytesIO(raw)) as stream:
                yield stream
        else:
            with zipfile.ZipFile(io.BytesIO(raw)) as archive, archive.open(_only_table(archive, notices)) as member:
                yield member
    except InputError:
        raise
    except DAMAGE:
        raise InputError(
            "This archive is damaged or locked with a password. Unpack it and choose the table inside."
        ) from None


def _only_table(archive: zipfile.ZipFile, notices: list[Notice]) -> zipfile.ZipInfo:
    files = [file for file in archive.infolist() if not _SYSTEM_FILE.search(file.filename)]
    tables = [file for file in files if not _DESCRIPTION.search(file.filename)] or files
    names = examples(file.filename for file in tables)
    if len(tables) != 1:
        held = f"{counted(len(tables), 'file')} ({names}). Unpack it and choose one" if tables else "no table"
        raise InputError(f"This ZIP archive holds {held}.")
    if tables[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods with no bound on memory.
        raise InputError("This ZIP archive is packed in an unusual way. Unpack it and choose the table inside.")
    if len(files) > 1:
        notices.append(Notice(NoticeKind.SHEET, f"Read {names}, one of {len(files):,} files in the archive."))
    return tables[0]
