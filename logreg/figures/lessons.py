"""The axes of the Learn page's own charts."""

from typing import Any

import numpy as np

from logreg.figures.loss import step_axis
from logreg.figures.style import Figure, axis, figure, percent_axis
from logreg.numerics.loss import Array
from logreg.text.numbers import brief

SCORE_REACH = 12


def chance_figure(across: str, limits: tuple[float, float], up: str, beyond: float = 0.08) -> Figure:
    """A probability against a column. Room `beyond` 0% and 100% is shaded if there is much of it."""
    bands = [(-beyond, 0, "right"), (1, 1 + beyond, "left")] if beyond > 0.1 else []
    label = {"font": {"size": 12}, "padding": 8}
    shade = {
        "type": "rect",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "line": {"width": 0},
        "fillcolor": "rgba(224,72,90,.09)",
    }
    return figure(
        axis(across, limits, showgrid=False, ticks="outside", fixedrange=True),
        percent_axis(up, parts=2, limits=(-beyond, 1 + beyond), fixedrange=True),
        shapes=[
            shade
            | {
                "y0": low,
                "y1": high,
                "label": label | {"text": "impossible", "textposition": f"middle {side}"},
            }
            for low, high, side in bands
        ],
    )


def price_figure(highest: float) -> Figure:
    return figure(
        percent_axis("Probability given to what happened", limits=(-0.02, 1), fixedrange=True),
        axis("Price", (0, highest), fixedrange=True),
        margin={"l": 8, "r": 18, "t": 6, "b": 6},
    )


def ground_figure(weights: Array, heights: Array) -> Figure:
    return figure(
        axis("Weight", (weights[0], weights[-1]), fixedrange=True),
        axis("Loss", (0, 1.08 * heights.max()), fixedrange=True),
    )


def race_figure(last_step: int, highest: float) -> Figure:
    margin = {"l": 8, "r": 16, "t": 6, "b": 6}
    return figure(step_axis(last_step), axis(None, (0.35, highest), fixedrange=True), margin=margin)


def cost_figure(highest: float) -> Figure:
    return figure(
        percent_axis("Threshold", fixedrange=True),
        axis("Cost", (0, highest), fixedrange=True),
        margin={"l": 8, "r": 18, "t": 6, "b": 6},
    )


def squeezed(scores: Any) -> Array:
    """Where scores go on `reach_figure`: a log scale on both sides of zero."""
    return np.arcsinh(scores) / np.log(10)


def reach_figure(last_step: int, lowest: float, highest: float) -> Figure:
    limits = float(squeezed(lowest)) - 0.3, float(squeezed(highest)) + 0.3
    stride = 1 + int(limits[1] - limits[0]) // 10
    powers = 10.0 ** np.arange(stride, 130, stride)
    ticks = np.array([tick for tick in (*-powers, 0, *powers) if limits[0] < squeezed(tick) < limits[1]])
    scores = axis("Score", limits, tickvals=squeezed(ticks), ticktext=[brief(tick, 1) for tick in ticks])
    return figure(step_axis(last_step), scores, margin={"l": 8, "r": 24, "t": 6, "b": 6})
