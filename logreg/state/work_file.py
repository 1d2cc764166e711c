"""The file that Save → My work writes: a ZIP archive of one JSON document and the table's own bytes."""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from logreg.data.reading.archive import DAMAGE, ZIP
from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.model.records import deserialize, parsed_json, require, serialize
from logreg.numerics.resumable import Progress, Resumable
from logreg.state.source import Origin, StoredFile
from logreg.state.work import Work
from logreg.state.work_format import FORMAT, VERSION, SavedFile, check_document, document_of, document_schema, work_of

SUFFIX = ".logreg"
_DOCUMENT, _TABLE = "logreg-work.json", "table"
_NAME_AT = 30  # where a ZIP archive has the name of its first entry
_DOCUMENT_MEGABYTES = 4  # twice what the widest table allowed takes, with every pin
_PIECE_BYTES = 2**20
_WAY_OUT = "Choose a file that this program saved, or save the work again."


def writing_work(work: Work, with_table: bool = True) -> Resumable[bytes]:
    """An example is named and a drawing is written out, so `with_table` matters only for a file."""
    file = work.source.file
    raw = file.read() if file else b""
    document = document_of(work, SavedFile(file.name, sha256(raw).hexdigest(), with_table) if file else None)
    text = json.dumps(serialize(document_schema(), document), indent=1, ensure_ascii=False, default=np.generic.item)
    if len(text.encode()) > _DOCUMENT_MEGABYTES * 2**20:
        raise InputError("This work holds too many choices to be opened again. Unpin some runs.")
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_DOCUMENT, text)
        if file and with_table:
            with archive.open(_TABLE, "w") as member:
                for first in range(0, len(raw), _PIECE_BYTES):
                    yield Progress(first / len(raw))
                    member.write(raw[first : first + _PIECE_BYTES])
    return saved.getvalue()


def is_work_file(file: StoredFile) -> bool:
    """By its first bytes, so that one which is cut short is still known for what it is."""
    start = file.signature
    return start.startswith(ZIP) and start[_NAME_AT:].startswith(_DOCUMENT.encode())


class SavedWork(NamedTuple):
    """A file that has been read and checked, and whose table has not been read yet."""

    name: str
    document: SimpleNamespace
    file: StoredFile | None

    @property
    def lacks(self) -> str | None:
        """The name of the file that it was saved without."""
        return self.document.file.name if self.document.file and not self.file else None

    def was_made_on(self, file: StoredFile) -> bool:
        return sha256(file.read()).hexdigest() == self.document.file.sha256

    def work(self, file: StoredFile | None = None) -> Work:
        """On `file`, if it lacks its own."""
        with _refusing_damage():
            return work_of(self.document, self.file or file)


def read_work(saved: StoredFile, origin: Origin = "work") -> SavedWork:
    """The sizes that the archive declares are not trusted, and nothing is written to disk."""
    with _refusing_damage(), _opened(saved.read()) as archive:
        document = _document(_member(archive, _DOCUMENT, _DOCUMENT_MEGABYTES, "its list of choices"))
        if not (document.file and document.file.included):
            return SavedWork(saved.name, document, None)
        raw = _member(archive, _TABLE, LIMITS.megabytes, "its table")
        require(sha256(raw).hexdigest() == document.file.sha256, "its table has been changed")
        return SavedWork(saved.name, document, StoredFile(document.file.name, raw, origin))


def _document(text: bytes) -> SimpleNamespace:
    parsed = parsed_json(text)
    require(isinstance(parsed, dict) and parsed.get("format") == FORMAT, "it does not name its format")
    if isinstance(parsed.get("version"), int) and parsed["version"] > VERSION:
        raise InputError(
            f"This work was saved by a newer release, in a format after version {VERSION}. Update logreg to open it."
        )
    document = deserialize(document_schema(), parsed, "the file")
    check_document(document)
    return document


def _opened(raw: bytes) -> zipfile.ZipFile:
    # Listing millions of entries would take seconds. A table that is a workbook brings marks of its own.
    require(raw.count(b"PK\x01\x02") < 100_000, "it holds too many entries")
    try:
        return zipfile.ZipFile(io.BytesIO(raw))
    except DAMAGE:
        raise ValueError("it is cut short") from None


def _member(archive: zipfile.ZipFile, name: str, megabytes: int, what: str) -> bytes:
    require(name in archive.namelist(), f"{what} is missing")
    entry = archive.getinfo(name)
    # Python unpacks the other methods with no bound on memory.
    require(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "it is packed in an unusual way")
    if entry.file_size > megabytes * 2**20:
        raise InputError(f"Unpacked, {what} is over the limit of {megabytes:,} MB.")
    try:
        with archive.open(entry) as member:
            return member.read(entry.file_size + 1)  # no more than it declared, and then the checksum fails
    except DAMAGE:
        raise ValueError(f"{what} cannot be unpacked") from None


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except ArithmeticError:
        raise InputError(f"This saved work is damaged: its numbers are out of range. {_WAY_OUT}") from None
    except ValueError as error:
        raise InputError(f"This saved work is damaged: {error}. {_WAY_OUT}") from None
