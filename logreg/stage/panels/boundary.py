"""The boundary panel: shading, the line at the threshold, other fits' lines, and rows as dots."""

from typing import Any, NamedTuple

import numpy as np

from logreg.data.columns import CategoryColumn, Column, typical_text
from logreg.data.dataset import Dataset
from logreg.data.target import Classes
from logreg.model.run import Run
from logreg.numerics.loss import Array, sigmoid
from logreg.phrases import count, shortened
from logreg.stage import marks
from logreg.stage.axes import NO, YES, Figure, axis, figure, literal, percent_axis
from logreg.stage.backdrop import Backdrop
from logreg.stage.blocks import awaiting, chart, explanation, group, heading, legend, note, text
from logreg.stage.buffers import Buffer, numbers
from logreg.stage.controls import THRESHOLD_TEXTS, THRESHOLD_VALUES
from logreg.stage.picture import Picture
from logreg.stage.projection import Plane, PlaneAxis, scaled_weights
from logreg.stage.scene import Block

BOUNDARY_TITLE = "Decision boundary"
_ECHOES = 8
_SHADE_REACH = 6.0  # the score at which the shading is at its strongest
_SUREST = 1e30  # a score that single precision still holds


def _shades() -> Buffer:
    """RGBA for scores from -reach to reach: clear at even odds, and each class's colour towards certainty."""
    certainty = 2 * sigmoid(np.linspace(-_SHADE_REACH, _SHADE_REACH, 511)) - 1
    yes, no = (list(bytes.fromhex(colour[1:])) for colour in (YES, NO))
    return numbers(np.c_[np.where(certainty[:, None] > 0, yes, no), 72 * np.abs(certainty)].astype(np.uint8))


_SHADES = _shades()


class BoundaryParts(NamedTuple):
    keys: Block
    chart: Block
    caption: Block | None


def boundary_panel(picture: Picture, with_rows: bool = True) -> Block:
    if not picture.backdrop:
        return awaiting("Placing the rows…")
    parts = boundary_parts(picture, picture.backdrop, with_rows)
    return group("card", heading(BOUNDARY_TITLE, "boundary"), *parts)


def boundary_parts(picture: Picture, backdrop: Backdrop, with_rows: bool = True) -> BoundaryParts:
    """The model's own line is the chart's last mark."""
    run, first_frame, optimum = picture.run, picture.first_frame, picture.best
    data, classes = run.data, run.data.classes
    plane, weights = backdrop.plane, scaled_weights(data, run.weights[first_frame:])
    nodes = weights @ plane.node_rows.T
    others = {
        "ghost": _earlier_weights(picture),
        "best": optimum.optimum.weights if picture.details and optimum and not optimum.perfect else None,
    }
    swinging = bool(picture.diagnosis and picture.diagnosis.verdict in ("overshooting", "noisy"))
    surface = backdrop.surface | {"nodes": numbers(nodes, "step")}
    drawn: list[Block | None] = [
        surface | {"mark": "shading", "shades": _SHADES, "reach": _SHADE_REACH},
        _dots(run, backdrop, weights, first_frame) if with_rows else None,
        *(_other_fit(backdrop, plane.node_rows @ fit, colour) for colour, fit in others.items() if fit is not None),
        *(_curve(plane.across, nodes) if plane.kind == "curve" else ()),
        surface | {"mark": "contour", "colour": "ink", "echoes": _echoes(picture, plane) if swinging else None},
    ]
    row_keys = [
        ("yes", classes.yes),
        ("no", classes.no),
        ("mistake", "mistake"),
        ("outside", "beyond the edge") if (plane.across.outside | plane.up.outside).any() else None,
    ]
    keys = legend(
        *row_keys[: None if with_rows else 2],
        None if others["ghost"] is None else ("line ghost", "before"),
        ("line thin", "last steps") if swinging else None,
        None if others["best"] is None else ("line best", "exact fit" if optimum and optimum.reached else "best found"),
        ("batch", "this step's rows") if with_rows and not run.full_batch else None,
    )
    description = (
        f"The boundary between {classes.yes} and {classes.no}, over {', '.join(data.features[:8])}, at a threshold of ",
        THRESHOLD_TEXTS,
        ".",
    )
    shown = chart(boundary_figure(plane, classes), drawn, description) | {"pad": backdrop.pad if with_rows else None}
    return BoundaryParts(keys, shown, _caption(data, backdrop, with_rows))


def _earlier_weights(picture: Picture) -> Array | None:
    """Where the run before ended, on scaled columns. None if its terms were others."""
    ghost, encoder = picture.ghost, picture.run.data.scaled.encoder
    return encoder.restated(ghost.weights[-1], ghost.encoder) if ghost and ghost.with_line else None


def _echoes(picture: Picture, plane: Plane) -> Block:
    """The line at the steps just before the one on show. They reach further back than a scene without history."""
    run, first_frame = picture.run, max(picture.first_frame - _ECHOES, 0)
    nodes = scaled_weights(run.data, run.weights[first_frame:]) @ plane.node_rows.T
    return {"count": _ECHOES, "firstFrame": first_frame, "nodes": numbers(nodes, "step")}


def _other_fit(backdrop: Backdrop, nodes: Array, colour: str) -> Block:
    across, dashed = backdrop.plane.across, colour == "best"
    if backdrop.plane.kind == "curve":
        return marks.line(numbers(across.grid), numbers(sigmoid(across.spread @ nodes)), colour, dashed=dashed)
    return backdrop.surface | {"mark": "contour", "nodes": numbers(nodes), "colour": colour, "dashed": dashed}


def _dots(run: Run, backdrop: Backdrop, weights: Array, first_frame: int) -> Block:
    """The browser multiplies `rows` by `weights`, so that mistakes come from the full model."""
    dots, rows = backdrop.dots, backdrop.dot_rows
    if rows is None:
        scores = (dots.rows @ weights.T).clip(-_SUREST, _SUREST).astype(np.float32)
        rows, weights = numbers(scores), np.eye(len(weights), dtype=np.uint8)
    batch = None
    if not run.full_batch:
        batches = [positions for positions in run.batch_rows[first_frame:] if positions is not None]
        ringed = np.zeros((len(batches), len(dots.labels)), dtype=bool)
        frames = np.repeat(np.arange(len(batches)), [len(positions) for positions in batches])
        ringed[frames, dots.among_training.searchsorted(np.concatenate(batches))] = True
        batch = numbers(np.packbits(ringed, axis=1), "step")
    # A few rings should catch the eye; hundreds should not hide the dots.
    opacity = 1 if run.rows_per_step <= 32 else 0.3 if 2 * run.rows_per_step < len(run.data.train_rows) else 0.15
    return backdrop.dot_mark | {
        "rows": rows,
        "weights": numbers(weights, "step"),
        "batch": batch,
        "ringOpacity": opacity,
    }


def _curve(across: PlaneAxis, nodes: Array) -> list[Block]:
    chances = numbers(sigmoid(nodes @ across.spread.T).astype(np.float32), "step")
    return [marks.rule(y=THRESHOLD_VALUES, colour="line"), marks.line(numbers(across.grid), chances, "train", width=3)]


def _caption(data: Dataset, backdrop: Backdrop, with_rows: bool) -> Block | None:
    plane, shown = backdrop.plane, len(backdrop.dots.labels)
    parts: list[Block | None] = []
    mistakes = " Mistakes come from the full model." if with_rows else ""
    if plane.kind == "overview":
        said = "All columns, flattened into one picture."
        parts += [text("faint", said), explanation("All columns", "overview")]
    if plane.kind == "slice":
        held = [_held(column) for column in plane.held]
        first = ", ".join(held[:2]) + (f" and {len(held) - 2} more" if len(held) > 2 else "")
        parts += [
            text("faint", f"A slice, holding {first}.{mistakes}"),
            note("The held values", "Held at their typical values: " + ", ".join(held[:40]) + "."),
        ]
    axes = (plane.across.column, plane.up.column)
    with_gaps = (each for each in data.encoder.columns if not isinstance(each, CategoryColumn) and each.missing_term)
    if with_rows and (names := [shortened(each.name, 26) for each in with_gaps if each.name in axes]):
        said = f"Rows without {' or '.join(names)} are drawn at the typical value, but scored as missing."
        parts.append(text("faint", said))
    if with_rows and shown < data.rows_in_use:
        boosted = abs(backdrop.dots.labels.mean() - data.train.labels.mean()) > 0.005
        sample = f"Dots: a sample of {count(shown)} of {count(data.rows_in_use)} rows"
        parts.append(text("faint", sample + (", with extra of the rare class." if boosted else ".")))
    return group("row small", *parts) if parts else None


def _held(column: Column) -> str:
    return f"{shortened(column.name, 26)} at {shortened(typical_text(column), 20)}"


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


def _column_axis(shown: PlaneAxis) -> dict[str, Any]:
    ticks: dict[str, Any] = {}
    if shown.levels:
        ticks = {"tickvals": shown.nodes, "ticktext": [literal(level, 18) for level in shown.levels]}
    elif shown.ticks:
        ticks = {"tickvals": [place for place, _ in shown.ticks], "ticktext": [label for _, label in shown.ticks]}
    return axis(literal(shown.column or ""), (shown.low, shown.high), showgrid=False, ticks="outside", **ticks)
