"""Why not a straight line? Least squares through yes/no answers, beside the S-curve on the same cases."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Cases
from logreg.model.run import Run
from logreg.numerics.loss import Array, sigmoid
from logreg.phrases import count
from logreg.screens.learn.lesson import (
    Exhibit,
    Goal,
    Lesson,
    Trial,
    Values,
    answer_dots,
    chance_figure,
    exact_weights,
    holding,
    knob,
)
from logreg.stage import marks
from logreg.stage.blocks import chart, group, heading, legend, strong, text
from logreg.stage.buffers import numbers
from logreg.stage.picture import panels
from logreg.stage.scene import Block
from logreg.state.work import Work

_BENIGN = (3, 5, 7, 9, 11, 13, 15, 24)  # made-up sizes in mm
_MALIGNANT = (21, 22.5, 24, 26, 28, 30, 32)
_SIZES = np.linspace(0, 125, 251)


@dataclass(frozen=True, eq=False)
class Fit:
    """A model of one column, which says yes from a prediction of one half upwards."""

    cases: Cases
    weights: Array
    curved: bool

    def predict(self, values: Array) -> Array:
        scores = self.weights[0] + self.weights[1] * values
        return sigmoid(scores) if self.curved else scores

    @property
    def predictions(self) -> Array:
        return self.predict(self.cases.rows[:, 1])

    @property
    def cutoff(self) -> float:
        return float(((0 if self.curved else 0.5) - self.weights[0]) / self.weights[1])

    @property
    def missed(self) -> int:
        return int(((self.predictions < 0.5) & (self.cases.labels == 1)).sum())


def least_squares(cases: Cases) -> Array:
    rows, labels = cases
    return np.linalg.lstsq(rows.T @ rows, rows.T @ labels)[0]


def impossible_predictions(cases: Cases) -> int:
    """How many cases the least-squares line puts below 0 or above 1, by more than rounding."""
    return int((np.abs(cases.rows @ least_squares(cases) - 0.5) > 0.5 + 1e-6).sum())


def tumour_fits(largest: float) -> tuple[Fit, Fit]:
    """The line and the S-curve, when the last malignant tumour has this size."""
    sizes = np.array([*_BENIGN, *_MALIGNANT, largest])
    cases = Cases(np.c_[np.ones(len(sizes)), sizes], (np.arange(len(sizes)) >= len(_BENIGN)).astype(float))
    return Fit(cases, least_squares(cases), False), Fit(cases, exact_weights(cases), True)


def _exhibit(values: Values) -> Exhibit:
    line, curve = tumour_fits(values["largest"])
    return Exhibit(
        [knob(values, "largest", "Largest tumour", "largest_tumour", list(range(35, 121)), "{} mm".format)],
        [
            text("", strong("The line "), fit_reading(line)),
            text("", strong("The S-curve "), fit_reading(curve)),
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
    return group("card", heading(title, about, keys), chart(axes, drawn, [title, " ", fit_reading(fit)]))


def fit_reading(fit: Fit) -> str:
    low, high = (f"{share:.0%}".replace("-", "−") for share in (fit.predictions.min(), fit.predictions.max()))
    reach = "stays between 0% and 100%" if fit.curved else f"predicts from {low} to {high}"
    return (
        f"{reach}. It says malignant from {fit.cutoff:.1f} mm, "
        f"and misses {fit.missed or 'none'} of the {count(fit.cases.labels.sum())} malignant tumours."
    )


def _on_my_data(work: Work, run: Run) -> Trial:
    impossible = impossible_predictions(run.data.scaled.train)
    return (
        f"A straight line would put {count(impossible) if impossible else 'none'} of your "
        f"{count(len(run.data.train_rows))} training rows below 0% or above 100%. The S-curve used here never can. "
        "To see the curve itself, keep just one number column under Using."
    ), {}


LESSON = Lesson(
    tab="Why not a straight line?",
    title="Why not a straight line?",
    story=(
        "Why bend the curve at all? Here are 16 tumours, the malignant at 100% and the benign at 0%, with the closest "
        "straight line and the closest S-curve. Each says yes from where it crosses 50%: its cut-off."
    ),
    question="Suppose the largest tumour, clearly malignant, were far larger. What would the straight line do?",
    guesses=("Catch more", "Stay the same", "Miss some"),
    answer="Miss some",
    task="Drag Largest tumour to the right, and watch both cut-offs.",
    why=(
        "A line never levels off, so it predicts below 0% and above 100%. To rein that in for one far-off case it "
        "tilts, and its cut-off slides past real tumours. The S-curve levels off, so an obvious case hardly moves it."
    ),
    page="Playground",
    start={"largest": 35},
    goals={
        "missed": Goal("The line misses a tumour", {"largest": 120}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
