"""The largest weights against step, beside those of the exact fit."""

import numpy as np

from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.phrases import brief, count, shortened
from logreg.stage import marks
from logreg.stage.axes import axis, figure, literal, step_axis, stretched
from logreg.stage.blocks import chart, group, heading, table, text
from logreg.stage.buffers import numbers, words
from logreg.stage.scene import Block

_MOST = 8  # as many as there are colours
_WILD = 1000  # times the best and the starting weights: a line that explodes leaves the picture
_MARKED = 0.9  # of the way across, the mark of the exact fit's weight begins


def weights_panel(run: Run, best: Solution, aim: Solution, first_frame: int) -> Block:
    """`aim` is the result of `aiming(best)`."""
    names = run.data.encoder.term_names
    # Chosen by the optimum, so that each term keeps its colour while a slider moves.
    shown = np.argsort(-np.abs(aim.weights), kind="stable")[:_MOST].tolist()
    endless = set(names if best.perfect else best.separating_terms) | set(best.redundant_terms)
    aims = {at: float(best.weights[at]) for at in shown if names[at] not in endless}

    bound = _WILD * max(1, np.abs(best.weights).max(), np.abs(run.weights[0]).max())
    values = np.r_[0, run.weights[:, shown].clip(-bound, bound).ravel(), list(aims.values())]
    margin = 0.05 * float(np.ptp(values)) or 1
    limits = float(values.min() - margin), float(values.max() + margin)

    x, end = numbers(stretched(run.steps)), float(stretched(np.array(run.settings.iterations)))
    drawn, rows = [], []
    for number, at in enumerate(shown, 1):
        colour, hover = f"series-{number}", f"{literal(names[at])}: %{{y:.3~g}} at step %{{customdata:,}}"
        y = numbers(run.weights[:, at].clip(-10 * bound, 10 * bound))
        drawn.append(marks.line(x, y, colour, reveal=True, hover=hover, hover_values=numbers(run.steps)))
        if at in aims:
            drawn.append(marks.line(numbers([_MARKED * end, end]), numbers([aims[at]] * 2), colour, dashed=True))
        name = text(f"key line {colour}", shortened(names[at]))
        now = words([brief(weight) for weight in run.weights[first_frame:, at].tolist()], "step")
        rows.append([name, text("moving", now), text("", brief(aims[at]) if at in aims else "none")])

    units = "on scaled columns" if run.settings.standardize else "in each column's own units"
    which = f"The {_MOST} that count most, of {count(len(names))}. " if len(names) > _MOST else ""
    axes = figure(step_axis(run.settings.iterations), axis("Weight", limits, zeroline=True), margin={"r": 24})
    return group(
        "card weights",
        heading("How do the weights move?", "tune_weights"),
        text("faint small", f"{which}Weights are {units}. Dashes mark the exact fit."),
        chart(axes, drawn, ["Weights against step. The table gives each one now."]),
        group("scrolls", table("small", ["Term", "Now", "Exact fit"], rows)),
    )
