"""One outlier: a dot that the reader moves, and the exact fit with it and without."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from logreg.data.dataset import Cases
from logreg.model.run import Run
from logreg.numerics.loss import Array, case_losses, sigmoid
from logreg.phrases import count, percent
from logreg.screens.learn import students
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Trial, Values, dots, exact_weights, holding
from logreg.screens.learn.my_rows import costliest_row
from logreg.stage import marks
from logreg.stage.axes import axis, figure
from logreg.stage.blocks import chart, group, heading, legend, strong, text, with_handles
from logreg.stage.buffers import numbers
from logreg.stage.picture import panels
from logreg.stage.scene import Block
from logreg.state.work import Work

# Made-up hours of study and of sleep.
_PASSED = ((11, 8.5), (12, 6.6), (13, 8), (14, 7.2), (15, 6.2), (15, 9), (16, 7.5), (17, 5.2), (18, 7), (19, 5.8))
_FAILED = ((7, 7.6), (8, 6), (9, 7.9), (10, 5), (10, 7), (11, 6.3), (12, 4.5), (13, 5.5), (14, 6.5), (15, 4.5))
FAR_CORNER = (30, 12)
_FAR_SCORE = 10


def _cases(*also_failed: Array) -> Cases:
    places = np.array([*_PASSED, *_FAILED, *also_failed])
    return Cases(np.c_[np.ones(len(places)), places], (np.arange(len(places)) < len(_PASSED)).astype(float))


@cache
def weights_without() -> Array:
    return exact_weights(_cases())


@dataclass(frozen=True, eq=False)
class Influence:
    """What the last of the cases does to the exact fit."""

    cases: Cases
    weights: Array

    @classmethod
    def of(cls, place: Array) -> "Influence":
        return cls(cases := _cases(place), exact_weights(cases))

    @property
    def score_without(self) -> float:
        """The one that a fit on the others gives it. Above zero it is on the wrong side."""
        return float(self.cases.rows[-1] @ weights_without())

    @property
    def changed(self) -> int:
        """How many of the others get another answer because of it."""
        others = self.cases.rows[:-1]
        return int(((others @ self.weights > 0) != (others @ weights_without() > 0)).sum())

    @property
    def share_of_loss(self) -> float:
        prices = case_losses(self.cases.rows @ self.weights, self.cases.labels)
        return float(prices[-1] / prices.sum())


def _exhibit(values: Values) -> Exhibit:
    place = np.clip(values["dot"][0], 0, FAR_CORNER)
    influence = Influence.of(place)
    rows, labels = influence.cases
    side = f"Your dot is on {'the wrong' if influence.score_without > 0 else 'its own'} side of the grey line. "
    said = (
        f"It pays {influence.share_of_loss:.0%} of all the loss, and changes the answer for "
        f"{influence.changed or 'none'} of the other {len(labels) - 1}."
    )
    drawn = [
        _boundary(weights_without(), "ghost", 6),
        _boundary(influence.weights, "ink", 2.5),
        dots(rows[:, 1], rows[:, 2], labels, sigmoid(rows @ influence.weights)),
    ]
    across, up = (
        axis(title, (-0.03 * most, 1.03 * most), showgrid=False, ticks="outside", fixedrange=True)
        for title, most in zip(("Hours studied", "Hours slept"), FAR_CORNER, strict=True)
    )
    card = group(
        "card alone outlier",
        heading("Will a student pass?", None),
        legend(*students.KEYS, ("line", "boundary"), ("line ghost", "without your dot")),
        with_handles(chart(figure(across, up), drawn, [side, said]), "dot", ["Drag your dot"], [place.tolist()]),
    )
    reached = holding(own=influence.score_without < -_FAR_SCORE, wrong=influence.score_without > _FAR_SCORE)
    return Exhibit([], [text("", strong(side), said)], panels(card), reached)


def _boundary(weights: Array, colour: str, width: float) -> Block:
    """A stretch of the line that crosses the whole chart, whichever way it leans."""
    bias, normal = weights[0], weights[1:]
    nearest, along = -bias * normal / (normal @ normal), normal[::-1] * (1, -1) / np.linalg.norm(normal)
    x, y = (nearest + np.outer((-1, 1), along) * sum(FAR_CORNER)).T
    return marks.line(numbers(x), numbers(y), colour, width)


def _on_my_data(work: Work, run: Run) -> Trial:
    row = costliest_row(run)
    return (
        f"{row.said}, so it alone pays {percent(row.share)} of the loss of {count(len(run.data.train_rows))} "
        "training rows. Check that it was typed in right."
    ), {}


LESSON = Lesson(
    tab="Outlier",
    title="One dot far from the rest",
    story=(
        "A row that lies far from all the others is an outlier, and often a typing mistake. The large dot is a "
        "student who failed, and you can move it. The boundary is trained again as you do."
    ),
    question="Where does one outlier pull the boundary most?",
    guesses=("On its own side", "On the wrong side", "The same on both"),
    answer="On the wrong side",
    task="Drag the large dot to the bottom left corner, and then far to the right.",
    why=(
        "Far out on its own side, a dot is already right and pays almost nothing. On the wrong side the model is sure "
        "and wrong, and that price has no ceiling, so the whole boundary swings for one row. Check such rows before "
        "you trust a model."
    ),
    page="Playground",
    start={"dot": ((11.3, 5.4),)},
    goals={
        "own": Goal("Far on its own side", {"dot": ((1, 1),)}),
        "wrong": Goal("Far on the wrong side", {"dot": ((29, 6),)}),
    },
    saved_stops={"dot": [((x, y / 2),) for x in range(FAR_CORNER[0] + 1) for y in range(2 * FAR_CORNER[1] + 1)]},
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
