"""The axes of a loss curve. They move in coarse steps, so that they hold still while a slider is dragged."""

from math import ceil, floor, log10
from typing import Any

import numpy as np

from logreg.figures.style import Figure, axis, figure
from logreg.numerics.loss import Array
from logreg.text.numbers import brief

_TOPS = (0.8, 1.0, 1.5, 2.0, 3.0)
SMALLEST_LOGGED = 1e-6


def stretched(steps: Array) -> Array:
    """Where steps go on `step_axis`."""
    return np.log10(1 + steps)


def step_axis(last: int) -> dict[str, Any]:
    """A log scale that can start at step 0, because most of the learning happens early."""
    digits = (1,) if last > 300 else (1, 3) if last > 10 else (1, 2, 5)
    ticks = [0, *(digit * 10**power for power in range(13) for digit in digits if digit * 10**power <= last)]
    if last > 300:
        ticks.remove(1)  # its label would run into that of step 0
    labels = [f"{tick:,}" if tick else "step 0" for tick in ticks]
    limits = (0.0, float(stretched(np.array(last))))
    return axis(None, limits, tickvals=stretched(np.array(ticks)), ticktext=labels, tickangle=0, ticklabelstandoff=8)


def blows_up(highest: float) -> bool:
    """Whether a plain axis would flatten everything but the peak."""
    return highest > _TOPS[-1]


def loss_axis(lowest: float, highest: float, logarithmic: bool) -> dict[str, Any]:
    if not logarithmic:
        top = next((top for top in _TOPS if highest <= top), highest)
        return axis(None, (floor(lowest * 7) / 10, top))
    limits = (floor(2 * log10(max(lowest * 0.9, SMALLEST_LOGGED))) / 2, max(0, ceil(log10(highest))))
    decades = limits[1] - limits[0]
    powers = range(floor(limits[0]), limits[1] + 1, ceil(decades / 5) or 1)
    ticks = [digit * 10.0**power for power in powers for digit in ((1, 2, 5) if decades <= 2 else (1,))]
    return axis(None, type="log", range=limits, tickvals=ticks, ticktext=[brief(tick, 1) for tick in ticks])


def loss_figure(last_step: int, lowest: float, highest: float, logarithmic: bool) -> Figure:
    margin = {"l": 44, "r": 24, "t": 6, "b": 6}
    return figure(step_axis(last_step), loss_axis(lowest, highest, logarithmic), margin=margin, hovermode="x")
