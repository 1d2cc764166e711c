"""The loss landscape, with the paths of the current and the pinned runs."""

from logreg.analysis.landscape import Landscape
from logreg.figures.landscape import drawable, landscape_figure
from logreg.numerics.loss import Array
from logreg.phrases import shortened
from logreg.stage import marks
from logreg.stage.blocks import button, chart, group, heading, legend, menu, select, text
from logreg.stage.pieces import numbers
from logreg.stage.scene import Block
from logreg.stage.tune.lineup import Entry, Lineup
from logreg.text.numbers import brief, loss_text
from logreg.text.tuning import landscape_notes

_CORNERS = {"Top left": (-1, 1), "Top right": (1, 1), "Bottom left": (-1, -1), "Bottom right": (1, -1)}


def landscape_panel(view: Landscape, lineup: Lineup, first_frame: int) -> Block:
    paths = {entry: None if entry.other_data else view.path(entry.pin) for entry in lineup.entries}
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
