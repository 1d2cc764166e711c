"""How a column's numbers were written in their file.

A second file may be too short to show that 1,234 has a decimal comma, or that None is a category among 1 and 2.
A model knows both from its training file, so it asks for such cells as they were written. `Table.written` has them
all. A frame on its own has a few facts in `attrs`, which are enough for a short file or a regular one.
"""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.values import as_numbers, as_numerals, sample_of
from logreg.errors import InputError

_KEY = "logreg"


class Origin(NamedTuple):
    decimal: str | None = None
    guessed: bool = False  # nothing in the file showed that mark
    gap_words: Sequence[str] = ()  # those that could be categories
    spellings: Sequence[str | None] | None = None  # the usual text of each value; None if there are too many
    exceptions: Sequence[tuple[int, str | None]] = ()  # (row, text) where the same value is written in another way
    percent: bool = False  # they were written as 8.9%, and are held as 0.089


def attach_origins(frame: pd.DataFrame, origins: Mapping[str, Origin]) -> None:
    """As JSON with a line for each column: pandas would copy a dict in full whenever a column is taken."""
    lines = (f"\n{json.dumps(name)}:{json.dumps(origin)}" for name, origin in origins.items())
    frame.attrs[_KEY] = "{" + ",".join(lines) + "\n}"


def rename_origins(frame: pd.DataFrame, names: Mapping[str, str]) -> None:
    if _KEY in frame.attrs:
        attach_origins(frame, {names.get(name, name): each for name, each in json.loads(frame.attrs[_KEY]).items()})


def origin_of(cells: pd.Series) -> Origin:
    facts, key = cells.attrs.get(_KEY, ""), f"\n{json.dumps(str(cells.name))}:"
    start = facts.find(key)
    return Origin() if start < 0 else Origin(*json.JSONDecoder().raw_decode(facts, start + len(key))[0])


def file_columns(frame: pd.DataFrame) -> list[str]:
    """Those of the file that the frame was read from, whatever was dropped since. Empty if it was not read."""
    return list(json.loads(frame.attrs.get(_KEY, "{}")))


def decimal_of(cells: pd.Series) -> str | None:
    return origin_of(cells).decimal


def written_as_percent(cells: pd.Series) -> bool:
    return origin_of(cells).percent


def holds_percentages(cells: pd.Series, loose: bool = False) -> bool:
    """Whether its numbers count in hundredths, be they converted already or still text."""
    if cells.dtype.kind in "iufb":
        return written_as_percent(cells)
    return bool(as_numerals(sample_of(cells).astype("str").drop_duplicates(), loose).percentages.any())


def in_percent_points(cells: pd.Series) -> pd.Series:
    """The cells with 8.9 again where the reader made 0.089 of 8.9%. Text stays as it is."""
    if not written_as_percent(cells):
        return cells
    return cells.map(lambda cell: float(Decimal(str(cell)).scaleb(2)) if isinstance(cell, float) else cell)


def as_written(cells: pd.Series, written: pd.DataFrame | None, needed: bool) -> pd.Series:
    """The text behind numbers that could be read in another way. A cell that was edited since stays as it is.

    If that text is not known, the numbers stand, unless it is `needed`.
    """
    origin = origin_of(cells)
    if cells.dtype.kind not in "if" or not (origin.guessed or origin.gap_words):
        return cells
    numbers, restored = as_numbers(cells), cells.to_numpy(dtype=object, copy=True)
    if written is not None and cells.name in written and cells.index.isin(written.index).all():
        by_row = written[cells.name]
    elif origin.spellings is not None:
        usual = pd.Series(origin.spellings, dtype="str")
        found = pd.Index(as_numbers(usual, origin.decimal)).get_indexer(numbers)
        restored[found >= 0] = usual.to_numpy()[found[found >= 0]]
        by_row = pd.Series(dict(origin.exceptions), dtype="str")
    elif needed:
        raise InputError(
            f"{cells.name} has cells that can be read in two ways, and its frame alone does not say how they were "
            "written. Give the table from read_table instead of its frame, or give read_table the decimal mark."
        )
    else:
        return cells
    rows = np.flatnonzero(cells.index.isin(by_row.index))
    texts = by_row.reindex(cells.index[rows])
    unchanged = np.isclose(as_numbers(texts, origin.decimal), numbers[rows], rtol=0, atol=0, equal_nan=True)
    restored[rows[unchanged]] = texts.to_numpy()[unchanged]
    mixed = pd.Series(restored, dtype=object, name=cells.name)
    mixed.attrs = cells.attrs
    return mixed
