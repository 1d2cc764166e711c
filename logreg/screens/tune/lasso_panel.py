"""The weights dropping out one by one as the L1 penalty grows. A penalty sits at its logarithm."""

from math import log10
from typing import Any

import numpy as np

from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.numerics.round_numbers import ladder
from logreg.phrases import brief, count, counted, first_few, shortened
from logreg.screens.tune.lasso_path import LassoPath
from logreg.settings import RULES
from logreg.stage import marks
from logreg.stage.axes import axis, figure, literal
from logreg.stage.blocks import chart, group, heading, progress, table, text
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

_COLOURED = 7  # the eighth colour is the grey of all the others
_MOST = 60


def lasso_panel(path: LassoPath, run: Run, best: Solution | None) -> Block:
    """`best` is the exact fit at the visitor's own penalty, once it is known."""
    names, l1 = run.data.encoder.term_names[1:], run.settings.l1
    shown, places = path.order[:_MOST], np.log10(path.penalties)
    x, drawn, rows = numbers(places), [], []
    for number, at in enumerate(shown, 1):
        colour, coloured = f"series-{min(number, _COLOURED + 1)}", number <= _COLOURED
        drawn.append(marks.line(x, numbers(path.weights[:, at]), colour, *((2.2, 1) if coloured else (1, 0.5))))
        out = "faint out" * bool(l1 and best and best.weights[1 + at] == 0)
        name = text(f"key line {colour} {out}", shortened(names[at]))
        rows.append([name, text(out and "faint", _gone_text(path, at))])
    drawn.reverse()  # the coloured lines lie on top
    if l1:
        drawn.append(marks.rule(x=float(np.clip(log10(l1), places[0], places[-1])), colour="ink"))

    sentence = lasso_text(path, run, best)
    unlisted = len(names) - len(shown)
    more = text("faint small", f"{count(unlisted)} more drop out no later.") if unlisted else None
    return group(
        "card lasso",
        heading("Which terms drop out?", "tune_lasso"),
        text("two-lines", sentence),
        progress(None if path.progress == 1 else path.progress, "Solving at each L1 penalty"),
        group(
            "beside",
            chart(_figure(path, run), drawn, [f"Weights against the L1 penalty. {sentence}"], "", "l1_at"),
            group("scrolls", table("small", ["Term", "Out for good"], rows), more),
        ),
    )


def lasso_text(path: LassoPath, run: Run, best: Solution | None) -> str:
    names, l1 = run.data.encoder.term_names[1:], run.settings.l1
    if not l1 or not best:
        if not path.weights.any():
            return "No term helps enough to stay in, even under a faint L1 penalty."
        return (
            f"The stronger the L1 penalty, the fewer terms stay. The last to go is {shortened(names[path.order[0]])}."
        )
    kept = [at for at in path.order if best.weights[1 + at] != 0]
    if not kept:
        return f"At {brief(l1)}, no term is left: the exact fit gives every case the same probability."
    how_many = f"{count(len(kept))} of {count(len(names))} terms" if len(kept) < len(names) else "every term"
    said = f"At {brief(l1)}, the exact fit keeps {how_many}."
    if ahead := [at for at in kept if path.gone_at[at] and path.penalties[path.gone_at[at] - 1] >= l1 / 1.4]:
        said += f" {'Next' if len(kept) > 1 else 'Last'} to go: {shortened(names[ahead[-1]])}."
    if (own := int(np.count_nonzero(run.weights[-1, 1:]))) != len(kept) and run.finished:
        why = "it has not fully settled" if run.full_batch else "zeros hold only with all rows in each step"
        said += f" Your run keeps {count(own)}, as {why}."
    return said


def penalty_at(place: float) -> float:
    """The round penalty at this place on the chart."""
    return float(f"{10.0**place:.2g}")


def _gone_text(path: LassoPath, term: int) -> str:
    at = int(path.gone_at[term])
    if at == len(path.penalties):
        return f"over {brief(path.penalties[-1])}"
    return brief(path.penalties[at]) if at else f"{brief(path.penalties[0])} or less"


def _figure(path: LassoPath, run: Run) -> dict[str, Any]:
    low, high = float(path.penalties[0]), float(path.penalties[-1])
    ticks = ladder(low, high, (1,) if high > 200 * low else (1, 3))
    ticks = ticks[:: 1 + len(ticks) // 6]
    x = axis(RULES["l1"].label, (log10(low) - 0.05, log10(high) + 0.1), fixedrange=True)
    x |= {"tickvals": [log10(tick) for tick in ticks], "ticktext": [brief(tick) for tick in ticks]}
    margin = 0.05 * float(np.ptp(path.weights)) or 1
    limits = float(path.weights.min() - margin), float(path.weights.max() + margin)
    y = axis("Weight" if run.settings.standardize else "Weight × spread", limits, zeroline=True, fixedrange=True)
    return figure(x, y, [_targets(path, run)], hovermode="x", hoverdistance=-1, dragmode=False)


def _targets(path: LassoPath, run: Run) -> dict[str, Any]:
    """Unseen points to hover over, click or tap."""
    names, said = run.data.encoder.term_names[1:], []
    for at, (penalty, weights) in enumerate(zip(path.penalties.tolist(), path.weights, strict=True)):
        leaving = first_few((literal(names[term], 24) for term in np.flatnonzero(path.gone_at == at) if at), 3)
        kept = f"{brief(penalty)} keeps {counted(int(np.count_nonzero(weights)), 'term')}"
        said.append(f"{kept}<br>Out: {leaving}" if leaving else kept)
    points = {"x": np.log10(path.penalties).tolist(), "y": [float(path.weights.max())] * len(said), "text": said}
    return points | {"mode": "none", "hovertemplate": "%{text}<extra></extra>"}
