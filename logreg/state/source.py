"""A table and where it came from: an example, a drawing, or a file."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from typing import Any, Literal

import pandas as pd
import pyarrow as pa

from logreg.cache import Cache, cached_property
from logreg.data.drawing import Drawing
from logreg.data.examples import EXAMPLES, USUAL_NOISE, example_table
from logreg.data.reading import cells_to_show, read_table
from logreg.data.reading.archive import first_bytes, unpacked
from logreg.data.reading.parquet import is_parquet
from logreg.data.reading.source import refuse_other_formats
from logreg.data.reading.workbook import is_workbook, sheet_as_csv
from logreg.data.table import ReadOptions, Table
from logreg.data.values import label_of
from logreg.errors import InputError
from logreg.numerics.resumable import Resumable
from logreg.state.threads import in_a_thread

OWN_FILE, DRAWN = "own", "drawn"
DRAWN_TITLE = "Draw your own"
PASTED = "the pasted table"  # in place of a file's name
_HEAD_BYTES = 2**18
_SHARED_READINGS = 8
_serials = count()

Origin = Literal["visitor", "work", "host"]  # who brought a file: the visitor, a saved work, or the host's folder


class StoredFile:
    """A visitor's file. Compressed, because as text a table takes about as much memory as all its numbers."""

    def __init__(self, name: str, raw: bytes, origin: Origin = "visitor") -> None:
        self.name, self.size, self.origin, self.signature = name, len(raw), origin, raw[:64]
        self.tables = Cache(_SHARED_READINGS)  # of a host's file, which all visitors share
        self.head = first_bytes(raw, _HEAD_BYTES)  # of the table, if the file is an archive
        self._packed: bytes = pa.compress(raw, "zstd", asbytes=True)
        self.nbytes = len(self._packed) + len(self.head)

    @property
    def head_is_whole(self) -> bool:
        return len(self.head) < _HEAD_BYTES

    @property
    def has_options(self) -> bool:
        """Parquet leaves nothing to guess."""
        return not is_parquet(self.head)

    def read(self) -> bytes:
        return pa.decompress(self._packed, self.size, "zstd", asbytes=True)


@dataclass(frozen=True, eq=False)
class Reading:
    """One try at a file."""

    file: StoredFile
    asked: ReadOptions = ReadOptions()  # only what the user chose: a named decimal mark is forced on every column
    used: ReadOptions = ReadOptions()  # with the guesses, as far as they are known
    sheets: tuple[str, ...] = ()
    table: Table | None = None  # none if it could not be read
    serial: int = field(default_factory=_serials.__next__)  # goes into widget keys

    def again(self, asked: ReadOptions) -> "Reading":
        return Reading(self.file, asked, replace(asked, sheet=asked.sheet or self.used.sheet), self.sheets)

    def for_another_try(self) -> "Reading | None":
        """This try with its sheets listed, or None if no option could make a table of the file."""
        with suppress(InputError):
            raw = unpacked(self.file.read(), [])
            refuse_other_formats(raw)
            if is_workbook(raw) and not self.sheets:
                sheet = sheet_as_csv(raw, None, None, [])
                return replace(self, used=replace(self.used, sheet=sheet.name), sheets=sheet.all_names)
            return self if self.file.has_options else None
        return None


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    table: Table
    reading: Reading | None = None
    example: str | None = None
    size: int | None = None
    noise: float = USUAL_NOISE
    share: float | None = None  # of yes
    drawing: Drawing | None = None
    serial: int = field(default_factory=_serials.__next__)  # goes into widget keys, so nothing is inherited

    @property
    def key(self) -> str:
        """An example's name, or else its kind."""
        return self.example or (DRAWN if self.drawing else OWN_FILE)

    @property
    def shape(self) -> dict[str, Any]:
        """What a generated example is made from."""
        return {"size": self.size, "noise": self.noise, "share": self.share}

    @property
    def subject(self) -> str:
        """The same for as long as the columns are, so that a dot can be moved without drawing the page anew."""
        return repr((self.drawing.across, self.drawing.up, self.drawing.choices)) if self.drawing else str(self.serial)

    @property
    def is_blank(self) -> bool:
        """Whether it is a drawing that lacks dots of a class."""
        return bool(self.drawing and not self.drawing.can_be_learnt)

    @property
    def file(self) -> StoredFile | None:
        return self.reading.file if self.reading else None

    def holding(self, table: Table) -> "Source":
        """With the same table under other names."""
        return replace(self, table=table, reading=self.reading and replace(self.reading, table=table))

    def anew(self) -> "Source":
        """The same, but not taken for it."""
        return replace(self, serial=next(_serials))

    def replaces(self, other: "Source") -> bool:
        """Whether the work on both cannot be kept. There is one own file, but each of its sheets has its own work."""
        another_sheet = self.file is other.file and self.table.options.sheet != other.table.options.sheet
        return self.key == other.key and not another_sheet

    def reading_cells(self) -> Resumable[pd.DataFrame]:
        """Every cell as text, untidied: 69 stays 69, and 3.10 stays 3.10. It is too large to keep with the table."""
        yield None
        frame = self.table.frame
        if not self.reading:
            return frame.map(label_of, na_action="ignore").astype("str")
        file, asked = self.reading.file, self.reading.asked
        return (yield from in_a_thread(lambda: cells_to_show(file.read(), asked, frame)))

    @cached_property
    def nbytes(self) -> int:
        """What a visitor who holds it costs the server."""
        if self.file and self.file.origin == "host":
            return 0
        return int(self.table.frame.memory_usage().sum()) + (self.file.nbytes if self.file else 0)


def example_source(key: str, size: int | None = None, noise: float = USUAL_NOISE, share: float | None = None) -> Source:
    example = EXAMPLES[key]
    shape = size or example.size, noise, example.share and (share or example.share)
    return Source(example.title, example_table(key, *shape), None, key, *shape)


def drawn_source(drawing: Drawing) -> Source:
    return Source("your drawing", drawing.table(), drawing=drawing)


def file_source(reading: Reading) -> Source:
    file = reading.file

    def read() -> Table:
        return read_table(file.read(), **asdict(reading.asked))

    table = file.tables.get(reading.asked, read) if file.origin == "host" else read()
    return Source(reading.file.name, table, replace(reading, used=table.options, sheets=table.sheets, table=table))
