"""The loss landscape, with the paths of the current and the pinned runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg.numerics.loss import Array
from logreg.phrases import brief, count, loss_text, shortened
from logreg.screens.tune.comparison import Comparison, Entry
from logreg.screens.tune.landscape import Landscape
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure, literal
from logreg.stage.blocks import button, chart, group, heading, legend, menu, select, text
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

_CORNERS = {"Top left": (-1, 1), "Top right": (1, 1), "Bottom left": (-1, -1), "Bottom right": (1, -1)}
_CLICKABLE = 61  # points a side
_FAR = 1000  # times the picture's reach; a canvas cannot draw to an overflowed weight


def landscape_panel(view: Landscape, comparison: Comparison, first_frame: int) -> Block:
    paths = {entry: None if entry.other_data else view.path(entry.trace) for entry in comparison.entries}
    shown = {entry: drawable(view, path) for entry, path in paths.items() if path is not None}
    drawn = [
        mark
        for entry in sorted(shown, key=lambda entry: entry.current)
        for mark in _path_marks(entry, shown[entry], first_frame)
    ]
    names = view.run.data.encoder.term_names
    options = [(name, shortened(name)) for name in names]
    hint = "Try it with Scale columns off, too. " if view.run.settings.standardize else ""
    return group(
        "card landscape",
        heading("What ground does descent cross?", "tune_landscape", group("push", _start_menu(view))),
        group(
            "row pair",
            select("x_term", "Across", options, view.terms[0]),
            select("y_term", "Up", options, view.terms[1]),
        ),
        legend(
            ("star", "lowest loss") if view.optimum else None,
            *((f"line {entry.colour}", entry.name) for entry in shown),
        ),
        chart(landscape_figure(view), drawn, [_description(view)], "marks-on-top", "point"),
        text(
            "faint small",
            f"Click anywhere to start from there. {hint}",
            landscape_notes(view, [entry.name for entry in paths if entry not in shown]),
        ),
    )


def _path_marks(entry: Entry, path: Array, first_frame: int) -> list[Block]:
    x, y = path.T
    line = marks.line(numbers(x), numbers(y), entry.colour, 1.75, 0.9 if entry.current else 0.5, reveal=entry.current)
    if entry.current:
        return [line, marks.point(numbers(x[first_frame:], "step"), numbers(y[first_frame:], "step"), entry.colour)]
    return [line, marks.point(float(x[-1]), float(y[-1]), entry.colour)]


def _start_menu(view: Landscape) -> Block:
    """The keyboard's way to what a click does."""
    corners = (
        button(
            name, {"point": [middle + 0.8 * view.reach * side for middle, side in zip(view.centre, sides, strict=True)]}
        )
        for name, sides in _CORNERS.items()
    )
    return menu("Start from", button("Zero weights", {"start": ()}), *corners)


def _description(view: Landscape) -> str:
    def point(weights: Array) -> str:
        return " and ".join(map(brief, weights))

    start, end = view.run.weights[[0, -1]][:, list(view.axes)]
    lowest = f", lowest at {point(view.centre)}" if view.optimum else ""
    return (
        f"The loss over the weights of {' and '.join(view.terms)}{lowest}, "
        f"with rings from {loss_text(view.levels[0])} to {loss_text(view.levels[-1])}. "
        f"This run goes from {point(start)} to {point(end)}."
    )


def landscape_notes(view: Landscape, left_out: Sequence[str]) -> str:
    """What a reader must know not to be misled. `left_out` names the pinned runs that cannot be drawn."""
    others = len(view.held) - 2
    which = "weight is" if others == 1 else f"{count(others)} weights are"
    held = "where descent is heading" if view.best.perfect else "at the optimum"
    notes = [
        f"A slice: the other {which} held {held}, and paths are shadows on it." if view.is_slice else "",
        "" if view.optimum else "No point is marked as best, because some weights can grow for ever.",
        "" if view.exact else "The rings are estimated from a sample of the rows.",
        f"Not drawn, being on other data or terms: {', '.join(left_out)}." if left_out else "",
    ]
    return " ".join(filter(None, notes))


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
