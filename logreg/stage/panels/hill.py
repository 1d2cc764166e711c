"""The hill as a chart: the loss as a valley seen from above, and the run as a ball that rolls into it."""

from collections.abc import Sequence

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import Array
from logreg.phrases import loss_text
from logreg.stage.axes import axis, figure
from logreg.stage.blocks import chart, legend
from logreg.stage.buffers import Buffer, numbers, words
from logreg.stage.hill import Hill, Trajectory
from logreg.stage.scene import Block

_EDGE = 1.06  # so that a ball on the rim is drawn whole
_FAR_BEYOND = 0.15  # the product of two opposite places' distances from the middle
_CLICKABLE = 41  # points a side


def hill_chart(
    hill: Hill,
    run: Run,
    first_frame: int,
    before: Trajectory | None = None,
    others: Sequence[tuple[Array, str]] = (),
    click: str | None = None,
    colour: str = "train",
) -> Block:
    """`before` is an earlier run on the same rows, drawn in grey, and `others` are paths with their colours.

    With `click`, a click sends its place, for `Hill.weights_at`.
    """
    path, earlier = hill.path(run.weights, run.train_loss), hill.path_of(before) if before else None
    resting = [*([] if earlier is None else [(earlier, "ghost")]), *others]
    reading = words([f"loss {loss_text(loss)}" for loss in run.train_loss[first_frame:].tolist()], "step")
    goal = "lowest point" if hill.bounded else "downhill for ever"
    crowded = abs(path[0, 0]) < 0.3 and -0.4 < path[0, 1] <= 0.5  # the two labels would overlap
    drawn = [
        {"mark": "ground", "rings": numbers(hill.rings[::-1].astype(np.float32))},
        _spot(path[0], "" if crowded else "start", goal=False),
        _spot(np.zeros(2), goal, goal=hill.bounded),
        _leap(path, colour),
        *(_ball(*each) for each in resting),
        _ball(path, colour, reading),
    ]
    side = axis(None, (-_EDGE, _EDGE), visible=False, fixedrange=True, automargin=False)
    layout = figure(side, side, [_clickable()] if click else [], margin=dict.fromkeys("lrtb", 0), dragmode=False)
    description = f"The loss as a valley. A ball starts at loss {loss_text(run.train_loss[0])}, and is now at "
    return chart(layout, drawn, [description, reading, "."], "hill", click)


def hill_legend(hill: Hill, before: str | None = None, *more: tuple[str, str]) -> Block:
    """`before` names the grey run."""
    height = "loss plus penalty" if hill.penalty else "loss"
    return legend(("depth", f"deeper is lower {height}"), ("line ghost", before) if before else None, *more)


def hill_caption(hill: Hill) -> str:
    """What a reader must know not to be misled."""
    notes = [
        "Each place is one choice of weights. The middle is magnified.",
        f"It is a slice through all {len(hill.centre):,} weights, with the ball at the height of its true loss."
        * hill.is_slice,
        "The classes separate, so there is no lowest point." * (not hill.bounded),
        "The ground is estimated from a sample of the rows." * hill.sampled,
    ]
    return " ".join(filter(None, notes))


def _spot(place: Array, label: str, goal: bool) -> Block:
    return {"mark": "spot", "x": float(place[0]), "y": float(place[1]), "label": label, "goal": goal}


def _leap(path: Array, colour: str) -> Block | None:
    """Only for a first step that lands well beyond the lowest point."""
    if len(path) < 2 or path[0] @ path[1] > -_FAR_BEYOND:
        return None
    return {"mark": "leap", "from": path[0].tolist(), "to": path[1].tolist(), "label": "first step", "colour": colour}


def _ball(path: Array, colour: str, reading: Buffer | None = None) -> Block:
    """With a reading it follows the playhead. Without, it rests where its run ended."""
    return {"mark": "ball", "path": numbers(path.astype(np.float32)), "colour": colour, "reading": reading}


def _clickable() -> dict[str, object]:
    """Plotly reports clicks only on points, so an unseen grid covers the picture."""
    stops = np.linspace(-_EDGE, _EDGE, _CLICKABLE)
    grid = {"type": "heatmap", "x": stops, "y": stops, "z": np.zeros((_CLICKABLE, _CLICKABLE), int)}
    return grid | {"opacity": 0, "showscale": False, "hovertemplate": "Start here<extra></extra>"}
