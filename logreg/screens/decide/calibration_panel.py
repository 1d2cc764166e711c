"""Calibration: do 30% of the cases given 30% turn out yes?"""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Dataset
from logreg.metrics.decision import Decision
from logreg.metrics.design_effect import design_effect_of_yes
from logreg.metrics.evaluation import evaluate
from logreg.metrics.intervals import Estimate, wilson
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.phrases import brief, percent
from logreg.screens.decide.common import DIAGONAL, MARGIN, rate_with_interval
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure, literal
from logreg.stage.blocks import chart, group, heading, legend, text
from logreg.stage.scene import Block

_MOST_BINS = 10
_ROWS_PER_BIN = 20
_MEASURED = "#14a89b"  # between the stage's two colours for test rows, so that it works on light and dark


@dataclass(frozen=True, eq=False)
class Calibration:
    """The judged rows in bins of about equal size, from the least likely to the most."""

    rows: Array
    predicted: Array  # each bin's mean probability
    observed: Estimate  # its share of yes
    brier: float  # the mean squared miss of the probabilities
    baseline_brier: float  # that of giving every case the training rows' share of yes


def calibrate(model: Model, data: Dataset) -> Calibration:
    judged = evaluate(model, data)
    order = judged.scores.argsort()
    probabilities, labels = sigmoid(judged.scores[order]), judged.labels[order]
    count = min(max(len(labels) // _ROWS_PER_BIN, 2), _MOST_BINS)
    middle_ranks = (probabilities.searchsorted(probabilities) + probabilities.searchsorted(probabilities, "right")) / 2
    _, bins = np.unique(middle_ranks * count // len(labels), return_inverse=True)  # equal cases share a bin
    rows = np.bincount(bins)
    effects = np.array([design_effect_of_yes(judged.part(order[bins == at])) for at in range(len(rows))])
    return Calibration(
        rows,
        np.bincount(bins, probabilities) / rows,
        wilson(np.bincount(bins, labels), rows, effects),
        float(np.mean((probabilities - labels) ** 2)),
        float(np.mean((data.train.labels.mean() - labels) ** 2)),
    )


def calibration_panel(decision: Decision, details: bool) -> Block:
    calibration = calibrate(decision.model, decision.data)
    sentence = calibration_sentence(calibration, details)
    drawn = [marks.line(DIAGONAL, DIAGONAL, "best", 1.5, dashed=True)]
    return group(
        "card",
        heading("Can the probabilities be taken at their word?", "calibration"),
        text("", sentence),
        legend(
            ("line test", "groups of cases" + ", with 95% interval" * details), ("line best", "exactly as predicted")
        ),
        chart(calibration_figure(calibration, decision.model.classes.yes), drawn, [f"Calibration. {sentence}"]),
    )


def calibration_sentence(calibration: Calibration, details: bool) -> str:
    given = f"The cases rated likeliest were given {percent(calibration.predicted[-1])} on average, and it happened in"
    if not details:
        return f"{given} {percent(calibration.observed.value[-1])} of them."
    return (
        f"{given} {rate_with_interval(calibration.observed.at(-1))} of them. The Brier score, where 0 is flawless, is "
        f"{brief(calibration.brier)}; giving every case the same one scores {brief(calibration.baseline_brier)}."
    )


def calibration_figure(calibration: Calibration, yes: str) -> Figure:
    """The axes end soon after the last point, so that a rare class is not squeezed into a corner."""
    given, happened = calibration.predicted, calibration.observed
    limits = (0.0, float(min(1, 1.1 * max(given.max(), happened.high.max()))))
    points = {
        "x": given,
        "y": happened.value,
        "error_y": {"array": happened.high - happened.value, "arrayminus": happened.value - happened.low, "width": 0},
        "customdata": calibration.rows,
        "mode": "markers",
        "marker": {"color": _MEASURED, "size": 9},
        "cliponaxis": False,
        "hovertemplate": "%{customdata:,} cases given %{x:.1%}: it happened in %{y:.1%}<extra></extra>",
    }
    name = literal(yes, 26)
    across, up = (
        axis(title, limits, tickformat=".2~%", nticks=7)
        for title in (f"Predicted probability of {name}", f"Share that were {name}")
    )
    return figure(across, up, [points], margin=MARGIN)
