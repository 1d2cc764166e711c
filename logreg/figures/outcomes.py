"""The axes of the score histogram and of the ROC curve."""

from typing import Any

from logreg.figures.style import Figure, axis, figure, literal, percent_axis


def histogram_figure(yes: str) -> Figure:
    """The yes class rises from the middle, and the no class hangs from it."""
    title = f"Probability of {literal(yes, 26)}"
    return figure(
        percent_axis(title, fixedrange=True, showgrid=False, ticklabeloverflow="allow"),
        axis(None, (-1.04, 1.04), fixedrange=True, showticklabels=False, showgrid=False, zeroline=True),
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
