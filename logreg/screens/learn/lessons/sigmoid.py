"""From score to probability: an S-curve set by hand, racing a run on the same column."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from logreg.cache import cached_property
from logreg.model.run import Run
from logreg.numerics.loss import Array, log_loss, sigmoid
from logreg.phrases import added, count, loss_text, percent, shortened, signed
from logreg.screens.learn.lesson import (
    Exhibit,
    Goal,
    Lesson,
    Trial,
    Values,
    answer_dots,
    chance_figure,
    holding,
    knob,
)
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure, step_axis, stretched
from logreg.stage.blocks import button, chart, group, heading, legend, strong, text
from logreg.stage.buffers import numbers, words
from logreg.stage.picture import Picture, panels
from logreg.stage.scene import Block
from logreg.state.work import Work

_TIE = 0.0005  # too small to show in a loss of three decimals
_HOURS = np.linspace(-0.3, 10.3, 107)
_WORKED_HOURS = 7
_GOOD_LOSS = 0.5
SCORE_REACH = 12


@dataclass(frozen=True, eq=False)
class Race:
    run: Run
    weight: float  # in the file's units
    bias: float

    def scores(self, values: Array | float) -> Array:
        return self.weight * np.asarray(values) + self.bias

    @cached_property
    def values(self) -> Array:
        data = self.run.data
        return data.encoder.read(data.table.frame.iloc[data.train_rows])[0]

    @cached_property
    def loss(self) -> float:
        return float(log_loss(self.scores(self.values), self.run.data.train.labels))

    @property
    def overtaken_at(self) -> int | None:
        """The first step at which the run has the lower loss. None is a tie."""
        ahead = self.run.steps[self.run.train_loss < self.loss - _TIE]
        return int(ahead[0]) if len(ahead) else None

    def rival_scores(self, values: Array) -> Array:
        """(recorded steps, values)"""
        return self.run.weights @ self.run.data.encoder.expand([values]).T


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    run, first_frame = picture.run, picture.first_frame
    race, racing = Race(run, values["weight"], values["bias"]), values["racing"]
    worked = score_reading(race, _WORKED_HOURS)
    rival = numbers(sigmoid(race.rival_scores(_HOURS)[first_frame:]), "step")
    drawn = [
        answer_dots(race.values, run.data.train.labels, sigmoid(race.scores(race.values)), spread=0.04),
        marks.line(numbers(_HOURS), rival, "test", width=3) if racing else None,
        marks.line(numbers(_HOURS), numbers(sigmoid(race.scores(_HOURS))), "train", width=3),
        marks.point(_WORKED_HOURS, float(sigmoid(race.scores(_WORKED_HOURS)))),
    ]
    keys = [("yes", "passed"), ("no", "failed"), ("mistake", "mistake"), ("line train", "yours")]
    students = group(
        "card",
        heading("Will a student pass?", "hand_fit"),
        legend(*keys, ("line test", "the computer's") if racing else None),
        chart(chance_figure("Hours studied", (_HOURS[0], _HOURS[-1]), "Probability of passing"), drawn, [worked]),
    )
    return Exhibit(
        [
            knob(values, "weight", "Weight", "hand_weight", [step / 20 for step in range(-10, 41)], signed),
            knob(values, "bias", "Bias", "hand_bias", [step / 5 for step in range(-40, 11)], signed),
            group("row", button("End the race" if racing else "Start the race", {"racing": not racing}, "offer")),
        ],
        [
            text("", worked),
            text("", strong(f"Your loss is {loss_text(race.loss)}. "), race_reading(race) if racing else ""),
        ],
        panels(students, _sigmoid_card(race, worked), _race_card(race, first_frame, racing)),
        holding(close=race.loss < _GOOD_LOSS, raced=racing),
        playable=racing,
    )


def _sigmoid_card(race: Race, worked: str) -> Block:
    score = float(race.scores(_WORKED_HOURS))
    reach = max(SCORE_REACH, 4 * ceil(abs(score) / 4))
    scores = np.linspace(-reach, reach, 121)
    drawn = [
        marks.line(numbers(scores), numbers(sigmoid(scores)), "best"),
        marks.point(score, float(sigmoid(np.array(score)))),
    ]
    return group(
        "card",
        heading("The sigmoid", "sigmoid", legend(("spot", f"the student with {_WORKED_HOURS} hours"))),
        chart(chance_figure("Score", (-reach, reach), "Probability"), drawn, [worked]),
    )


def _race_card(race: Race, first_frame: int, racing: bool) -> Block:
    run = race.run
    steps, losses = stretched(run.steps), run.train_loss
    rival = [
        marks.line(numbers(steps), numbers(losses), "test", reveal=True),
        marks.point(numbers(steps[first_frame:], "step"), numbers(losses[first_frame:], "step"), "test"),
    ]
    now = words([loss_text(loss) for loss in losses[first_frame:].tolist()], "step")
    return group(
        "card",
        heading(
            "Loss",
            "race",
            text("key line train", "you ", strong(loss_text(race.loss))),
            text("key line test", "computer ", strong(now)) if racing else None,
        ),
        chart(
            race_figure(run.settings.iterations, max(0.8, ceil(1.05 * race.loss * 5) / 5)),
            [marks.rule(y=race.loss, colour="train"), *(rival if racing else ())],
            [f"Your loss is {loss_text(race.loss)}.", *((" The computer's is ", now) if racing else ())],
        ),
    )


def score_reading(race: Race, hours: float) -> str:
    score = race.scores(hours).round(9)
    return (
        f"A student who studied {hours:g} hours scores {signed(race.weight)} × {hours:g} {added(race.bias)} = "
        f"{signed(float(score), 4)}, which the sigmoid turns into a probability of {percent(float(sigmoid(score)))}."
    )


def race_reading(race: Race) -> str:
    bias, weight = race.run.model.coefficients
    ended = f"ends at {loss_text(race.run.train_loss[-1])}, with weight {signed(weight, 2)} and bias {signed(bias, 2)}"
    if race.overtaken_at is None:
        return f"A tie! The computer {ended}."
    lead = f"beats that at step {race.overtaken_at}" if race.overtaken_at else "beats that before its first step"
    return f"The computer {lead} and {ended}. Press Play to watch."


def race_figure(last_step: int, highest: float) -> Figure:
    margin = {"l": 8, "r": 16, "t": 6, "b": 6}
    return figure(step_axis(last_step), axis(None, (0.35, highest), fixedrange=True), margin=margin)


def _on_my_data(work: Work, run: Run) -> Trial:
    score = run.model.scores(run.data.train.rows[:1])
    return (
        f"Your model works the same way, with a bias (the intercept) and a weight for each column. For row "
        f"{count(run.data.train_rows[0] + 1)} they add up to a score of {signed(score[0])}, so its probability of "
        f"{shortened(run.data.classes.yes)} is {percent(sigmoid(score)[0])}."
    ), {}


LESSON = Lesson(
    tab="S-curve",
    title="From score to probability",
    story=(
        "Will a student pass? The model is just two numbers: it multiplies the hours studied by a weight and adds a "
        "bias, to get a score. The sigmoid then squeezes any score into a probability: 0 becomes 50%, high scores "
        "near 100%, low ones near 0%."
    ),
    question="Which number makes the S-curve steeper?",
    guesses=("The weight", "The bias", "Both"),
    answer="The weight",
    task=(
        "Drag Weight and Bias until the curve fits the students. The loss says how wrong it is: get it low, then race "
        "the computer."
    ),
    why=(
        "The weight sets how fast the score grows with each hour, and so how steep the curve is. The bias only slides "
        "it sideways. Training is what you just did: nudge both numbers, and keep going the way that lowers the "
        "loss."
    ),
    page="Model",
    table={"size": 60},
    start={
        "example": "hours",
        "weight": 0.3,
        "bias": 0,
        "racing": False,
        "test_share": 0,
        "learning_rate": 1,
        "iterations": 100,
        "batch_size": None,
    },
    goals={
        "close": Goal("A loss below 0.5", {"weight": 1, "bias": -4}),
        "raced": Goal("Race the computer", {"racing": True}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
