"""The runs on show, each with the name and the colour that it has on every panel."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from logreg.analysis.pins import MOST_PINS, Pin
from logreg.text.comparison import data_difference


class Entry(NamedTuple):
    number: int | None  # None for a current run that is not pinned
    pin: Pin
    current: bool
    other_data: str | None  # how its data differs from the current run's

    @property
    def name(self) -> str:
        return f"Run {self.number}{' (now)' * self.current}" if self.number else "Now"

    @property
    def colour(self) -> str:
        return f"series-{self.number}" if self.number else "ink"


@dataclass(frozen=True)
class Lineup:
    current: Pin
    pins: Mapping[int, Pin]  # by number, oldest first

    @cached_property
    def current_number(self) -> int | None:
        return next((number for number, pin in self.pins.items() if pin.repeats(self.current)), None)

    @property
    def free_number(self) -> int | None:
        return next((number for number in range(1, MOST_PINS + 1) if number not in self.pins), None)

    @cached_property
    def entries(self) -> list[Entry]:
        pinned = [
            Entry(number, pin, number == self.current_number, data_difference(pin, self.current))
            for number, pin in sorted(self.pins.items())
        ]
        return pinned if self.current_number else [*pinned, Entry(None, self.current, True, None)]
