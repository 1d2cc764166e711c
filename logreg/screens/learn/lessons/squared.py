"""Why not squared error? Both losses as ground for descent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import Array, case_losses, loss_gradient, sigmoid
from logreg.phrases import loss_text, signed
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Trial, Values, holding, knob
from logreg.screens.learn.my_rows import costliest_row
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure
from logreg.stage.blocks import chart, group, heading, legend, text
from logreg.stage.buffers import numbers
from logreg.stage.picture import panels
from logreg.stage.scene import Block
from logreg.state.work import Work

STEPS = 100
WEIGHTS: Array = np.linspace(-6.5, 6.5, 261)
# Four cases that a positive weight suits, and a far one that it does not.
_VALUES = np.array([1.0, 1.0, -1.0, -1.0, 5.0])
_LABELS = np.array([1.0, 1.0, 0.0, 0.0, 0.0])
_NEAR_LOWEST = 0.03
_AT_REST = 1e-3
_ENDINGS = {
    "lowest": "gets to the bottom",
    "dip": "is caught in a dip, with lower ground beyond the bump",
    "flat": "is stuck on a flat, far above the bottom",
}


@dataclass(frozen=True)
class Loss:
    """A price for each case, and its slope along the score."""

    of_cases: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]

    def heights(self, weights: Array) -> Array:
        return self.of_cases(np.outer(weights, _VALUES), _LABELS).mean(axis=1)

    def walk(self, start: float) -> Array:
        """The weight at each step of descent, with a learning rate of 1."""
        weights = [start]
        for _ in range(STEPS):
            weights.append(weights[-1] - float(loss_gradient(_VALUES, self.slope(weights[-1] * _VALUES, _LABELS))))
        return np.array(weights)

    def ending(self, walk: Array) -> Literal["lowest", "dip", "flat"]:
        """Where a walk got to: as low as any, at rest higher up, or still on its way."""
        if self.heights(walk[-1:])[0] < self.heights(WEIGHTS).min() + _NEAR_LOWEST:
            return "lowest"
        return "dip" if abs(walk[-1] - walk[-2]) < _AT_REST else "flat"


LOG_LOSS = Loss(case_losses, lambda scores, labels: sigmoid(scores) - labels)


SQUARED_ERROR = Loss(
    lambda scores, labels: (sigmoid(scores) - labels) ** 2,
    lambda scores, labels: 2 * (sigmoid(scores) - labels) * sigmoid(scores) * sigmoid(-scores),
)


def _exhibit(values: Values) -> Exhibit:
    start = values["first_weight"]
    log_walk, squared_walk = LOG_LOSS.walk(start), SQUARED_ERROR.walk(start)
    ending = SQUARED_ERROR.ending(squared_walk)
    walked = (
        f"In {STEPS} steps from weight {signed(start)}, the walk on log loss {_ENDINGS[LOG_LOSS.ending(log_walk)]}. "
        f"The walk on squared error {_ENDINGS[ending]}."
    )
    return Exhibit(
        [knob(values, "first_weight", "Starting weight", "first_weight", [at / 4 for at in range(-24, 25)], signed)],
        [text("", walked)],
        panels(
            _ground_card("Log loss", LOG_LOSS, log_walk, "train", walked),
            _ground_card("Squared error", SQUARED_ERROR, squared_walk, "test", walked),
        ),
        holding(dip=ending == "dip", flat=ending == "flat"),
    )


def _ground_card(title: str, loss: Loss, walk: Array, colour: str, walked: str) -> Block:
    heights, path = loss.heights(WEIGHTS), np.linspace(walk[0], walk[-1], 80)
    climbed = loss.heights(path)
    drawn = [
        marks.line(numbers(WEIGHTS), numbers(heights), colour),
        marks.line(numbers(path), numbers(climbed), colour, width=8, opacity=0.35),
        marks.point(path[0], climbed[0], "ghost"),
        marks.point(path[-1], climbed[-1]),
    ]
    keys = legend(("spot ghost", "start"), ("spot", "end"))
    return group("card", heading(title, "loss_ground", keys), chart(ground_figure(WEIGHTS, heights), drawn, [walked]))


def ground_figure(weights: Array, heights: Array) -> Figure:
    return figure(
        axis("Weight", (weights[0], weights[-1]), fixedrange=True),
        axis("Loss", (0, 1.08 * heights.max()), fixedrange=True),
    )


def _on_my_data(work: Work, run: Run) -> Trial:
    row = costliest_row(run)
    squared = loss_text((1 - row.chance) ** 2)
    return f"{row.said}. It pays {loss_text(row.price)} in log loss, and would pay {squared} in squared error.", {}


LESSON = Lesson(
    tab="Why not squared error?",
    title="Why not squared error?",
    story=(
        "There is a simpler price than log loss: how far the probability fell short of the truth, squared. Here a tiny "
        "model with one weight walks downhill on each of the two."
    ),
    question="Does the walk on squared error get to the bottom?",
    guesses=("Always", "Only from some starts", "Never"),
    answer="Only from some starts",
    task="Drag Starting weight to the left, and see where each walk ends.",
    why=(
        "Squared error never charges more than 1, so where the model is sure and wrong the ground goes flat, and dips "
        "can form. Log loss has no ceiling, and always leaves a slope to follow: one valley, one bottom."
    ),
    page="Playground",
    start={"first_weight": 2},
    goals={"dip": Goal("Caught in a dip", {"first_weight": -2}), "flat": Goal("Stuck on a flat", {"first_weight": -6})},
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
