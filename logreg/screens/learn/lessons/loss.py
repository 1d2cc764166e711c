"""What loss measures: the price of one prediction."""

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import Array, case_losses, logit
from logreg.phrases import brief, loss_text, percent
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Trial, Values, holding, knob
from logreg.screens.learn.my_rows import costliest_row
from logreg.stage import marks
from logreg.stage.axes import axis, figure, percent_axis
from logreg.stage.blocks import chart, group, heading, strong, text
from logreg.stage.buffers import numbers
from logreg.stage.picture import panels
from logreg.state.work import Work

_GIVEN = "Probability given to what happened"
_CHANCES = (0.001, 0.002, 0.005, 0.01, 0.02, *(twentieth / 20 for twentieth in range(1, 20)), 0.99)
_DRAWN = np.geomspace(0.0005, 0.9999, 200)


def price(chances: Array | float) -> Array:
    """For giving these probabilities to what really happened."""
    return case_losses(logit(np.atleast_1d(chances)), np.ones(1))


def _exhibit(values: Values) -> Exhibit:
    chance = values["chance"]
    paid = float(price(chance)[0])
    said = f"The model gave a student {percent(chance)} of passing, and the student passed. That costs "
    cost = brief(paid, 2)
    drawn = [marks.line(numbers(_DRAWN), numbers(price(_DRAWN)), "train", width=3), marks.point(chance, paid)]
    axes = figure(
        percent_axis(_GIVEN, limits=(-0.02, 1), fixedrange=True),
        axis("Price", (-0.2, 7.5), fixedrange=True),
        margin={"r": 18},
    )
    return Exhibit(
        [knob(values, "chance", _GIVEN, "given_chance", _CHANCES, percent)],
        [text("", said, strong(cost), ".")],
        panels(group("card alone", heading("The price of one prediction", None), chart(axes, drawn, [said, cost]))),
        holding(right=chance >= 0.95, wrong=chance <= 0.001),
    )


def _on_my_data(work: Work, run: Run) -> Trial:
    row = costliest_row(run)
    return (
        f"{row.said}, so it pays {loss_text(row.price)}. "
        f"The average price, {loss_text(run.train_loss[-1])}, is where the loss ends below."
    ), {}


LESSON = Lesson(
    tab="Loss",
    title="What loss measures",
    story=(
        "Each prediction pays a price, set by the probability that it gave to what really happened. The loss is the "
        "average of those prices."
    ),
    question="Saying 50% costs 0.69. What does it cost to be 99.9% sure, and wrong?",
    guesses=("Twice that", "Four times", "Ten times"),
    answer="Ten times",
    task="Drag the probability all the way up, and then all the way down.",
    why=(
        "Being sure and right is almost free, but the price of being sure and wrong has no ceiling. So the way to a "
        "low loss is to be only as sure as the facts allow. This price list is called log loss."
    ),
    page="Playground",
    start={"chance": 0.5},
    goals={"right": Goal("Sure and right", {"chance": 0.99}), "wrong": Goal("Sure and wrong", {"chance": 0.001})},
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
