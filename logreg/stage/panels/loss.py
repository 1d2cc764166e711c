"""The loss panel: the curve of this run and of the one before, and the loss of the exact fit."""

from typing import NamedTuple

import numpy as np

from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.numerics.loss import Array
from logreg.phrases import loss_text
from logreg.stage import marks
from logreg.stage.axes import SMALLEST_LOGGED, STEP_AXES, blows_up, even_axis, loss_figure, stretched
from logreg.stage.blocks import Part, chart, group, heading, legend, menu, select, strong, text, toggle
from logreg.stage.buffers import Buffer, Dimension, numbers, words
from logreg.stage.picture import Ghost
from logreg.stage.scene import Block


class LossView(NamedTuple):
    with_test: bool = True
    with_batches: bool = True
    ghost: Ghost | None = None
    log_scale: bool | None = None  # None offers no choice of axes
    ahead: bool = True  # whether the curve shows faintly beyond the playhead
    step_axis: str = "stretched"
    with_penalty: bool = False  # whether a penalised run also reads out its objective


class LossCurve(NamedTuple):
    """The parts of the panel."""

    readings: list[Block]
    keys: Block
    chart: Block


def loss_panel(run: Run, first_frame: int, best: Solution | None, view: LossView | None = None) -> Block:
    curve = loss_curve(run, first_frame, best, view or LossView())
    return group("card loss", heading("Loss", "loss", *curve.readings), curve.keys, curve.chart)


def loss_curve(run: Run, first_frame: int, best: Solution | None, view: LossView) -> LossCurve:
    ghost, tested = view.ghost, view.with_test and len(run.data.test_rows)
    curves = {"train": run.train_loss} | ({"test": run.test_loss} if tested else {})
    batches = view.with_batches and not run.full_batch
    everything = np.concatenate([*curves.values(), *([ghost.train_loss] if ghost else [])])
    highest = max(everything.max(), np.quantile(run.batch_loss, 0.9) if batches else 0)
    floor = best.loss if best and not best.perfect else None
    lowest = min(floor or np.inf, everything.min())
    last = max(run.settings.iterations, ghost.steps[-1] if ghost else 0)
    forced = blows_up(highest)

    def placed(history: Run | Ghost, steps: Array) -> Array:
        even = steps * (history.epochs_per_step if view.step_axis == "epochs" else 1.0)
        return stretched(steps) if view.step_axis == "stretched" else even

    x, now = numbers(placed(run, run.steps)), numbers(placed(run, run.steps[first_frame:]), "step")
    ahead = 0.22 * view.ahead
    drawn = [
        marks.line(numbers(placed(ghost, ghost.steps)), _plotted(ghost.train_loss), "ghost") if ghost else None,
        marks.line(x, _plotted(run.batch_loss), "train", 1, 0.28, reveal=True, ahead=ahead) if batches else None,
        None if floor is None else marks.rule(y=floor, colour="best", dashed=True),
    ]
    said: list[Part] = []
    readings = []
    for name, losses in curves.items():
        word = "test " if name == "test" else "training " if tested else "now "
        hover, steps = f"{word * bool(tested)}%{{y:.4~g}} at step %{{customdata:,}}", numbers(run.steps)
        drawn.append(
            marks.line(x, _plotted(losses), name, 2.5, reveal=True, hover=hover, hover_values=steps, ahead=ahead)
        )
        drawn.append(marks.point(now, _plotted(losses[first_frame:], "step"), name))
        reading = loss_by_step(losses[first_frame:])
        said += [word, reading, " "]
        readings.append(text(f"key line {name}", word, strong(reading)))

    costs = None
    if view.with_penalty and run.settings.penalty:
        costs = loss_by_step(run.objective[first_frame:])
    floor_name = "exact fit" if best and best.reached else "best fit found"
    keys = legend(
        None if floor is None else ("line best", f"{floor_name} {loss_text(floor)}"),
        ("line ghost wide", f"before ({ghost.label})") if ghost else None,
        ("line train thin", "each batch") if batches else None,
    )
    if costs:
        keys |= {"children": (text("one-line cost", "cost with penalty ", strong(costs)), *keys["children"])}
    if view.log_scale is not None:
        scale = toggle("log_loss", "Log scale", view.log_scale or forced, not forced)
        choices = menu("Axes", scale, select("step_axis", "Across", list(STEP_AXES.items()), view.step_axis))
        keys |= {"children": (*keys["children"], group("push axes", choices | {"style": "list"}))}
    description = ["Loss against step: ", *said, f"against a best of {loss_text(best.loss)}." if best else ""]
    ends = placed(run, np.array(run.settings.iterations)), placed(ghost, ghost.steps[-1]) if ghost else 0
    across = None if view.step_axis == "stretched" else even_axis(float(max(ends)), view.step_axis[:-1])
    axes = loss_figure(int(last), float(lowest), float(highest), view.log_scale or forced, across)
    return LossCurve(readings, keys, chart(axes, drawn, description, "curve"))


def loss_by_step(losses: Array) -> Buffer:
    return words([loss_text(loss) for loss in losses.tolist()], "step")


def _plotted(losses: Array, *by: Dimension) -> Buffer:
    return numbers(np.maximum(losses, SMALLEST_LOGGED), *by)
