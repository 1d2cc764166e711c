"""The axes of the boundary picture."""

from typing import Any

from logreg.analysis.boundary import Axis, Plane
from logreg.data.target import Classes
from logreg.figures.style import Figure, axis, figure, literal, percent_axis


def boundary_figure(plane: Plane, classes: Classes) -> Figure:
    across, up = plane.across, plane.up
    if plane.kind == "overview":
        leaning = f"← more like {literal(classes.no, 22)}      more like {literal(classes.yes, 22)} →"
        bare: dict[str, Any] = {"showticklabels": False, "showgrid": False}
        return figure(
            axis(leaning, (across.low, across.high), **bare),
            axis("Other differences between rows", (up.low, up.high), **bare),
        )
    if plane.kind == "curve":
        chance = percent_axis(f"Probability of {literal(classes.yes, 30)}", limits=(up.low, up.high))
        return figure(_column_axis(across), chance)
    return figure(_column_axis(across), _column_axis(up))


def _column_axis(shown: Axis) -> dict[str, Any]:
    ticks: dict[str, Any] = {}
    if shown.levels:
        ticks = {"tickvals": shown.nodes, "ticktext": [literal(level, 18) for level in shown.levels]}
    return axis(literal(shown.column or ""), (shown.low, shown.high), showgrid=False, ticks="outside", **ticks)
