"""What a lesson is made of, and small parts that lessons share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logreg.data.dataset import Cases
from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.numerics.loss import Array
from logreg.numerics.newton import find_optimum
from logreg.numerics.objective import Objective
from logreg.numerics.resumable import Resumable, completed
from logreg.settings import RULES, Settings
from logreg.stage.axes import Figure, axis, figure, percent_axis
from logreg.stage.blocks import explanation, group, slider, toggle
from logreg.stage.buffers import numbers
from logreg.stage.jitter import jitter
from logreg.stage.panels.boundary import boundary_panel
from logreg.stage.panels.loss import LossView, loss_panel
from logreg.stage.picture import Picture, panels
from logreg.stage.scene import Block
from logreg.state.work import Work

Values = Mapping[str, Any]  # where the lesson's controls are, by name
Judgement = tuple[Sequence[Block], Collection[str]]
Trial = tuple[str, dict[str, Any]]  # what a lesson says of the visitor's own run, and the settings that it changes


@dataclass(frozen=True, eq=False)
class Exhibit:
    controls: Sequence[Block]
    reading: Sequence[Block]  # what the picture shows, in its own numbers
    picture: Block
    reached: Collection[str]  # the lesson's goals that hold now
    playable: bool = False
    plays: bool = False  # by itself, from step 0
    narrated: bool = False  # the reading is of the last step, and earlier steps tell their own story


def holding(**goals: Any) -> set[str]:
    return {name for name, holds in goals.items() if holds}


def knob(values: Values, name: str, label: str, about: str, stops: Sequence[float], word: Callable[..., str]) -> Block:
    position = int(np.abs(np.array(stops) - values[name]).argmin())
    return slider(name, label, about, stops, [word(stop) for stop in stops], position)


def scaling_switch(settings: Settings) -> Block:
    label = RULES["standardize"].label
    return group("row", toggle("standardize", label, settings.standardize), explanation(label, "standardize"))


def exact_weights(cases: Cases) -> Array:
    """For a few made-up cases, which take a millisecond."""
    return completed(find_optimum(Objective(*cases))).weights


def answer_dots(x: Array, labels: Array, chances: Array, spread: float = 0) -> Block:
    """Cases at the height of their answers."""
    return dots(x, labels + spread * jitter(len(x), seed=0), labels, chances)


def dots(x: Array, y: Array, labels: Array, chances: Array) -> Block:
    """Those that `chances` put on the wrong side of one half are outlined."""
    return {
        "mark": "dots",
        "x": numbers(x),
        "y": numbers(y),
        "yes": numbers(labels == 1),
        "outside": numbers(np.zeros(len(x), dtype=bool)),
        "rows": numbers(chances[:, None]),
        "weights": numbers([1]),
        "level": 0.5,
    }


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
    exhibit: Callable[..., Exhibit]  # of the controls' values, and the Picture if the lesson trains
    on_my_data: Callable[[Work, Run], Trial | Resumable[Trial]]
    table: Mapping[str, Any] = field(default_factory=dict)  # the example's size, noise and features
    saved_stops: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # for a web page; handles need them
    with_hill: bool = False  # `exhibit` also takes the Hill, or None while that is surveyed


def watched(
    picture: Picture, sliders: Sequence[Block], judge: Callable[[Diagnosis], Judgement], beside: Block | None = None
) -> Exhibit:
    """The boundary, and `beside` it the loss curve unless another panel is given.

    `judge` gives the reading and the goals that hold, once the verdict is known.
    """
    reading, reached = judge(picture.diagnosis) if picture.diagnosis else ([], ())
    beside = beside or loss_panel(
        picture.run, picture.first_frame, picture.best, LossView(with_batches=picture.details)
    )
    return Exhibit(sliders, reading, panels(boundary_panel(picture), beside), reached, playable=True, narrated=True)


def chance_figure(across: str, limits: tuple[float, float], up: str, beyond: float = 0.08) -> Figure:
    """A probability against a column. Room `beyond` 0% and 100% is shaded if there is much of it."""
    bands = [(-beyond, 0, "right"), (1, 1 + beyond, "left")] if beyond > 0.1 else []
    label = {"font": {"size": 12}, "padding": 8}
    shade = {
        "type": "rect",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "line": {"width": 0},
        "fillcolor": "rgba(224,72,90,.09)",
    }
    return figure(
        axis(across, limits, showgrid=False, ticks="outside", fixedrange=True),
        percent_axis(up, parts=2, limits=(-beyond, 1 + beyond), fixedrange=True),
        shapes=[
            shade
            | {
                "y0": low,
                "y1": high,
                "label": label | {"text": "impossible", "textposition": f"middle {side}"},
            }
            for low, high, side in bands
        ],
    )
