"""The threshold panel: the score histogram, the four counts, the rates and the ROC curve."""

from typing import Any

import numpy as np

from logreg.data.dataset import Dataset
from logreg.metrics.evaluation import always_guess
from logreg.metrics.metrics_by_step import FALSE_ALARM_RATES, HISTOGRAM_EDGES, metrics_by_step
from logreg.model.solution import Solution
from logreg.numerics.loss import Array
from logreg.phrases import UNDEFINED, count, percent, shortened
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure, literal, percent_axis
from logreg.stage.blocks import Part, chart, explanation, group, heading, noun, strong, text, worded
from logreg.stage.buffers import Buffer, Dimension, numbers, words
from logreg.stage.controls import THRESHOLD_VALUES
from logreg.stage.picture import Picture
from logreg.stage.scene import Block

_MILLE = 1000
_RATE_TEXTS = words([*(f"{mille / 10:.1f}%" for mille in range(_MILLE)), "100%", UNDEFINED])
_PLAIN_RATE_TEXTS = words([*(percent(mille / _MILLE) for mille in range(_MILLE + 1)), UNDEFINED])
_SHARE_TEXTS = words([f"{mille / _MILLE:g}" for mille in range(_MILLE + 1)])
_LEAST_HALF = 0.3  # of the histogram's height, for the rarer class
_PRECISION_NOTES = words(["of alarms are real"] * (_MILLE + 1) + ["with no alarms"])
_EDGES = numbers(HISTOGRAM_EDGES)
_ROC_X = numbers(np.r_[0, FALSE_ALARM_RATES * _MILLE])
_BOTH: tuple[Dimension, Dimension] = ("step", "threshold")


def per_mille(rates: Array, *by: Dimension) -> Buffer:
    """Rates in thousandths, which are positions in a list of texts and a quarter of the bytes of floats."""
    mille = np.rint(rates * _MILLE).clip(rates > 0, _MILLE - (rates < 1))  # one mistake is never 100%
    return numbers(np.where(np.isnan(rates), _MILLE + 1, mille).astype(np.uint16), *by)


def rate_text(mille: Buffer) -> Block:
    return worded(mille, _RATE_TEXTS)


def accuracy_fact(picture: Picture) -> Block:
    """From 0 to 1, for `data-accuracy`."""
    return worded(per_mille(picture.by_step.counts.accuracy, *_BOTH), _SHARE_TEXTS)


def share_right(picture: Picture) -> Block:
    """The accuracy, as a part of a text."""
    return worded(per_mille(picture.by_step.counts.accuracy, *_BOTH), _PLAIN_RATE_TEXTS)


def outcome_panel(picture: Picture, mistakes_alone: bool = False) -> Block:
    """With `mistakes_alone`, its only figures are the two counts of mistakes, in large type."""
    data, by_step = picture.run.data, picture.by_step
    yes, no = shortened(data.classes.yes, 22), shortened(data.classes.no, 22)
    counts = by_step.counts
    caught, missed = numbers(counts.true_positives, *_BOTH), numbers(counts.false_negatives, *_BOTH)
    alarms, cleared = numbers(counts.false_positives, *_BOTH), numbers(counts.true_negatives, *_BOTH)
    alarm_noun = noun(counts.false_positives, " false alarm", " false alarms", *_BOTH)
    yes_total, no_total = counts.yes[0, 0], counts.no[0, 0]

    top = float(np.clip(yes_total / (yes_total + no_total), _LEAST_HALF, 1 - _LEAST_HALF).round(1))
    up, down = _heights(by_step.yes_histogram, by_step.no_histogram, top)
    histogram = chart(
        histogram_figure(data.classes.yes, top),
        [
            marks.bars(_EDGES, numbers(up, "step"), "yes", THRESHOLD_VALUES, right=True),
            marks.bars(_EDGES, numbers(down, "step"), "no", THRESHOLD_VALUES, right=False),
            marks.rule(x=THRESHOLD_VALUES),
        ],
        [
            "Caught ",
            caught,
            f" of {count(yes_total)} {yes}, with ",
            alarms,
            alarm_noun,
            f" among {count(no_total)} {no}.",
        ],
    )
    if mistakes_alone:
        large = (text("count", strong(missed), " missed"), text("count", strong(alarms), alarm_noun))
        return group("card outcomes", group("counts", *large), histogram)
    return group(
        "card outcomes",
        heading(
            "Results",
            "outcomes",
            None if picture.details else text("title plain", strong(share_right(picture)), " right"),
            text("faint small one-line", data.judged_on),
        ),
        group(
            "outcome-charts",
            group(
                "stack",
                _sides("yes", yes, [strong(missed), " missed"], [strong(caught), " caught"]),
                histogram,
                _sides("no", no, [strong(cleared), " cleared"], [strong(alarms), alarm_noun]),
            ),
            _roc(picture) if picture.details else None,
        ),
        _rates(picture) if picture.details else None,
    )


def _heights(yes_cases: Array, no_cases: Array, top: float) -> tuple[Array, Array]:
    """On one scale for both classes, by which each step's bars just fit between `top - 1` and `top`."""
    scale = np.maximum(yes_cases.max(axis=1) / top, no_cases.max(axis=1) / (1 - top))[:, None]
    return (yes_cases / scale).astype(np.float32), (-no_cases / scale).astype(np.float32)


def _roc(picture: Picture) -> Block:
    counts, curve = picture.by_step.counts, picture.by_step.roc_recall
    recall, alarm_rate = per_mille(counts.recall, *_BOTH), per_mille(counts.false_alarm_rate, *_BOTH)
    drawn = chart(
        roc_figure(_MILLE),
        [
            marks.line(_ROC_X, per_mille(np.c_[np.zeros(len(curve)), curve], "step"), "test"),
            marks.point(alarm_rate, recall),
        ],
        ["ROC curve. Now ", rate_text(recall), " caught, with ", rate_text(alarm_rate), " false alarms."],
    )
    return group(
        "stack", group("row small centred", text("faint", "ROC curve"), explanation("ROC curve", "roc")), drawn
    )


def _rates(picture: Picture) -> Block:
    counts = picture.by_step.counts
    precision = per_mille(counts.precision, *_BOTH)
    return group(
        "rates",
        _rate("Accuracy", "accuracy", per_mille(counts.accuracy, *_BOTH), *_yardsticks(picture.run.data, picture.best)),
        _rate("Precision", "precision", precision, worded(precision, _PRECISION_NOTES)),
        _rate("Recall", "recall", per_mille(counts.recall, *_BOTH), "were caught"),
    )


def _sides(style: str, name: str, left: list[Part], right: list[Part]) -> Block:
    return group("sides", text("", *left), text(f"key {style} faint", name), text("", *right))


def _rate(name: str, about: str, mille: Buffer, *beside: Part) -> Block:
    value = text("strong", rate_text(mille))
    return group("row", text("", name), explanation(name, about), value, text("faint small", *beside))


def _yardsticks(data: Dataset, best: Solution | None) -> list[Part]:
    guess, accuracy = always_guess(data)
    always = f"always “{shortened(guess, 16)}” {accuracy:.1%}"
    if not best:
        return [always]

    def exact() -> Array:
        return metrics_by_step(data.scaled.judged, best.optimum.weights[None]).counts.accuracy[0]

    accuracies = data.cache.get(_yardsticks, exact, version=best.penalty)
    return ["exact fit ", rate_text(per_mille(accuracies, "threshold")), f" · {always}"]


def histogram_figure(yes: str, top: float) -> Figure:
    """The yes class rises from zero to `top`, and the no class hangs from it."""
    # The title takes the place of the middle tick, which leaves the bars more height.
    ticks = ["0%", f"probability of {literal(yes, 18)}", "100%"]
    return figure(
        percent_axis(parts=2, ticktext=ticks, fixedrange=True, showgrid=False, ticklabeloverflow="allow"),
        axis(None, (top - 1.02, top + 0.02), fixedrange=True, showticklabels=False, showgrid=False, zeroline=True),
        margin={"l": 10, "r": 22, "t": 2, "b": 2},
    )


def roc_figure(whole: float = 1) -> Figure:
    """For rates from 0 to `whole`."""
    chance = {"type": "line", "x0": 0, "y0": 0, "x1": whole, "y1": whole, "opacity": 0.5}
    limits = (-0.04 * whole, 1.04 * whole)  # a good curve runs along the edges, where the frame would hide it
    square: dict[str, Any] = {
        "fixedrange": True,
        "constrain": "domain",
        "tickvals": [],
        "showline": True,
        "mirror": True,
    }
    return figure(
        axis("False alarms →", limits, **square),
        axis("Caught →", limits, scaleanchor="x", **square),
        shapes=[chance | {"line": {"color": "gray", "width": 1, "dash": "dot"}}],
        margin={"l": 24, "r": 6, "t": 6, "b": 24},
    )
