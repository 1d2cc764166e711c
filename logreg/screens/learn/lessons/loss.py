"""What loss measures: log loss against squared error, for one case and as ground for descent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import Array, case_losses, logit, loss_gradient, sigmoid
from logreg.phrases import brief, count, loss_text, percent, shortened, signed
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Trial, Values, holding, knob
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure, percent_axis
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
_CHANCES = (0.001, 0.002, 0.005, 0.01, 0.02, *(twentieth / 20 for twentieth in range(1, 20)), 0.99)
_ENDINGS = {
    "lowest": "reaches its low ground",
    "dip": "is caught in a dip, with lower ground beyond the bump",
    "flat": "is held up by the flat, far above its low ground",
}


@dataclass(frozen=True)
class Loss:
    """A price for each case, and its slope along the score."""

    of_cases: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]

    def price(self, chances: Array | float) -> Array:
        """For giving these probabilities to what really happened."""
        return self.of_cases(logit(np.atleast_1d(chances)), np.ones(1))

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
    chance, start = values["chance"], values["first_weight"]
    log_price, squared_price = float(LOG_LOSS.price(chance)[0]), float(SQUARED_ERROR.price(chance)[0])
    log_walk, squared_walk = LOG_LOSS.walk(start), SQUARED_ERROR.walk(start)
    ending = SQUARED_ERROR.ending(squared_walk)
    priced = price_reading(chance, log_price, squared_price)
    walked = walk_reading(start, LOG_LOSS.ending(log_walk), ending)
    chances = np.geomspace(0.0005, 0.9999, 200)
    drawn = [
        marks.line(numbers(chances), numbers(LOG_LOSS.price(chances)), "train", width=3),
        marks.line(numbers(chances), numbers(SQUARED_ERROR.price(chances)), "test", width=3),
        marks.point(chance, squared_price, "test"),
        marks.point(chance, log_price, "train"),
    ]
    prices = group(
        "card",
        heading("The price of one prediction", "case_price"),
        legend(("line train", "log loss"), ("line test", "squared error")),
        chart(price_figure(7.5), drawn, [priced]),
    )
    return Exhibit(
        [
            knob(values, "chance", "Probability given to what happened", "given_chance", _CHANCES, percent),
            knob(values, "first_weight", "Starting weight", "first_weight", [at / 4 for at in range(-24, 25)], signed),
        ],
        [text("", priced), text("", walked)],
        panels(
            prices,
            _ground_card("Downhill on log loss", LOG_LOSS, log_walk, "train", walked),
            _ground_card("Downhill on squared error", SQUARED_ERROR, squared_walk, "test", walked),
        ),
        holding(wrong=chance <= 0.01, dip=ending == "dip", flat=ending == "flat"),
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


def price_reading(chance: float, log_loss: float, squared_error: float) -> str:
    return (
        f"Giving {percent(chance)} to what happened costs {brief(log_loss)} in log loss "
        f"and {brief(squared_error)} in squared error."
    )


def walk_reading(start: float, log_ending: str, squared_ending: str) -> str:
    log_loss = "reaches the bottom of its bowl" if log_ending == "lowest" else _ENDINGS[log_ending]
    return (
        f"In {STEPS} steps from weight {signed(start)}, log loss {log_loss}; squared error {_ENDINGS[squared_ending]}."
    )


def price_figure(highest: float) -> Figure:
    return figure(
        percent_axis("Probability given to what happened", limits=(-0.02, 1), fixedrange=True),
        axis("Price", (0, highest), fixedrange=True),
        margin={"l": 8, "r": 18, "t": 6, "b": 6},
    )


def ground_figure(weights: Array, heights: Array) -> Figure:
    return figure(
        axis("Weight", (weights[0], weights[-1]), fixedrange=True),
        axis("Loss", (0, 1.08 * heights.max()), fixedrange=True),
    )


def _on_my_data(work: Work, run: Run) -> Trial:
    rows, labels = run.data.train
    scores = run.model.scores(rows)
    prices = case_losses(scores, labels)
    worst = prices.argmax()
    truth, sign = (run.data.classes.yes, 1) if labels[worst] else (run.data.classes.no, -1)
    return (
        f"Your costliest training row is row {count(run.data.train_rows[worst] + 1)}. It is {shortened(truth)}, and "
        f"the model gave that {percent(sigmoid(sign * scores)[worst])}, so it pays {loss_text(prices[worst])}. "
        f"The average, {loss_text(prices.mean())}, is where the training loss ends below."
    ), {}


LESSON = Lesson(
    tab="Loss",
    title="What loss measures",
    story=(
        "Each prediction pays a price, set by the probability that it gave to what really happened. The average price "
        "is the loss, and training walks downhill on it. The price list is called log loss; its obvious rival is "
        "squared error."
    ),
    question="Under log loss, saying 50% costs 0.69. What does it cost to be 99.9% sure, and wrong?",
    guesses=("Twice that", "Four times", "Ten times"),
    answer="Ten times",
    task=(
        "Drag the probability down to 0.1%. On the far right, a tiny model walks downhill on each loss: drag Starting "
        "weight left and see where it ends."
    ),
    why=(
        "Log loss has no ceiling, so a confident mistake costs a lot and always leaves a slope to follow: one bowl, "
        "one bottom. Squared error never charges more than 1. Through a sigmoid that makes flats and bumps, so the "
        "result depends on where you start."
    ),
    page="Playground",
    start={"chance": 0.5, "first_weight": 2},
    goals={
        "wrong": Goal("Sure and wrong", {"chance": 0.001}),
        "dip": Goal("Caught in a dip", {"first_weight": -2}),
        "flat": Goal("Stuck on a flat", {"first_weight": -6}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
