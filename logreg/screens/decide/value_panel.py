"""What a threshold is worth: the value curve and the 100 cases."""

from typing import NamedTuple

import numpy as np

from logreg.metrics.decision import Decision
from logreg.metrics.intervals import Estimate
from logreg.metrics.thresholds import threshold_position, threshold_text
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
from logreg.screens.decide.headline import value_sentences
from logreg.stage import marks
from logreg.stage.axes import Figure, axis, figure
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
    return group("decision-panels uneven", _value_panel(decision), _hundred_panel(decision))


def _value_panel(decision: Decision) -> Block:
    gain, blind = decision.payoff.gain, float(decision.without_model.gain.value)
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
    without_model = "picking at random" if decision.without_model.capped else "flagging everyone"
    sentence = words(value_sentences(decision), "threshold")
    return group(
        "card",
        heading("What each threshold is worth", "value_curve"),
        legend(
            ("line test", "value, with 95% interval"),
            ("line train dashed", f"best on training rows: {threshold_text(best)}"),
            ("line best", without_model + ("" if bottom <= blind <= top else ": off the chart")),
        ),
        chart(value_figure(gain), drawn, ["Value against threshold. At ", THRESHOLD_TEXTS, ": ", sentence]),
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
    return group("card", heading("Out of 100 cases", "hundred"), group("hundred", group("square", picture), keys))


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
    coarse = decision.hundred.yes[0] < 10 and len(decision.judged.yes_scores) > 0
    return [
        "Shaded cases are flagged."
        + (f" Before rounding, {percent(recall)} of real ones are caught." if coarse else "")
        for recall in decision.payoff.counts.recall.tolist()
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


def value_figure(gain: Estimate) -> Figure:
    edge = {"x": PLACES, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    low, high = _band(gain)
    band = [edge | {"y": low}, edge | {"y": high, "fill": "tonexty", "fillcolor": _BAND}]
    up = axis("Gain over flagging nobody", value_limits(gain), fixedrange=True, separatethousands=True)
    return figure(threshold_axis(), up, band, margin=MARGIN, hovermode="x")


def _band(gain: Estimate) -> tuple[Array, Array]:
    """Where nobody is flagged there is no interval."""
    return np.nan_to_num(gain.low), np.nan_to_num(gain.high)
