"""A table that is drawn by hand: dots of two classes on a sheet whose axes never move."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, isfinite, log10
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.choices import Choices
from logreg.data.numerals import Array
from logreg.data.table import Table
from logreg.errors import InputError

MOST_DOTS = 1500  # as many as a picture shows
_LAST_CELL = 2**11 - 1  # two cells and a class fit in three bytes
_STAND_INS = {0: (0, 0, False), 1: (_LAST_CELL, _LAST_CELL, True)}

Dot = tuple[int, int, bool]  # its cell across and up, and whether it is a yes


class SheetAxis(NamedTuple):
    name: str
    low: float
    high: float

    def cell(self, value: float) -> int:
        return round(min(max((value - self.low) / (self.high - self.low), 0), 1) * _LAST_CELL)

    def values(self, cells: Array) -> Array:
        """With no more digits than tell the cells apart."""
        size = (self.high - self.low) / _LAST_CELL
        return (self.low + size * cells).round(ceil(-log10(size / 2)))


_X, _Y = SheetAxis("x", 0, 10), SheetAxis("y", 0, 10)


@dataclass(frozen=True, eq=False)
class Drawing:
    across: SheetAxis = _X
    up: SheetAxis = _Y
    target: str = "Colour"
    yes: str = "orange"
    no: str = "blue"
    dots: Mapping[int, Dot] = field(default_factory=dict)  # by an ID that lasts while other dots come and go
    private: bool = False  # a copy of a visitor's own file, which no address may hold

    def __post_init__(self) -> None:
        spans = all(isfinite(axis.high - axis.low) and axis.high - axis.low > 1e-200 for axis in (self.across, self.up))
        if not spans or len({self.across.name, self.up.name, self.target}) < 3 or self.yes == self.no:
            raise InputError("A drawing needs two axes and two classes, each with a name of its own.")
        if len(self.dots) > MOST_DOTS:
            raise InputError(f"A drawing holds up to {MOST_DOTS:,} dots. Erase some first.")

    @property
    def can_be_learnt(self) -> bool:
        return len({yes for _, _, yes in self.dots.values()}) == 2

    @property
    def choices(self) -> Choices:
        """No rule for real tables applies."""
        rules = {"hold_out": "random", "counts": None, "trials": None, "codes": None}
        return Choices(self.target, (self.yes,), (self.across.name, self.up.name)).but(**rules)

    def places(self) -> tuple[Array, Array, Array]:
        """Each dot's across, up and whether it is a yes."""
        across, up, yes = np.array(list(self.dots.values()), dtype=int).reshape(-1, 3).T
        return self.across.values(across), self.up.values(up), yes == 1

    def table(self) -> Table:
        """Until it can be learnt, two dots stand in for it. Nothing that is learnt from them may be shown."""
        across, up, yes = (self if self.can_be_learnt else replace(self, dots=_STAND_INS)).places()
        frame = pd.DataFrame(
            {self.across.name: across, self.up.name: up, self.target: np.where(yes, self.yes, self.no)}
        )
        return Table(frame, built_in=True, ranges={axis.name: (axis.low, axis.high) for axis in (self.across, self.up)})

    def edited(self, edits: Mapping[int, Sequence[float] | None]) -> "Drawing":
        """Each edit is a dot's across, up and class, or None to erase it."""
        dots = dict(self.dots)
        for key, edit in edits.items():
            if edit is None:
                dots.pop(key, None)
            else:
                dots[key] = self.across.cell(edit[0]), self.up.cell(edit[1]), bool(edit[2])
        return replace(self, dots=dots)

    def packed(self) -> str:
        """The dots, in four characters each."""
        numbers = (across << 12 | up << 1 | yes for across, up, yes in self.dots.values())
        return urlsafe_b64encode(b"".join(number.to_bytes(3) for number in numbers)).decode()

    def unpacked(self, packed: str) -> "Drawing":
        raw = urlsafe_b64decode(packed)
        numbers = (int.from_bytes(raw[at : at + 3]) for at in range(0, len(raw) - 2, 3))
        dots = ((number >> 12 & _LAST_CELL, number >> 1 & _LAST_CELL, bool(number & 1)) for number in numbers)
        return replace(self, dots=dict(enumerate(dots)))
