"""The students of the first lessons, and an S-curve that the reader sets over them."""

from dataclasses import dataclass

import numpy as np

from logreg.cache import cached_property
from logreg.model.run import Run
from logreg.numerics.loss import Array, log_loss, sigmoid
from logreg.screens.learn.lesson import answer_dots, chance_figure
from logreg.stage import marks
from logreg.stage.blocks import chart
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

HOURS = np.linspace(-0.3, 10.3, 213)
GOOD_LOSS = 0.5
TABLE = {"size": 60}
TRAINING = {"example": "hours", "test_share": 0, "learning_rate": 1, "iterations": 100, "batch_size": None}
KEYS = (("yes", "passed"), ("no", "failed"), ("mistake", "mistake"))


@dataclass(frozen=True, eq=False)
class OwnCurve:
    run: Run  # the computer's, on the same students
    weight: float  # in the file's units
    bias: float

    def scores(self, hours: Array | float) -> Array:
        return self.weight * np.asarray(hours) + self.bias

    @cached_property
    def hours(self) -> Array:
        data = self.run.data
        return data.encoder.read(data.table.frame.iloc[data.train_rows])[0]

    @cached_property
    def loss(self) -> float:
        return float(log_loss(self.scores(self.hours), self.run.data.train.labels))


def students_chart(curve: OwnCurve, description: str, over: Block | None) -> Block:
    drawn = [
        answer_dots(curve.hours, curve.run.data.train.labels, sigmoid(curve.scores(curve.hours)), spread=0.04),
        marks.line(numbers(HOURS), numbers(sigmoid(curve.scores(HOURS))), "train", width=3),
        over,
    ]
    return chart(chance_figure("Hours studied", (HOURS[0], HOURS[-1]), "Probability of passing"), drawn, [description])
