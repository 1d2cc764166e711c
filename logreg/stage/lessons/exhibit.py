"""What a lesson puts beside its words, and small parts that lessons share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.analysis.placing import jitter
from logreg.numerics.loss import Array
from logreg.settings import RULES, Settings
from logreg.stage.blocks import explanation, group, slider, toggle
from logreg.stage.pieces import numbers
from logreg.stage.scene import Block

Values = Mapping[str, Any]  # where the lesson's controls are, by name


@dataclass(frozen=True, eq=False)
class Exhibit:
    controls: Sequence[Block]
    reading: Sequence[Block]  # what the picture shows, in its own numbers
    picture: Block
    reached: Collection[str]  # the lesson's goals that hold now
    playable: bool = False


def holding(**goals: Any) -> set[str]:
    return {name for name, holds in goals.items() if holds}


def knob(values: Values, name: str, label: str, about: str, stops: Sequence[float], word: Callable[..., str]) -> Block:
    position = int(np.abs(np.array(stops) - values[name]).argmin())
    return slider(name, label, about, stops, [word(stop) for stop in stops], position)


def scaling_switch(settings: Settings) -> Block:
    label = RULES["standardize"].label
    return group("row", toggle("standardize", label, settings.standardize), explanation(label, "standardize"))


def answer_dots(x: Array, labels: Array, chances: Array, spread: float = 0) -> Block:
    """Cases at the height of their answers. Those that `chances` put on the wrong side of one half are outlined."""
    return {
        "mark": "dots",
        "x": numbers(x),
        "y": numbers(labels + spread * jitter(len(x), seed=0)),
        "yes": numbers(labels == 1),
        "outside": numbers(np.zeros(len(x), dtype=bool)),
        "rows": numbers(chances[:, None]),
        "weights": numbers([1]),
        "level": 0.5,
    }
