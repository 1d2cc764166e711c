"""The map of learning rate against batch size. Cells sit at whole numbers: (rate's position, batch's position)."""

from typing import Any

import numpy as np

from logreg.diagnosis.sentences import ZONE_NAMES
from logreg.diagnosis.sweep import Sweep
from logreg.model.run import Run
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, counted, loss_text, percent
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure
from logreg.stage.blocks import chart, group, heading, progress, text
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

# Powers of ten of the gap. The colours are see-through, so they suit both themes.
_LOWEST, _HIGHEST = -3, 1
_COLOURS = (
    (0, "rgba(12,148,136,0.85)"),
    (0.32, "rgba(12,148,136,0.4)"),
    (0.45, "rgba(170,175,150,0.22)"),
    (0.75, "rgba(226,170,40,0.45)"),
    (1, "rgba(205,45,70,0.85)"),
)
_DARK = "#1c2330"


def map_panel(found: Sweep, run: Run, stale: bool) -> Block:
    """A `stale` map is of earlier settings, and is faded until the sliders rest."""
    borders = [marks.line(numbers(x), numbers(y), "ink", 1.5) for x, y in zone_borders(found.zone)]
    status = map_advice(found) if found.finished else f"Filling in: {int(100 * found.progress)}%."
    return group(
        "card",
        heading("Which learning rate and batch size work?", "tune_map"),
        text("faint small", f"{map_scope(found)} {status}"),
        progress(None if found.finished else found.progress, "Filling in the map"),
        chart(map_figure(found, run), borders, [map_description(found)], "stale" * stale, "cell"),
    )


def batch_text(size: int | None) -> str:
    return "all rows" if size is None else counted(size, "row")


def cell_lines(found: Sweep, rate: int, batch: int) -> list[str]:
    setting = f"Rate {brief(found.learning_rates[rate])}, {batch_text(found.batch_sizes[batch])} a step"
    if not (zone := found.zone[rate, batch]):
        return [setting, "Still to come"]
    gap = found.gap[rate, batch]
    gap_text = "over 1,000%" if gap > 10 else percent(gap)
    return [setting, f"{ZONE_NAMES[zone].capitalize()}: loss {loss_text(found.loss[rate, batch])}, gap {gap_text}"]


def map_scope(found: Sweep) -> str:
    settings = found.settings
    steps = counted(settings.iterations, "step")
    penalty = f", penalty {brief(settings.l2)}" if settings.l2 else ""
    start = ", from your starting point" if settings.start else ""
    return f"Each cell is a whole run: {steps} of {OPTIMIZERS[settings.optimizer].title}{penalty}{start}."


def map_advice(found: Sweep) -> str:
    if (found.zone == "good").any():
        return "Click one to load it."
    if not found.finished:
        return ""
    cure = "more iterations or another optimizer" if found.settings.standardize else "scaling the columns"
    return f"None is good: try {cure}."


def map_description(found: Sweep) -> str:
    """The good rates for each batch size."""
    parts = []
    for size, zones in zip(found.batch_sizes, found.zone.T, strict=True):
        good = np.array(found.learning_rates)[zones == "good"]
        span = " to ".join(dict.fromkeys(map(brief, good[[0, -1]]))) if len(good) else "none"
        parts.append(f"with {batch_text(size)}, {span if all(zones) else 'still to come'}")
    return f"Learning rate against batch size. Good rates: {'; '.join(parts)}."


def map_figure(found: Sweep, run: Run) -> Figure:
    rates, sizes = found.learning_rates, found.batch_sizes
    shades = np.log10(found.gap.clip(10.0**_LOWEST, 10.0**_HIGHEST)).round(2).T
    cells = {
        "type": "heatmap",
        "z": np.where(np.isnan(shades), np.array(None), shades),
        "zmin": _LOWEST,
        "zmax": _HIGHEST,
        "colorscale": _COLOURS,
        "xgap": 1,
        "ygap": 1,
        "text": [
            ["<br>".join(cell_lines(found, rate, size)) for rate in range(len(rates))] for size in range(len(sizes))
        ],
        "hovertemplate": "%{text}<extra></extra>",
        "colorbar": {
            "title": {"text": "Gap"},
            "tickvals": list(range(_LOWEST, _HIGHEST + 1)),
            "ticktext": ["0.1%", "1%", "10%", "100%", "worse"],
            "thickness": 9,
            "outlinewidth": 0,
            "xpad": 2,
        },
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
    names = [_label(found.zone, zone) for zone in ZONE_NAMES if zone in found.zone]
    return figure(x, y, [cells, here], annotations=[*names, tag | {"font": {"color": "white"}, "bgcolor": _DARK}])


def _place(found: Sweep, rate: float, rows_per_step: int) -> tuple[float, float]:
    """Between cells if need be, and at the edge for settings beyond the map."""
    sizes = [size or len(found.data.train_rows) for size in found.batch_sizes]
    x, y = (
        float(np.interp(np.log(value), np.log(stops), np.arange(len(stops))))
        for value, stops in ((rate, found.learning_rates), (rows_per_step, sizes))
    )
    return x, y


def zone_borders(zones: Array) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    """The two x and the two y of each edge between finished cells of different zones."""
    done = zones != ""
    upright = np.argwhere((zones[1:] != zones[:-1]) & done[1:] & done[:-1]).tolist()
    level = np.argwhere((zones[:, 1:] != zones[:, :-1]) & done[:, 1:] & done[:, :-1]).tolist()
    return [
        *(((x + 0.5, x + 0.5), (y - 0.5, y + 0.5)) for x, y in upright),
        *(((x - 0.5, x + 0.5), (y + 0.5, y + 0.5)) for x, y in level),
    ]


def _label(zones: Array, zone: str) -> dict[str, Any]:
    """A zone's name, on the cell with most of the zone around it, and upright where the zone is narrow."""
    cells = np.argwhere(zones == zone)
    x, y = cells[np.exp(-np.square((cells[:, None] - cells) / [3, 1.5]).sum(axis=2)).sum(axis=1).argmax()].tolist()
    roomy = (zones[max(x - 2, 0) : x + 3, y] == zone).sum() == 5
    inward = 0 if roomy else (y == 0) - (y == zones.shape[1] - 1)  # an upright name is taller than a row
    return {
        "x": x,
        "y": y - 0.45 * inward,
        "yanchor": ("top", "middle", "bottom")[inward + 1],
        "text": f"<b>{ZONE_NAMES[zone]}</b>",
        "textangle": 0 if roomy else -90,
        "yshift": 18 if roomy else 0,  # clear of the dot, should it be on this cell
        "showarrow": False,
        "font": {"color": _DARK},
        "bgcolor": "rgba(255,255,255,0.8)",
        "borderpad": 1,
    }
