"""From a file to a Table."""

import io
from os import PathLike
from pathlib import Path

import pandas as pd

from logreg.data.table import Table
from logreg.errors import InputError


def read_table(
    source: str | PathLike[str] | bytes,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a table from a path or from a file's bytes."""
    raw = source if isinstance(source, bytes) else Path(source).read_bytes()
    try:
        return Table(pd.read_csv(io.BytesIO(raw), index_col=False))
    except ValueError as error:
        raise InputError(f"This file is not a table that can be read ({error}). Save it as CSV.") from None
