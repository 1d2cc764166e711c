"""Horizontal bars for effects and pushes, and the values beside them."""

from collections.abc import Sequence
from typing import Any

from logreg.stage.axes import Figure, axis, figure, literal


def horizontal_bars(
    names: Sequence[str],
    sizes: Sequence[float],
    texts: Sequence[str],
    colours: Sequence[str],
    firm: Sequence[bool],
    x: dict[str, Any],
    most_letters: int,
) -> Figure:
    """A bar that is not firm is hollow."""
    places = list(range(len(names)))
    fills = [colour if solid else "rgba(0,0,0,0)" for colour, solid in zip(colours, firm, strict=True)]
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": sizes,
        "y": places,
        "width": 0.62,
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "marker": {"color": fills, "line": {"color": colours, "width": 1.5}},
        "hovertext": [literal(name, 80) for name in names],
        "hovertemplate": "%{hovertext}: %{text}<extra></extra>",
    }
    middle, half = (len(names) - 1) / 2, max(len(names), 4) / 2
    ticks: dict[str, Any] = {"tickvals": places, "ticktext": [literal(name, most_letters) for name in names]}
    return figure(x, axis(range=(middle + half, middle - half), fixedrange=True, showgrid=False, **ticks), [trace])
