"""The map of learning rate against batch size. Cells sit at whole numbers: (rate's position, batch's position)."""

from typing import Any

import numpy as np

from logreg.diagnosis.sentences import ZONE_NAMES
from logreg.diagnosis.sweep import Sweep
from logreg.model.convergence import has_died_away
from logreg.model.run import Run
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, counted, percent
from logreg.stage.axes import Figure, axis, figure
from logreg.stage.blocks import chart, group, heading, progress, text
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

_NAMES = ZONE_NAMES | {"overfitting": "overfitting"}
_IN_PLACE_OF_A_LOSS = {
    "good": "the loss falls towards zero",
    "noisy": "the loss keeps jittering",
    "overshooting": "the loss does not settle",
}
_ESTIMATED = "Estimated from a sample of the rows"
# The gaps at which each zone's colour is palest and strongest.
_SHADED_GAPS = {"good": (0.03, 0.001), "too_slow": (0.01, 1), "noisy": (0.02, 3), "overshooting": (0.05, 10)}
_DARK = "#1c2330"


def map_panel(found: Sweep, run: Run, stale: bool, details: bool) -> Block:
    """A `stale` map is of earlier settings, and is faded until the sliders rest."""
    zones = map_zones(found)
    cells = [_cells(found, zones, zone) for zone in _NAMES if zone in zones]
    status = map_advice(found) if found.finished else f"Filling in: {int(100 * found.progress)}%."
    return group(
        "card",
        heading("Which learning rate and batch size work?", "tune_map"),
        text("faint small", f"{map_scope(found)} {status}"),
        progress(None if found.finished else found.progress, "Filling in the map"),
        chart(map_figure(found, run, details), cells, [map_description(found)], "stale" * stale, "cell"),
    )


def map_zones(found: Sweep) -> Array:
    """What each cell is called, which is what the verdict says once it is loaded."""
    return np.where(found.overfits, "overfitting", found.zone)


def _cells(found: Sweep, zones: Array, zone: str) -> Block:
    x, y = np.nonzero(zones == zone)
    strengths = np.ones(len(x))
    if zone in _SHADED_GAPS:
        pale, strong = np.log(_SHADED_GAPS[zone])
        strengths = ((np.log(found.gap[x, y].clip(1e-9)) - pale) / (strong - pale)).clip(0, 1)
    places = {"x": numbers(x), "y": numbers(y)}
    return {"mark": "cells", **places, "strengths": numbers(strengths), "colour": f"map-{zone}"}


def batch_text(size: int | None) -> str:
    return "all rows" if size is None else counted(size, "row")


def cell_lines(found: Sweep, rate: int, batch: int, details: bool = False) -> list[str]:
    setting = f"Rate {brief(found.learning_rates[rate])}, {batch_text(found.batch_sizes[batch])} a step"
    if not found.zone[rate, batch]:
        return [setting, "Still to come"]
    return [setting, _ending(found, rate, batch, details), *[_ESTIMATED] * bool(found.estimated[rate, batch])]


def _ending(found: Sweep, rate: int, batch: int, details: bool) -> str:
    if found.overfits[rate, batch]:
        return "Overfitting: it gets worse on the test rows"
    zone, gap = found.zone[rate, batch], found.gap[rate, batch]
    name = _NAMES[zone].capitalize()
    if not found.steady[rate, batch]:
        return f"{name}: {_IN_PLACE_OF_A_LOSS[zone]}"
    gap_text = f", gap {'over 1,000%' if gap > 10 else percent(gap)}" * details
    return f"{name}: loss about {brief(found.loss[rate, batch], 2)}{gap_text}"


def map_scope(found: Sweep) -> str:
    settings = found.settings
    steps = counted(settings.iterations, "step")
    named = ("penalty", settings.l2), ("L1 penalty", settings.l1), ("decay", settings.decay)
    others = "".join(f", {name} {brief(size)}" for name, size in named if size)
    start = ", from the same start as yours" if settings.start else ""
    sampled = " The top row is estimated from a sample." * bool(found.estimated.any())
    return f"Each cell is a whole run: {steps} of {OPTIMIZERS[settings.optimizer].title}{others}{start}.{sampled}"


def map_advice(found: Sweep) -> str:
    if "good" in map_zones(found):
        return "Click a cell to load it."
    if found.overfits.any():
        return "None is good: try a penalty, or fewer columns."
    if has_died_away(found.settings.but(learning_rate=OPTIMIZERS[found.settings.optimizer].usual_rate)):
        return "None is good: try less decay."
    cure = "more iterations or another optimizer" if found.settings.standardize else "scaling the columns"
    return f"None is good: try {cure}."


def map_description(found: Sweep) -> str:
    """The good rates for each batch size."""
    parts = []
    for size, zones in zip(found.batch_sizes, map_zones(found).T, strict=True):
        good = np.array(found.learning_rates)[zones == "good"]
        span = " to ".join(dict.fromkeys(map(brief, good[[0, -1]]))) if len(good) else "none"
        parts.append(f"with {batch_text(size)}, {span if all(zones) else 'still to come'}")
    return f"Learning rate against batch size. Good rates: {'; '.join(parts)}."


def map_figure(found: Sweep, run: Run, details: bool) -> Figure:
    """The cells are drawn as marks, in the theme's colours. Unseen ones over them take the pointer."""
    rates, sizes, zones = found.learning_rates, found.batch_sizes, map_zones(found)
    cells = {
        "type": "heatmap",
        "z": np.zeros(zones.T.shape, int),
        "opacity": 0,
        "showscale": False,
        "text": [
            ["<br>".join(cell_lines(found, rate, size, details)) for rate in range(len(rates))]
            for size in range(len(sizes))
        ],
        "hovertemplate": "%{text}<extra></extra>",
    }
    still = {"showgrid": False, "fixedrange": True, "ticks": ""}
    decades = [at for at, rate in enumerate(rates) if f"{rate:e}".startswith("1")]
    x = axis("Learning rate", (-0.5, len(rates) - 0.5), tickvals=decades, **still)
    y = axis("Batch size (rows)", (-0.5, len(sizes) - 0.5), tickvals=list(range(len(sizes))), **still)
    x["ticktext"] = [brief(rates[at]) for at in decades]
    y["ticktext"] = [count(size) if size else "all" for size in sizes]
    across, up = _place(found, run.settings.learning_rate, run.rows_per_step)
    dot = {"size": 14, "color": _DARK, "line": {"color": "white", "width": 2.5}}
    here = {"x": [across], "y": [up], "mode": "markers", "marker": dot, "hoverinfo": "skip"}
    side = "left" if across < 2 else "right" if across > len(rates) - 3 else "center"
    tag = {"x": across, "y": up, "yshift": -17, "xanchor": side, "text": "you are here", "showarrow": False}
    names = [_label(zones, zone, (across, up)) for zone in _NAMES if zone in zones]
    tag |= {"font": {"color": "white"}, "bgcolor": _DARK}
    return figure(x, y, [cells, here], annotations=[*names, tag], dragmode=False)


def _place(found: Sweep, rate: float, rows_per_step: int) -> tuple[float, float]:
    """Between cells if need be, and at the edge for settings beyond the map."""
    sizes = [size or len(found.data.train_rows) for size in found.batch_sizes]
    x, y = (
        float(np.interp(np.log(value), np.log(stops), np.arange(len(stops))))
        for value, stops in ((rate, found.learning_rates), (rows_per_step, sizes))
    )
    return x, y


def _label(zones: Array, zone: str, here: tuple[float, float]) -> dict[str, Any]:
    """A zone's name, on the cell with most of the zone around it, clear of `here`, and upright if it is narrow."""
    cells = np.argwhere(zones == zone)
    surrounded = np.exp(-np.square((cells[:, None] - cells) / [3, 1.5]).sum(axis=2)).sum(axis=1)
    in_the_way = (np.abs(cells - here + [0, 0.4]) < [4, 1]).all(axis=1)  # the dot's tag hangs beneath it
    x, y = cells[np.where(in_the_way, surrounded / 100, surrounded).argmax()].tolist()
    roomy = (zones[max(x - 2, 0) : x + 3, y] == zone).sum() == 5
    inward = 0 if roomy else (y == 0) - (y == zones.shape[1] - 1)  # an upright name is taller than a row
    return {
        "x": x,
        "y": y - 0.45 * inward,
        "yanchor": ("top", "middle", "bottom")[inward + 1],
        "text": f"<b>{_NAMES[zone]}</b>",
        "textangle": 0 if roomy else -90,
        "yshift": 18 if roomy and in_the_way.all() else 0,
        "showarrow": False,
        "font": {"color": _DARK},
        "bgcolor": "rgba(255,255,255,0.8)",
        "borderpad": 1,
    }
