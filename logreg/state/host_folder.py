"""The tables and saved works in the folder `LOGREG_TABLES`. Each is read once, for all visitors."""

import os
import stat
from collections import defaultdict
from pathlib import Path
from threading import Lock

from logreg.data.reading.source import check_size
from logreg.errors import InputError
from logreg.state.sharing import as_shared
from logreg.state.source import Reading, StoredFile, file_source
from logreg.state.tables import begun_on
from logreg.state.work import Hosted, Work
from logreg.state.work_file import SUFFIX, is_work_file, read_work

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
_SUFFIXES = (SUFFIX, *_TEXT_SUFFIXES, ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet", ".gz", ".zip")
_HIDDEN = (".", "~$")  # the second is Excel's mark on a workbook that is open
# The file may have been replaced by a link or a pipe since it was listed.
_PLAIN_FILE_ONLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)

Stamp = tuple[str, int, int, int]  # its path, and what changes when a file does

_opened: dict[Stamp, Work | str] = {}  # or why it cannot be opened
_opening: defaultdict[Stamp, Lock] = defaultdict(Lock)


def hosted_names() -> list[str]:
    return sorted(_listing(), key=str.casefold)


def is_table_name(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def hosted_work(name: str) -> Work:
    """As a student first sees it. The name is only ever looked up in the list, and never made into a path."""
    if not (stamp := _listing().get(name)):
        raise InputError("This server does not offer that table, or no longer does.")
    with _opening[stamp]:  # a class arrives all at once
        if not (opened := _opened.get(stamp)):
            opened = _opened[stamp] = _open(name, stamp[0])
    if isinstance(opened, str):
        raise InputError(f"This server's {name} cannot be used, so tell whoever put it there. {opened}")
    return opened


def _listing() -> dict[str, Stamp]:
    """Made afresh each time, which also lets go of whatever has changed or gone."""
    found = {}
    try:
        entries = list(Path(folder).iterdir()) if (folder := os.environ.get("LOGREG_TABLES")) else []
    except OSError:
        entries = []
    for path in entries:
        if is_table_name(path.name) and path.name.isprintable() and not path.name.startswith(_HIDDEN):
            try:
                facts = path.lstat()
            except OSError:
                continue
            if stat.S_ISREG(facts.st_mode):
                found[path.name] = str(path), facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns
    for stamp in set(_opening).difference(found.values()):
        _opened.pop(stamp, None)
        _opening.pop(stamp, None)
    return found


def _open(name: str, path: str) -> Work | str:
    try:
        with open(path, "rb", opener=lambda path, flags: os.open(path, flags | _PLAIN_FILE_ONLY)) as stream:
            size = os.fstat(stream.fileno()).st_size
            check_size(size, "It")
            file = StoredFile(name, stream.read(size), "host")
        work = _saved(file) if is_work_file(file) else begun_on(file_source(Reading(file)))
    except OSError as error:
        return f"It cannot be read ({error.strerror})."
    except InputError as error:
        return str(error)
    return work.but(hosted=Hosted(name, work))


def _saved(file: StoredFile) -> Work:
    saved = read_work(file, "host")
    if saved.lacks:
        raise InputError("It was saved without its table.")
    return as_shared(saved.work())
