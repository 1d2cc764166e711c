"""The exhibits of the first lessons: the line, the S-curve and the loss."""

from math import ceil

import numpy as np

from logreg.analysis.lessons.race import Race
from logreg.analysis.lessons.straight_line import Fit, tumour_fits
from logreg.analysis.lessons.two_losses import LOG_LOSS, SQUARED_ERROR, WEIGHTS, Loss
from logreg.figures.lessons import SCORE_REACH, chance_figure, ground_figure, price_figure, race_figure
from logreg.figures.loss import stretched
from logreg.model.run import Run
from logreg.numerics.loss import Array, sigmoid
from logreg.stage import marks
from logreg.stage.blocks import button, chart, group, heading, legend, strong, text
from logreg.stage.lessons.exhibit import Exhibit, Values, answer_dots, holding, knob
from logreg.stage.picture import panels
from logreg.stage.pieces import numbers, words
from logreg.stage.scene import Block
from logreg.text.lessons import readings
from logreg.text.lessons.readings import signed
from logreg.text.numbers import loss_text, percent

_SIZES = np.linspace(0, 125, 251)
_HOURS = np.linspace(-0.3, 10.3, 107)
_WORKED_HOURS = 7
_GOOD_LOSS = 0.5
_CHANCES = (0.001, 0.002, 0.005, 0.01, 0.02, *(twentieth / 20 for twentieth in range(1, 20)), 0.99)


def line_exhibit(values: Values) -> Exhibit:
    line, curve = tumour_fits(values["largest"])
    return Exhibit(
        [knob(values, "largest", "Largest tumour", "largest_tumour", list(range(35, 121)), "{} mm".format)],
        [
            text("", strong("The line "), readings.fit_reading(line)),
            text("", strong("The S-curve "), readings.fit_reading(curve)),
        ],
        panels(group("column", _fit_card("Straight line", "line_fit", line), _fit_card("S-curve", "curve_fit", curve))),
        holding(missed=line.missed > curve.missed),
    )


def _fit_card(title: str, about: str, fit: Fit) -> Block:
    drawn = [
        marks.rule(x=fit.cutoff, dashed=True),
        marks.line(numbers(_SIZES), numbers(fit.predict(_SIZES)), "train", width=3),
        answer_dots(fit.cases.rows[:, 1], fit.cases.labels, fit.predictions),
    ]
    keys = legend(("yes", "malignant"), ("no", "benign"), ("mistake", "mistake"), ("line cut", "cut-off"))
    axes = chance_figure("Size of the tumour (mm)", (0, _SIZES[-1]), "Malignant?", beyond=0.45)
    return group("card", heading(title, about, keys), chart(axes, drawn, [title, " ", readings.fit_reading(fit)]))


def sigmoid_exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    race, racing = Race(run, values["weight"], values["bias"]), values["racing"]
    worked = readings.score_reading(race, _WORKED_HOURS)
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
            text("", strong(f"Your loss is {loss_text(race.loss)}. "), readings.race_reading(race) if racing else ""),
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


def loss_exhibit(values: Values) -> Exhibit:
    chance, start = values["chance"], values["first_weight"]
    log_price, squared_price = float(LOG_LOSS.price(chance)[0]), float(SQUARED_ERROR.price(chance)[0])
    log_walk, squared_walk = LOG_LOSS.walk(start), SQUARED_ERROR.walk(start)
    ending = SQUARED_ERROR.ending(squared_walk)
    priced = readings.price_reading(chance, log_price, squared_price)
    walked = readings.walk_reading(start, LOG_LOSS.ending(log_walk), ending)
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
