"""A column opened: its observed rates as bars, and over them the model's curve, unless that could mislead."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.numerics.loss import Array
from logreg.phrases import counted, listed, percent
from logreg.screens.model.effects import Effect
from logreg.screens.model.observed import Observed
from logreg.screens.model.predictors import Predictors
from logreg.screens.model.predictors_panel import bin_phrase
from logreg.stage.axes import YES, Figure, axis, figure, literal
from logreg.stage.blocks import chart, explanation, group, legend, text
from logreg.stage.scene import Block

_MODEL = "#7a6cf0"  # it shows on both themes, and on the bars
_FIGURES = "#cf6400"  # as does this shade of the bars
_MOST_BARS = 13
_MOST_TOGETHER = 3
_FEW_CASES = 10  # a bar of fewer is pale
_CAVEATS = {
    "chance": " That difference could be luck.",
    "separating": " Do not rely on its size: some training rows split perfectly, so longer training keeps changing it.",
}


@dataclass(frozen=True, eq=False)
class Rates:
    name: str
    observed: Observed
    effect: Effect | None  # None if the column does not vary in the training rows
    curve: Array  # the model's probability in each bin, or NaN where it is not to be shown


def rates_of(name: str, observed: Observed, effect: Effect | None) -> Rates:
    curve = np.full(len(observed.labels), np.nan) if effect is None else _safe_curve(observed, effect)
    return Rates(name, observed, effect, curve if np.isfinite(curve).sum() > 1 else np.full(len(curve), np.nan))


def _safe_curve(observed: Observed, effect: Effect) -> Array:
    """Holding the other columns still can turn a direction round, or leave it to chance. Such points are left out."""
    curve, rates, scale = effect.probabilities_at(observed.values), observed.rates, slice(observed.ordered)
    is_base = observed.values == effect.column.typical
    base_rate = (
        rates[is_base][0] if is_base.any() and not observed.ordered else np.average(rates, weights=observed.cases)
    )
    unsafe = (curve - effect.probability) * (rates - base_rate) < 0
    if observed.ordered > 1:
        unsafe[scale] = np.cov(curve[scale], rates[scale], aweights=observed.cases[scale])[0, 1] < 0
    for at, value in enumerate(observed.values):
        if at < observed.ordered or not is_base[at]:
            unsafe[at] |= effect.reliability_at(value).grade in ("collinear", "unsettled")
    return np.where(unsafe, np.nan, curve)


def opened_panel(found: Predictors, effects: Sequence[Effect], names: list[str]) -> Block:
    """The first of `names`, and beneath it those that it overlaps, on one scale."""
    by_name = {effect.column.name: effect for effect in effects}
    first = rates_of(names[0], found.rates[names[0]], by_name.get(names[0]))
    others = [rates_of(name, found.rates[name], None) for name in names[1:_MOST_TOGETHER]]
    ceiling = max(1e-6, *(np.nanmax([each.observed.rates, each.curve]) for each in (first, *others)))
    keys = legend(
        ("swatch up", f"share that is “{found.yes}”"),
        ("swatch model", "the model, other columns typical") if np.isfinite(first.curve).any() else None,
    )
    together = f"It overlaps with {listed([each.name for each in others])}: they tell much the same story."
    return group(
        f"card opened {'together' * bool(others)}",
        group("heading leftward", text("title one-line", first.name), explanation("The rates and the curve", "rates")),
        keys,
        _chart(first, ceiling),
        text("small", model_sentence(first, names[1:_MOST_TOGETHER])),
        text("overlap-note", together) if others else None,
        *(group("partner", text("title one-line", each.name), _chart(each, ceiling)) for each in others),
    )


def model_sentence(rates: Rates, family: Sequence[str]) -> str:
    effect, shown = rates.effect, np.flatnonzero(np.isfinite(rates.curve))
    if effect is None:
        return "It does not vary in the training rows, so the model learns nothing from it."
    reliability = effect.headline.reliability
    if not len(shown):
        if reliability.grade == "collinear":
            return f"No curve: the model cannot tell its effect from that of {listed(family or reliability.partners)}."
        if reliability.grade == "chance":
            return "No curve: once the other columns are known, the model finds no clear effect of it."
        if reliability.grade == "unsettled":
            return "No curve: this run and the exact solution disagree on its direction."
        return "No curve: these rates are mixed up with other columns, and the model does not follow them."
    shown = np.intersect1d(shown, _bins_drawn(rates.observed))
    ends = shown[rates.curve[shown].argmax()], shown[rates.curve[shown].argmin()]
    high, low = (f"{percent(rates.curve[at])} {bin_phrase(rates.observed, at)}" for at in ends)
    left_out = " A bar has no dot where other columns account for it." * bool(np.isnan(rates.curve).any())
    caveat = _CAVEATS.get(reliability.grade, "")
    return f"With the other columns typical, the model gives {high} and {low}.{caveat}{left_out}"


def _bins_drawn(observed: Observed) -> Array:
    """A scale in its order, and categories from the highest rate down: of many, the extremes and the largest."""
    if observed.ordered:
        return np.arange(len(observed.labels))
    sizes = observed.cases.astype(float)
    sizes[list(observed.extremes)] = np.inf
    chosen = np.argsort(-sizes, kind="stable")[:_MOST_BARS]
    return chosen[np.argsort(-observed.rates[chosen], kind="stable")]


def _chart(rates: Rates, ceiling: float) -> Block:
    observed, drawn = rates.observed, _bins_drawn(rates.observed)
    described = "; ".join(f"{percent(observed.rates[at])} {bin_phrase(observed, at)}" for at in drawn)
    upright = observed.ordered > 2 or bool(observed.edges)
    picture = (_upright_figure if upright else _level_figure)(rates, drawn, ceiling)
    style = "upright" if upright else f"level {'few' if len(drawn) < 5 else 'some' if len(drawn) < 9 else 'many'}"
    smaller = len(observed.labels) - len(drawn)
    return group(
        "observed",
        chart(picture, [], [f"{rates.name}: {described}"], style),
        text("faint small", f"Not drawn: {counted(smaller, 'rarer value')}.") if smaller else None,
    )


def _traces(rates: Rates, drawn: Array, places: list[float], along: str, across: str) -> list[dict[str, Any]]:
    observed = rates.observed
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
    chances = [float(each) if np.isfinite(each) else None for each in rates.curve[drawn]]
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


def _level_figure(rates: Rates, drawn: Array, ceiling: float) -> Figure:
    """Each rate stands beside its name, where no dot can cover it."""
    observed, places = rates.observed, [float(place) for place in range(len(drawn))]
    ticks = [f"{literal(observed.labels[at], 24)}  <b>{percent(observed.rates[at])}</b>" for at in drawn]
    return figure(
        axis(None, (0, ceiling * 1.05), fixedrange=True, visible=False),
        axis(range=(len(drawn) - 0.5, -0.5), fixedrange=True, showgrid=False, tickvals=places, ticktext=ticks),
        _traces(rates, drawn, places, "y", "x"),
    )


def _upright_figure(rates: Rates, drawn: Array, ceiling: float) -> Figure:
    """Ranges are marked at their edges, which takes less room than their names. Gaps stand apart."""
    observed = rates.observed
    places = [at + 0.4 * (at >= observed.ordered) for at in drawn.tolist()]
    named = range(observed.ordered if observed.edges else 0, len(drawn))
    ticks = {at + 0.5: edge for at, edge in enumerate(observed.edges)} | {
        places[at]: observed.labels[at] for at in named
    }
    has_curve = np.isfinite(rates.curve).any()  # the figures then stand in a row, clear of its dots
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
        [*_traces(rates, drawn, places, "x", "y"), figures],
    )
