"""The axes that charts share. They move in coarse steps, so that they hold still while a slider is dragged."""

from html import escape
from math import ceil, floor, log10
from typing import Any

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.round_numbers import ladder, rounded_down
from logreg.phrases import brief, shortened

Figure = dict[str, Any]
# The stage's own copies, for each theme, are in stage/browser/base.css.
YES = "#e8750a"
NO = "#2a7de1"
_TOPS = (0.8, 1.0, 1.5, 2.0, 3.0)
SMALLEST_LOGGED = 1e-6
STEP_AXES = {"stretched": "Early steps stretched", "steps": "Steps, evenly", "epochs": "Epochs, evenly"}


def literal(text: str, most: int = 60) -> str:
    """Users' text for a title, a tick or a hover label, where Plotly would obey tags, `%{...}` and `$`."""
    return escape(shortened(text, most), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def axis(title: str | None = None, limits: tuple[float, float] | None = None, **more: Any) -> dict[str, Any]:
    """With `limits` it holds still, and can be zoomed into but not out of. `title` must be `literal` already."""
    held = {"range": limits, "minallowed": limits[0], "maxallowed": limits[1]} if limits else {}
    named = {"title": {"text": title, "standoff": 6}} if title else {}
    return {**named, "automargin": True, "zeroline": False, "ticklabelstandoff": 3, **held, **more}


def percent_axis(title: str | None = None, parts: int = 4, **more: Any) -> dict[str, Any]:
    """From 0% to 100%, for values from 0 to 1."""
    shares = [part / parts for part in range(parts + 1)]
    ticks = {"tickvals": shares, "ticktext": [f"{share:.0%}" for share in shares]}
    return axis(title, **{"limits": (0, 1), "tickangle": 0, **ticks, **more})


def figure(x: dict[str, Any], y: dict[str, Any], data: list[dict[str, Any]] | None = None, **layout: Any) -> Figure:
    """A plain dict, which costs a hundredth of the time of a `go.Figure`. `uirevision` keeps the user's zoom."""
    margin = {"l": 8, "r": 10, "t": 6, "b": 6} | layout.pop("margin", {})
    return {
        "data": data or [],
        "layout": {
            "xaxis": {"uirevision": str(x.get("range")), **x},
            "yaxis": {"uirevision": str(y.get("range")), **y},
            "margin": margin,
            "minreducedheight": 10,
            "showlegend": False,
            "hovermode": "closest",
            "uirevision": "kept",
            **layout,
        },
    }


def stretched(steps: Array) -> Array:
    """Where steps go on `step_axis`."""
    return np.log10(1 + steps)


def step_axis(last: int) -> dict[str, Any]:
    """A log scale that can start at step 0, because most of the learning happens early."""
    digits = (1,) if last > 300 else (1, 3) if last > 10 else (1, 2, 5)
    ticks = [0, *map(int, ladder(1, max(last, 1), digits))]
    if last > 300:
        ticks.remove(1)  # its label would run into that of step 0
    labels = [f"{tick:,}" if tick else "step 0" for tick in ticks]
    limits = (0.0, float(stretched(np.array(last))))
    return axis(None, limits, tickvals=stretched(np.array(ticks)), ticktext=labels, tickangle=0, ticklabelstandoff=8)


def even_axis(last: float, unit: str) -> dict[str, Any]:
    gap = rounded_down(last / 2)
    ticks = gap * np.arange(int(last / gap + 1e-9) + 1)
    labels = [f"{unit} 0", *map(brief, ticks[1:].tolist())]
    return axis(None, (0, last), tickvals=ticks, ticktext=labels, tickangle=0, ticklabelstandoff=8)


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


def loss_figure(
    last_step: int, lowest: float, highest: float, logarithmic: bool, across: dict[str, Any] | None = None
) -> Figure:
    margin = {"l": 44, "r": 24}
    return figure(across or step_axis(last_step), loss_axis(lowest, highest, logarithmic), margin=margin, hovermode="x")
