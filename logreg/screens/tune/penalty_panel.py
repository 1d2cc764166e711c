"""Where the visitor's own run ends, at each penalty. Penalties sit at whole numbers: their positions in `PENALTIES`."""

from typing import Any

import numpy as np

from logreg.numerics.loss import Array
from logreg.phrases import brief, loss_text
from logreg.screens.tune.penalty_path import KINDS, PENALTIES, PenaltyPath
from logreg.settings import RULES, Settings
from logreg.stage import marks
from logreg.stage.axes import SMALLEST_LOGGED, axis, blows_up, figure, loss_axis
from logreg.stage.blocks import chart, group, heading, legend, progress, tabs, text
from logreg.stage.buffers import numbers
from logreg.stage.round_sliders import slider_from_none
from logreg.stage.scene import Block

_WORTH_HAVING = 0.01  # of the test loss
_WILD = 3  # times the loss without a penalty, or 1: a run that a strong penalty blows up leaves the picture


def penalty_panel(
    path: PenaltyPath, settings: Settings, kind: str, stale: bool, exact: PenaltyPath | None = None
) -> Block:
    """A `stale` path is of earlier settings, and is faded until the sliders rest. The `exact` fit's is dashed."""
    tested, size = path.best_penalty is not None, getattr(settings, kind)
    curves = [
        (_position(each.penalties), losses, name, each is exact)
        for each in filter(None, (exact, path))
        for name, losses in (("train", each.train_loss), ("test", each.test_loss))[: 1 + tested]
    ]
    everything = np.concatenate([losses for _, losses, _, _ in curves])
    highest = float(everything[everything <= _WILD * max(1, *(losses[0] for _, losses, _, _ in curves))].max())
    lowest = float(everything.min())
    labelled = [0, *range(3, len(PENALTIES), 2)]
    x = axis(RULES[kind].label, (-0.4, len(PENALTIES) - 0.6), tickvals=labelled, fixedrange=True)
    x["ticktext"] = [_penalty_name(PENALTIES[at]) for at in labelled]
    y = loss_axis(lowest, highest, blows_up(highest)) | {"title": {"text": "Loss at the end", "standoff": 6}}

    drawn = [marks.rule(x=float(_position(np.array(size))), colour="ink")]
    for places, losses, name, dashed in curves:
        heights = numbers(losses.clip(SMALLEST_LOGGED, 100 * highest))
        drawn.append(marks.line(numbers(places), heights, name, 1.5 if dashed else 2.5, dashed=dashed))
    if _gains(path):
        drawn.append(marks.point(int(path.test_loss.argmin()), float(path.test_loss.min()), "test"))
    keys = legend(
        ("line train", "training"),
        ("line test", "test") if tested else None,
        ("line best", "exact fit") if exact else None,
        ("line", f"your penalty: {_penalty_name(size)}"),
    )
    sentence = "Training your run again at each penalty…" if stale else penalty_text(path)
    if not stale and path.train_loss[-1] > highest:
        sentence += " The strongest penalties make this learning rate overshoot."
    axes = figure(
        x, y | {"fixedrange": True}, [_targets(path, lowest)], hovermode="x", hoverdistance=-1, dragmode=False
    )
    return group(
        "card fill",
        heading("Does a penalty help?", "tune_penalty", tabs("penalty", list(KINDS.items()), kind), keys),
        text("two-lines", sentence),
        progress(None if path.finished else path.progress, "Training at each penalty"),
        chart(axes, drawn, [f"Loss against the penalty. {sentence}"], "stale" * stale, "penalty_at"),
        group("row", slider_from_none(kind, size)),
    )


def penalty_text(path: PenaltyPath) -> str:
    if not path.finished:
        return f"Training your run at penalty {len(path.penalties) + 1} of {len(PENALTIES)}."
    if (best := path.best_penalty) is None:
        return "Only test rows can show whether a penalty helps. Hold some out, under More choices."
    without, name = loss_text(path.test_loss[0]), "An L1 penalty" if path.kind == "l1" else "A penalty"
    if not _gains(path):
        return f"{name} gains your run little or nothing: with none, its test loss is {without}."
    return (
        f"{name} of {brief(best)} lowers your run's test loss from {without} to {loss_text(path.test_loss.min())}. "
        "It was picked on those same rows, so expect a smaller gain on new ones."
    )


def _gains(path: PenaltyPath) -> bool:
    without, lowest = path.test_loss[0], path.test_loss.min()
    return bool(lowest < (1 - _WORTH_HAVING) * without) and loss_text(lowest) != loss_text(without)


def _penalty_name(penalty: float) -> str:
    return brief(penalty) if penalty else "none"


def _position(penalties: Array) -> Array:
    stops = np.array(PENALTIES).clip(PENALTIES[1] / 3)
    return np.interp(np.log(penalties.clip(stops[0])), np.log(stops), np.arange(len(stops)))


def _targets(path: PenaltyPath, height: float) -> dict[str, Any]:
    """Unseen points to hover over, click or tap. A mark's own hover waits for a pointer, which a finger is not."""
    said = [
        f"Penalty {_penalty_name(penalty)}: training {loss_text(train)}" + f", test {loss_text(test)}" * (test >= 0)
        for penalty, train, test in np.column_stack([path.penalties, path.train_loss, path.test_loss]).tolist()
    ]
    points = {"x": list(range(len(said))), "y": [max(height, SMALLEST_LOGGED)] * len(said), "text": said}
    return points | {"mode": "none", "hovertemplate": "%{text}<extra></extra>"}
