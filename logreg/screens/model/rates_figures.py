"""Observed rates as bars, with the model's probabilities as dots. `drawn` picks the bins, in their order."""

from typing import Any

import numpy as np

from logreg.numerics.loss import Array
from logreg.phrases import counted, percent
from logreg.screens.model.observed import Observed
from logreg.stage.axes import YES, Figure, axis, figure, literal

_MODEL = "#7a6cf0"  # it shows on both themes, and on the bars
_FIGURES = "#cf6400"  # as does this shade of the bars
_FEW_CASES = 10  # a bar of fewer is pale


def _traces(
    observed: Observed, curve: Array, drawn: Array, places: list[float], along: str, across: str
) -> list[dict[str, Any]]:
    names = [literal(observed.labels[at], 80) for at in drawn]
    bars = {
        "type": "bar",
        "orientation": "v" if along == "x" else "h",
        along: places,
        across: observed.rates[drawn].tolist(),
        "width": 0.94 if observed.edges else 0.66,
        "marker": {"color": YES, "opacity": np.where(observed.cases[drawn] < _FEW_CASES, 0.3, 0.8).tolist()},
        "hovertext": [
            f"{name}: {observed.yes[at]:,.0f} of {counted(observed.cases[at], 'case')}"
            for name, at in zip(names, drawn, strict=True)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    chances = [float(each) if np.isfinite(each) else None for each in curve[drawn]]
    dots = {
        along: places,
        across: chances,
        "mode": "markers",
        "marker": {"size": 11, "color": _MODEL, "line": {"color": "#ffffff", "width": 1.5}},
        "hovertext": [f"The model: {percent(each or 0)}" for each in chances],
        "hovertemplate": "%{hovertext}<extra></extra>",
        "cliponaxis": False,
    }
    scale = slice(observed.ordered if along == "x" else 0)
    line = {
        along: places[scale],
        across: chances[scale],
        "mode": "lines",
        "line": {"color": _MODEL},
        "hoverinfo": "skip",
    }
    return [bars, line, dots]


def level_figure(observed: Observed, curve: Array, drawn: Array, ceiling: float) -> Figure:
    """Each rate stands beside its name, where no dot can cover it."""
    places = [float(place) for place in range(len(drawn))]
    ticks = [f"{literal(observed.labels[at], 24)}  <b>{percent(observed.rates[at])}</b>" for at in drawn]
    return figure(
        axis(None, (0, ceiling * 1.05), fixedrange=True, visible=False),
        axis(range=(len(drawn) - 0.5, -0.5), fixedrange=True, showgrid=False, tickvals=places, ticktext=ticks),
        _traces(observed, curve, drawn, places, "y", "x"),
    )


def upright_figure(observed: Observed, curve: Array, drawn: Array, ceiling: float) -> Figure:
    """Ranges are marked at their edges, which takes less room than their names. Gaps stand apart."""
    places = [at + 0.4 * (at >= observed.ordered) for at in drawn.tolist()]
    named = range(observed.ordered if observed.edges else 0, len(drawn))
    ticks = {at + 0.5: edge for at, edge in enumerate(observed.edges)} | {
        places[at]: observed.labels[at] for at in named
    }
    has_curve = np.isfinite(curve).any()  # the figures then stand in a row, clear of its dots
    figures = {
        "x": places,
        "y": [1.08 * ceiling] * len(places) if has_curve else observed.rates.tolist(),
        "textfont": {"color": _FIGURES},
        "mode": "text",
        "text": [f"<b>{percent(rate)}</b>" for rate in observed.rates],
        "textposition": "top center",
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    labels: dict[str, Any] = {"tickvals": list(ticks), "ticktext": [literal(each, 24) for each in ticks.values()]}
    return figure(
        axis(range=(-0.5, places[-1] + 0.5), fixedrange=True, showgrid=False, ticks="outside", **labels),
        axis(None, (0, ceiling * 1.3), fixedrange=True, visible=False),
        [*_traces(observed, curve, drawn, places, "x", "y"), figures],
    )
