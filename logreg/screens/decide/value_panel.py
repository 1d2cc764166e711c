"""What a threshold brings: cases reached, or money once the visitor has entered some, and the 100 cases."""

from typing import NamedTuple

import numpy as np

from logreg.metrics.decision import Decision
from logreg.metrics.intervals import Estimate
from logreg.metrics.population import reach_across
from logreg.metrics.thresholds import THRESHOLDS, threshold_position, threshold_text
from logreg.numerics.loss import Array
from logreg.phrases import percent, shortened
from logreg.screens.decide.common import (
    ALL_PLACES,
    MARGIN,
    PLACE_NOW,
    PLACES,
    THRESHOLD_LABELS,
    at_each_threshold,
    steady_text,
    threshold_axis,
)
from logreg.screens.decide.headline import money_sentences, reach_sentences
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure, literal
from logreg.stage.blocks import chart, group, heading, legend, noun, strong, text
from logreg.stage.buffers import numbers, words
from logreg.stage.controls import THRESHOLD_TEXTS
from logreg.stage.scene import Block

_BAND = "rgba(20, 168, 155, 0.16)"


class _Outcome(NamedTuple):
    """One of the four outcomes among the 100 cases."""

    style: str
    cases: Array
    one: str
    many: str


def value_panels(decision: Decision) -> Block:
    left = _value_panel(decision) if decision.money else _reach_panel(decision)
    return group("decision-panels uneven", left, _hundred_panel(decision))


def _reach_panel(decision: Decision) -> Block:
    reach = decision.reach
    unlimited = reach_across(decision.population, decision.judged, THRESHOLDS) if decision.capacity else reach
    acted_on, reached = np.r_[unlimited.flagged, 0], np.r_[unlimited.caught.value, 0]
    most = max(int(acted_on.max()), 1)
    drawn = [
        marks.line(numbers([0.0, most]), numbers([0, most * reach.real / reach.cases]), "best", 1.5, dashed=True),
        marks.line(numbers(1.0 * acted_on), numbers(reached), "test", 2.5, hover="%{x:,} reach %{y:,.0f}"),
        marks.point(numbers(1.0 * reach.flagged, "threshold"), numbers(1.0 * reach.caught.value, "threshold")),
    ]
    across, up = (
        axis(title, (0, 1.03 * end), fixedrange=True, tickformat=",~r")
        for title, end in (
            ("Cases acted on", most),
            (f"{literal(decision.model.classes.yes, 26)} reached", max(reached.max(), 1)),
        )
    )
    return group(
        "card",
        heading("What a longer list reaches", "reach_curve"),
        legend(("line test", "likeliest first"), ("line best", "picking at random")),
        chart(figure(across, up, margin=MARGIN), drawn, [words(reach_sentences(decision), "threshold")]),
    )


def _value_panel(decision: Decision) -> Block:
    gain, reach = decision.gain, decision.reach
    blind = decision.worth(reach.real, reach.cases) * min((decision.capacity or reach.cases) / reach.cases, 1)
    bottom, top = value_limits(gain)
    best = decision.best_value
    drawn = [
        marks.rule(y=0, colour="line"),
        marks.rule(y=blind, colour="best", dashed=True),
        marks.rule(x=threshold_position(best), colour="train", dashed=True),
        marks.line(
            ALL_PLACES,
            numbers(gain.value),
            "test",
            2.5,
            hover="%{y:,.3~r} at %{customdata}",
            hover_values=THRESHOLD_LABELS,
        ),
        marks.rule(x=PLACE_NOW),
        marks.point(PLACE_NOW, numbers(gain.value, "threshold")),
    ]
    without_model = "picking at random" if decision.capped.any() else "acting on everyone"
    sentence = words(money_sentences(decision), "threshold")
    return group(
        "card",
        heading("What each threshold is worth", "value_curve"),
        legend(
            ("line test", "value" + ", with 95% interval" * decision.population.estimated),
            ("line train dashed", f"best on training rows: {threshold_text(best)}"),
            ("line best", without_model + ("" if bottom <= blind <= top else ": off the chart")),
        ),
        chart(
            value_figure(gain, decision.currency),
            drawn,
            ["Value against threshold. At ", THRESHOLD_TEXTS, ": ", sentence],
        ),
    )


def _hundred_panel(decision: Decision) -> Block:
    hundred, classes = decision.hundred, decision.model.classes
    # In this order each case keeps its place, and the flagged ones stay together.
    kinds = [
        _Outcome("yes", hundred.false_negatives, "missed", "missed"),
        _Outcome("yes flagged", hundred.true_positives, "caught", "caught"),
        _Outcome("no flagged", hundred.false_positives, "false alarm", "false alarms"),
        _Outcome("no", hundred.true_negatives, "cleared", "cleared"),
    ]
    picture = {
        "kind": "pictogram",
        "kinds": [(kind.style, numbers(kind.cases, "threshold")) for kind in kinds],
        "description": words(hundred_sentences(decision), "threshold"),
    }
    keys = group(
        "case-keys",
        _class_key(classes.yes, int(hundred.yes[0]), kinds[:2]),
        _class_key(classes.no, int(hundred.no[0]), kinds[2:]),
        steady_text("faint small", hundred_captions(decision)),
    )
    return group(
        "card",
        heading("Out of 100 cases" + ", as estimated" * decision.population.estimated, "hundred"),
        group("hundred", group("square", picture), keys),
    )


def _class_key(name: str, size: int, kinds: list[_Outcome]) -> Block:
    title = text("", strong(shortened(name, 24)), f": {size or 'fewer than 1'}")
    return group("class-key", title, *(map(_outcome_key, kinds) if size else [text("faint", "Too few to show.")]))


def _outcome_key(kind: _Outcome) -> Block:
    nouns = noun(kind.cases, kind.one, kind.many, "threshold")
    return group("row", group(f"case {kind.style}"), text("", strong(numbers(kind.cases, "threshold")), " ", nouns))


def hundred_sentences(decision: Decision) -> list[str]:
    classes = decision.model.classes
    sentences = []
    for each in at_each_threshold(decision.hundred):
        real = f"{each.true_positives} caught, {each.false_negatives} missed" if each.yes else "too few to show"
        others = f"{each.false_positives} flagged needlessly, {each.true_negatives} left alone"
        sentences.append(
            f"Of 100 cases, {_are(each.yes)} {classes.yes}: {real}. "
            f"{_are(each.no).capitalize()} {classes.no}: {others if each.no else 'too few to show'}."
        )
    return sentences


def hundred_captions(decision: Decision) -> list[str]:
    """With only a few real cases in 100, rounding can hide that a third of them are missed."""
    coarse = decision.hundred.yes[0] < 10 and decision.reach.real > 0
    return [
        "Shaded cases are flagged."
        + (f" Before rounding, {percent(recall)} of real ones are caught." if coarse else "")
        for recall in decision.reach.counts.recall.tolist()
    ]


def _are(cases: int) -> str:
    return f"{cases} are" if cases > 1 else "1 is" if cases else "fewer than 1 is"


def value_limits(gain: Estimate) -> tuple[float, float]:
    """Deep losses are cut off, or with a rare class they would flatten the peak."""
    low, high = _band(gain)
    top, bottom = max(high.max(), 0), min(low.min(), 0)
    if gain.value.max() > 0:
        bottom = max(bottom, -top)
    margin = 0.04 * (top - bottom) or 1
    return float(bottom - margin), float(top + margin)


def value_figure(gain: Estimate, currency: str) -> Figure:
    edge = {"x": PLACES, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    low, high = _band(gain)
    band = [edge | {"y": low}, edge | {"y": high, "fill": "tonexty", "fillcolor": _BAND}]
    title = "Gain over doing nothing" + f" ({literal(currency, 12)})" * bool(currency)
    up = axis(title, value_limits(gain), fixedrange=True, separatethousands=True)
    return figure(threshold_axis(), up, band, margin=MARGIN, hovermode="x")


def _band(gain: Estimate) -> tuple[Array, Array]:
    """Where no judged row is flagged there is no interval."""
    return np.fmin(gain.low, gain.value), np.fmax(gain.high, gain.value)
