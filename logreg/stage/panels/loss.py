"""The loss panel: training and test curves, each batch's own loss, and the best possible."""

from typing import Protocol

import numpy as np

from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.numerics.loss import Array
from logreg.phrases import loss_text
from logreg.stage import marks
from logreg.stage.axes import SMALLEST_LOGGED, blows_up, loss_figure, stretched
from logreg.stage.blocks import Part, chart, group, heading, legend, strong, text, toggle
from logreg.stage.buffers import Buffer, Dimension, numbers, words
from logreg.stage.scene import Block


class Curve(Protocol):
    @property
    def steps(self) -> Array: ...
    @property
    def train_loss(self) -> Array: ...


def loss_panel(
    run: Run,
    first_frame: int,
    best: Solution | None,
    log_scale: bool = False,
    choosable: bool = False,
    ghost: Curve | None = None,
) -> Block:
    """`ghost` is an earlier run, drawn in grey. With `choosable`, it offers the log scale."""
    curves = {"train": run.train_loss} | ({"test": run.test_loss} if len(run.data.test_rows) else {})
    everything = np.concatenate([*curves.values(), *([ghost.train_loss] if ghost else [])])
    highest = max(everything.max(), np.quantile(run.batch_loss, 0.9))
    floor = best.loss if best and not best.perfect else None
    lowest = min(floor or np.inf, everything.min())
    last = max(run.settings.iterations, ghost.steps[-1] if ghost else 0)
    forced = blows_up(highest)

    x = numbers(stretched(run.steps))
    now = numbers(stretched(run.steps[first_frame:]), "step")
    drawn = [
        marks.line(numbers(stretched(ghost.steps)), _plotted(ghost.train_loss), "ghost") if ghost else None,
        None if run.full_batch else marks.line(x, _plotted(run.batch_loss), "train", 1, 0.28, reveal=True),
        None if floor is None else marks.rule(y=floor, colour="best", dashed=True),
    ]
    readings: list[Part] = []
    keys: dict[str, Block] = {}
    for name, losses in curves.items():
        word = "training" if name == "train" else name
        hover = f"{word} %{{y:.4~g}} at step %{{customdata:,}}"
        drawn.append(marks.line(x, _plotted(losses), name, reveal=True, hover=hover, hover_values=numbers(run.steps)))
        drawn.append(marks.point(now, _plotted(losses[first_frame:], "step"), name))
        reading = words([loss_text(loss) for loss in losses[first_frame:].tolist()], "step")
        readings += [f"{word} ", reading, " "]
        keys[name] = text(f"key line {name}", f"{word} ", strong(reading))

    floor_name = "where training should settle" if run.settings.l2 else "best on training rows"
    if best and not best.reached:
        floor_name = "lowest that the solver found"
    return group(
        "card",
        heading(
            "Loss",
            "loss",
            keys["train"],
            keys.get("test"),
            group("push small", toggle("log_loss", "Log scale", log_scale or forced, not forced))
            if choosable
            else None,
        ),
        legend(
            None if floor is None else ("line best", f"{floor_name}: {loss_text(floor)}"),
            None if run.full_batch else ("line train thin", "each batch"),
            ("line ghost", "before") if ghost else None,
        ),
        chart(
            loss_figure(int(last), float(lowest), float(highest), log_scale or forced),
            drawn,
            ["Loss against step. Now: ", *readings, f"against a best of {loss_text(best.loss)}." if best else ""],
        ),
    )


def _plotted(losses: Array, *by: Dimension) -> Buffer:
    return numbers(np.maximum(losses, SMALLEST_LOGGED), *by)
