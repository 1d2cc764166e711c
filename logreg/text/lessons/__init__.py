"""The lessons, as data. Their fixed words and settings are in lessons.toml; `readings` words what a run did."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Goal:
    """Something for the reader to bring about. These changes to the lesson's start do it for them."""

    label: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Lesson:
    tab: str
    title: str
    story: str
    question: str
    guesses: Sequence[str]
    answer: str  # one of the guesses
    task: str
    goals: Mapping[str, Goal]
    why: str  # it holds wherever the controls are
    page: str  # where "Try this on my data" leads
    start: Mapping[str, Any]  # settings, the lesson's own controls, and the `example` that it trains on
    table: Mapping[str, Any] = field(default_factory=dict)  # the example's size, noise and features


def _read() -> dict[str, Lesson]:
    written = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
    return {
        key: Lesson(**entry | {"goals": {name: Goal(**goal) for name, goal in entry["goals"].items()}})
        for key, entry in written.items()
    }


LESSONS = _read()
