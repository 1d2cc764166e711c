"""From score to probability: the two numbers behind an S-curve."""

from math import ceil

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import sigmoid
from logreg.phrases import added, count, loss_text, percent, shortened, signed
from logreg.screens.learn import students
from logreg.screens.learn.lesson import (
    Exhibit,
    Goal,
    Lesson,
    Trial,
    Values,
    chance_figure,
    holding,
    knob,
)
from logreg.screens.learn.students import GOOD_LOSS, OwnCurve, students_chart
from logreg.stage import marks
from logreg.stage.blocks import chart, group, heading, legend, text
from logreg.stage.buffers import numbers
from logreg.stage.picture import Picture, panels
from logreg.stage.scene import Block
from logreg.state.work import Work

_WORKED_HOURS = 7
_STEEP = 1.5
_SCORE_REACH = 12


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    curve = OwnCurve(picture.run, values["weight"], values["bias"])
    score = float(curve.scores(_WORKED_HOURS).round(9))
    chance = float(sigmoid(np.array(score)))
    worked = (
        f"A student who studied {_WORKED_HOURS} hours scores {signed(curve.weight)} × {_WORKED_HOURS} "
        f"{added(curve.bias)} = {signed(score, 4)}, which the sigmoid turns into {percent(chance)}."
    )
    card = group(
        "card",
        heading("Will a student pass?", "hand_fit"),
        legend(*students.KEYS),
        students_chart(curve, worked, marks.point(_WORKED_HOURS, chance)),
    )
    return Exhibit(
        [
            knob(values, "weight", "Weight", "hand_weight", [step / 20 for step in range(-10, 41)], signed),
            knob(values, "bias", "Bias", "hand_bias", [step / 5 for step in range(-40, 11)], signed),
        ],
        [text("", worked), text("strong", f"Your loss is {loss_text(curve.loss)}.")],
        panels(card, _sigmoid_card(score, chance, worked)),
        holding(steep=curve.weight >= _STEEP, close=curve.loss < GOOD_LOSS),
    )


def _sigmoid_card(score: float, chance: float, worked: str) -> Block:
    reach = max(_SCORE_REACH, 4 * ceil(abs(score) / 4))
    scores = np.linspace(-reach, reach, 121)
    drawn = [marks.line(numbers(scores), numbers(sigmoid(scores)), "best"), marks.point(score, chance)]
    return group(
        "card",
        heading("The sigmoid", "sigmoid"),
        legend(("spot", f"the student with {_WORKED_HOURS} hours")),
        chart(chance_figure("Score", (-reach, reach), "Probability"), drawn, [worked]),
    )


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
        "The curve that you dragged is a model, made of just two numbers. It multiplies the hours by a weight and adds "
        "a bias, to get a score. A fixed S-curve, the sigmoid, then squeezes any score into a probability."
    ),
    question="Which number makes your curve steeper?",
    guesses=("The weight", "The bias", "Both"),
    answer="The weight",
    task="Move Weight and Bias one at a time. Then use both to fit the students.",
    why=(
        "The weight sets how fast the score grows with each hour, and so how steep the curve is. The bias only slides "
        "it sideways. These two numbers are all that training changes."
    ),
    page="Model",
    table=students.TABLE,
    start={**students.TRAINING, "weight": 0.3, "bias": 0},
    goals={
        "steep": Goal("A steep curve", {"weight": 2}),
        "close": Goal(f"A loss below {GOOD_LOSS}", {"weight": 1, "bias": -4}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
