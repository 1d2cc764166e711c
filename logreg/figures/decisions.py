"""The axes and still traces of the pictures that help to choose a threshold."""

from typing import Any

import numpy as np

from logreg.analysis.calibration import Calibration
from logreg.analysis.intervals import Estimate
from logreg.analysis.thresholds import THRESHOLDS, threshold_position
from logreg.figures.style import Figure, axis, figure, literal, percent_axis
from logreg.numerics.loss import Array
from logreg.text.numbers import percent

PLACES: Array = np.arange(len(THRESHOLDS))  # across the page, thresholds are spaced as on the slider

_TICKS = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
_MEASURED = "#14a89b"  # between the stage's two colours for test rows, so that it works on light and dark
_BAND = "rgba(20, 168, 155, 0.16)"
_MARGIN = {"l": 8, "r": 20, "t": 8, "b": 6}


def value_limits(gain: Estimate) -> tuple[float, float]:
    """Deep losses are cut off, or with a rare class they would flatten the peak."""
    low, high = _band(gain)
    top, bottom = max(high.max(), 0), min(low.min(), 0)
    if gain.value.max() > 0:
        bottom = max(bottom, -top)
    margin = 0.04 * (top - bottom) or 1
    return float(bottom - margin), float(top + margin)


def value_figure(gain: Estimate) -> Figure:
    edge = {"x": PLACES, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    low, high = _band(gain)
    band = [edge | {"y": low}, edge | {"y": high, "fill": "tonexty", "fillcolor": _BAND}]
    up = axis("Gain over flagging nobody", value_limits(gain), fixedrange=True, separatethousands=True)
    return figure(_threshold_axis(), up, band, margin=_MARGIN, hovermode="x")


def rates_figure() -> Figure:
    return figure(_threshold_axis(), percent_axis(fixedrange=True), margin=_MARGIN, hovermode="x")


def curve_figure(across: str, up: str) -> Figure:
    return figure(percent_axis(across, fixedrange=True), percent_axis(up, fixedrange=True), margin=_MARGIN)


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
    return figure(across, up, [points], margin=_MARGIN)


def _threshold_axis() -> dict[str, Any]:
    ticks = {"tickvals": [threshold_position(tick) for tick in _TICKS], "ticktext": list(map(percent, _TICKS))}
    title = "← flag more      Threshold      flag fewer →"
    return axis(title, (0, len(PLACES) - 1), fixedrange=True, tickangle=0, **ticks)


def _band(gain: Estimate) -> tuple[Array, Array]:
    """Where nobody is flagged there is no interval."""
    return np.nan_to_num(gain.low), np.nan_to_num(gain.high)
