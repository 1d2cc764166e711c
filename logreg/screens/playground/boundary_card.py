"""The Playground's boundary: the shared picture, with all that can be chosen and touched in it."""

import numpy as np

from logreg.phrases import added, shortened, signed
from logreg.screens.playground.own_line import draggable
from logreg.screens.playground.sheet import as_sheet, can_be_copied, drawing_on_show
from logreg.stage.backdrop import Backdrop
from logreg.stage.blocks import awaiting, button, explanation, group, heading, select, text
from logreg.stage.buffers import words
from logreg.stage.panels.boundary import BOUNDARY_TITLE, boundary_parts
from logreg.stage.picture import Picture
from logreg.stage.projection import axis_columns
from logreg.stage.scene import Block
from logreg.state.work import Work

_MOST_TERMS = 4  # in the equation, beside the intercept


def boundary_card(picture: Picture, work: Work) -> Block:
    if not (backdrop := picture.backdrop):
        return awaiting("Placing the rows…")
    parts, plain = boundary_parts(picture, backdrop), work.view.presenting
    parts = parts._replace(chart=draggable(parts.chart, backdrop.plane))
    if drawing := None if picture.offline else drawing_on_show(work, backdrop):
        parts = as_sheet(parts, work, drawing, backdrop)
    choices = () if drawing else _column_choice(work, backdrop)
    return group(
        "card boundary",
        None if plain else heading(BOUNDARY_TITLE, "boundary" if picture.details else None, group("push"), *choices),
        parts.keys,
        parts.chart,
        None if plain else group("row small", parts.caption, _training_on_pair(backdrop)),
        _equation(picture) if picture.details and not work.source.is_blank else None,
    )


def _column_choice(work: Work, backdrop: Backdrop) -> list[Block | None]:
    names = axis_columns(work.data)
    pair = backdrop.pair if backdrop.pair and set(backdrop.pair) <= set(names) else None
    copy = button("Edit a copy", {"copy": True}, "small") if can_be_copied(work, backdrop) else None
    if len(names) < 2 or (backdrop.plane.kind == "whole" and not pair):
        return [None, None, copy]
    firsts: list[tuple[tuple[str, str] | None, str]] = [(None, "All columns")]
    partners = [pair[1], pair[0]] if pair else names
    firsts += [((name, next(other for other in partners if other != name)), shortened(name)) for name in names]
    seconds = [((pair[0], name), shortened(name)) for name in names if name != pair[0]] if pair else []
    return [select("pair", "View", firsts, pair), select("pair", "and", seconds, pair) if pair else None, copy]


def _training_on_pair(backdrop: Backdrop) -> Block | None:
    plane = backdrop.plane
    changes = {"features": (plane.across.column, plane.up.column)}
    return button("Train on just these two", changes, "link") if plane.kind == "slice" else None


def _equation(picture: Picture) -> Block:
    """In the file's units. It names the first terms, so that they keep their places while the weights move."""
    encoder = picture.run.data.encoder
    names = [shortened(name, 18) for name in encoder.term_names[1 : _MOST_TERMS + 1]]
    rest = " + …" * (len(encoder.term_names) > _MOST_TERMS + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        by_step = picture.run.weights[picture.first_frame :] @ encoder.to_file_units[: _MOST_TERMS + 1].T
    sums = [
        " ".join(
            [signed(intercept), *(f"{added(weight)} × {name}" for weight, name in zip(weights, names, strict=True))]
        )
        for intercept, *weights in by_step.tolist()
    ]
    return group(
        "heading small", text("one-line", "score = ", words(sums, "step"), rest), explanation("Score", "score")
    )
