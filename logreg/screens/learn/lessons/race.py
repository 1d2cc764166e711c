"""Race the computer: an S-curve dragged by hand, against a run on the same students."""

from math import ceil, copysign

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import Array, logit, sigmoid
from logreg.phrases import counted, loss_text
from logreg.screens.learn import students
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Trial, Values, holding
from logreg.screens.learn.students import GOOD_LOSS, HOURS, OwnCurve, students_chart
from logreg.stage import marks
from logreg.stage.axes import axis, figure, step_axis, stretched
from logreg.stage.blocks import button, chart, group, heading, legend, strong, text, with_handles
from logreg.stage.buffers import numbers, words
from logreg.stage.panels.loss import loss_by_step
from logreg.stage.picture import Picture
from logreg.stage.scene import Block
from logreg.state.work import Work

_TIE = 0.0005  # too small to show in a loss of three decimals
_CORNERS = (0, 0.01), (10, 0.99)  # an S-curve never reaches 0% or 100%
_LEAST_APART = 0.1  # hours
_HANDLES = ("Drag one end of your curve", "Drag the other end of your curve")


def curve_through(run: Run, points: Array) -> OwnCurve:
    """The S-curve through two points of hours and probability."""
    (first, second), (low, high) = points[:, 0].tolist(), logit(points[:, 1]).tolist()
    weight = (high - low) / copysign(max(abs(second - first), _LEAST_APART), second - first)
    return OwnCurve(run, weight, (low + high - weight * (first + second)) / 2)


def overtaken_at(curve: OwnCurve) -> int | None:
    """The first step at which the computer has the lower loss. None is a tie."""
    ahead = curve.run.steps[curve.run.train_loss < curve.loss - _TIE]
    return int(ahead[0]) if len(ahead) else None


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    run, first_frame, racing = picture.run, picture.first_frame, values["racing"]
    points = np.clip(values["handles"], *_CORNERS)
    curve = curve_through(run, points)
    yours = f"Your loss is {loss_text(curve.loss)}. "
    chances = sigmoid(run.weights[first_frame:] @ run.data.encoder.expand([HOURS]).T)
    rival = marks.line(numbers(HOURS), numbers(chances, "step"), "test", width=3) if racing else None
    card = group(
        "card",
        heading("Will a student pass?", "hand_fit"),
        legend(*students.KEYS, ("line train", "you"), ("line test", "computer") if racing else None),
        with_handles(students_chart(curve, yours, rival), "handles", _HANDLES, points.tolist()),
    )
    said = words(race_commentary(curve)[first_frame:], "step") if racing else _advice(curve)
    start = button("End the race" if racing else "Start the race", {"racing": not racing}, "offer")
    return Exhibit(
        [],
        [group("row", text("grow", strong(yours), said), start)],
        group("panels race", card, _loss_card(curve, first_frame, racing)),
        holding(close=curve.loss < GOOD_LOSS, raced=racing),
        playable=racing,
        plays=racing,
    )


def _advice(curve: OwnCurve) -> str:
    if curve.loss < GOOD_LOSS:
        return "That is good. Start the race when you can get it no lower."
    return "Drag the two handles, so that the curve runs high where students passed and low where they failed."


def race_commentary(curve: OwnCurve) -> list[str]:
    """A sentence for each recorded step."""
    overtaken, steps = overtaken_at(curve), curve.run.steps.tolist()
    behind = "The computer is behind, but each step lowers its loss."
    if overtaken is None:
        during, ending = [behind] * len(steps), "A tie! No curve has a lower loss."
    else:
        passed = f"passed you at step {overtaken}" if overtaken else "was ahead from the start"
        during = [behind if step < overtaken else f"The computer {passed}." for step in steps]
        ending = f"The computer {passed}, and wins with {loss_text(curve.run.train_loss[-1])}. Can you tie?"
    return [*during[:-1], ending]


def _loss_card(curve: OwnCurve, first_frame: int, racing: bool) -> Block:
    run = curve.run
    steps, losses = stretched(run.steps), run.train_loss
    rival = (
        marks.line(numbers(steps), numbers(losses), "test", reveal=True, ahead=0),
        marks.point(numbers(steps[first_frame:], "step"), numbers(losses[first_frame:], "step"), "test"),
    )
    now = loss_by_step(losses[first_frame:])
    up = axis(None, (0.3, ceil(1.05 * curve.loss)), fixedrange=True)
    return group(
        "card",
        heading("Loss", None, text("faint small", "lower is better")),
        group(
            "legend",
            text("key line train", "you ", strong(loss_text(curve.loss))),
            text("key line test", "computer ", strong(now)) if racing else None,
        ),
        chart(
            figure(step_axis(run.settings.iterations), up, margin={"r": 16}),
            [marks.rule(y=curve.loss, colour="train"), *(rival if racing else ())],
            [f"Your loss is {loss_text(curve.loss)}.", *((" The computer's is ", now) if racing else ())],
        ),
    )


def _on_my_data(work: Work, run: Run) -> Trial:
    first, last = map(loss_text, run.train_loss[[0, -1]])
    return (
        f"The computer takes the loss from {first} to {last} in {counted(run.steps[-1], 'step')}. Press Play to watch.",
        {},
    )


LESSON = Lesson(
    tab="Race",
    title="Race the computer",
    story=(
        "Each mark is a student: those at the top passed an exam, those at the bottom failed. Your curve gives the "
        "probability of passing after so many hours of study. One number, the loss, says how wrong it is."
    ),
    question="Can you draw a curve with a lower loss than the computer's?",
    guesses=("Yes, easily", "Yes, with care", "A tie at best"),
    answer="A tie at best",
    task="Drag the two handles to get your loss low. Then start the race.",
    why=(
        "The computer does what you did: it nudges the curve, step by step, the way that lowers the loss. That is "
        "training. It ends at the exact fit, the curve with the lowest loss there is. Finding that curve is logistic "
        "regression."
    ),
    page="Playground",
    table=students.TABLE,
    start={**students.TRAINING, "handles": ((2, 0.6), (8, 0.4)), "racing": False},
    goals={
        "close": Goal(f"A loss below {GOOD_LOSS}", {"handles": ((2, 0.25), (8, 0.88))}),
        "raced": Goal("Race the computer", {"racing": True}),
    },
    saved_stops={"handles": [((2, low / 20), (8, high / 20)) for low in range(1, 20) for high in range(1, 20)]},
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
