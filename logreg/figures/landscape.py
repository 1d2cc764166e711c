"""The rings of the loss landscape, and where paths go on it."""

from typing import Any

import numpy as np

from logreg.analysis.landscape import Landscape
from logreg.figures.style import Figure, axis, figure, literal
from logreg.numerics.loss import Array

_CLICKABLE = 61  # points a side
_FAR = 1000  # times the picture's reach; a canvas cannot draw to an overflowed weight


def landscape_figure(view: Landscape) -> Figure:
    limits = [(float(middle - view.reach), float(middle + view.reach)) for middle in view.centre]
    x, y = (
        axis(f"Weight of {literal(term, 26)}", span, showgrid=False, fixedrange=True, showline=True, mirror=True)
        | {"constrain": "domain"}
        for term, span in zip(view.terms, limits, strict=True)
    )
    # Plotly reports clicks only on points, so an unseen grid covers the picture.
    clickable = {
        "type": "heatmap",
        "x": np.linspace(*limits[0], _CLICKABLE + 2)[1:-1],
        "y": np.linspace(*limits[1], _CLICKABLE + 2)[1:-1],
        "z": np.zeros((_CLICKABLE, _CLICKABLE), int),
        "opacity": 0,
        "showscale": False,
        "hovertemplate": "Click to start at %{x:.3~g}, %{y:.3~g}<extra></extra>",
    }
    best = [_optimum(*view.optimum)] if view.optimum else []
    return figure(x, y | {"scaleanchor": "x"}, [*map(_ring, view.rings[::-1]), clickable, *best])


def drawable(view: Landscape, path: Array) -> Array:
    """The path, with far points pulled in along their direction from the centre."""
    moves = path - view.centre
    return view.centre + moves / np.maximum(np.abs(moves).max(axis=1, keepdims=True) / (_FAR * view.reach), 1)


def _ring(points: Array) -> dict[str, Any]:
    x, y = np.vstack([points, points[:1]]).T
    return {
        "x": x,
        "y": y,
        "mode": "lines",
        "line": {"color": "rgba(12,148,136,0.45)", "width": 1, "simplify": False},
        "fill": "toself",
        "fillcolor": "rgba(12,148,136,0.06)",
        "hoverinfo": "skip",
    }


def _optimum(x: float, y: float) -> dict[str, Any]:
    marker = {"symbol": "star", "size": 20, "color": "#ffd34d", "line": {"color": "#1c2330", "width": 1}}
    return {"x": [x], "y": [y], "mode": "markers", "marker": marker, "hoverinfo": "skip"}
