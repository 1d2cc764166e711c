"""A table as it was read, with what had to be skipped or repaired."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Notice:
    """Something that the user should know about their data. `message` is plain text."""

    kind: str
    message: str
    column: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notices: tuple[Notice, ...] = ()
