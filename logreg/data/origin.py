"""How a frame's numbers were written in their file. It travels in `frame.attrs`.

A second file may be too short to show that 1,234 has a decimal comma, or that None is a category among 1 and 2.
A model knows both from its training file, so it asks for such cells as they were written.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from logreg.data.numerals import Array

_KEY = "logreg"


class Origin(str):
    """A str, because pandas and Arrow compare `attrs` and save them as JSON."""

    decimals: dict[str, str]  # by column, where the file showed which mark it uses
    written: dict[str, tuple[pa.ChunkedArray, Array]]  # by column: its cells, and the numbers made of them

    @classmethod
    def empty(cls) -> "Origin":
        origin = cls("read_table")
        origin.decimals, origin.written = {}, {}
        return origin

    def attach(self, frame: pd.DataFrame) -> None:
        frame.attrs[_KEY] = self

    def __deepcopy__(self, memo: Any) -> "Origin":
        return self  # pandas copies `attrs` at every step


def decimal_of(cells: pd.Series) -> str | None:
    origin = cells.attrs.get(_KEY)
    return origin.decimals.get(cells.name) if isinstance(origin, Origin) else None


def as_written(cells: pd.Series) -> pd.Series:
    """The text behind a column that could be read in another way, unless its cells have been changed since."""
    origin = cells.attrs.get(_KEY)
    if not isinstance(origin, Origin) or cells.name not in origin.written or cells.dtype.kind not in "if":
        return cells
    texts, numbers = origin.written[cells.name]
    rows = cells.index.to_numpy()
    if rows.dtype.kind != "i" or not ((rows >= 0) & (rows < len(texts))).all():
        return cells
    unchanged = np.array_equal(numbers[rows], cells.to_numpy(dtype=np.float64, na_value=np.nan), equal_nan=True)
    return pd.Series(texts.take(rows), dtype="str", name=cells.name) if unchanged else cells
