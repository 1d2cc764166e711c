"""What a threshold is worth: the sentence, the value curve and the 100 cases. Decide and the report share them."""

from collections.abc import Sequence
from typing import NamedTuple

from logreg.analysis.decision import Decision
from logreg.analysis.thresholds import THRESHOLDS, threshold_position
from logreg.figures.decisions import PLACES, value_figure, value_limits
from logreg.numerics.loss import Array
from logreg.phrases import shortened
from logreg.stage import marks
from logreg.stage.blocks import chart, group, heading, legend, noun, strong, text
from logreg.stage.controls import THRESHOLD_TEXTS
from logreg.stage.pieces import numbers, words
from logreg.stage.scene import Block
from logreg.text import decisions
from logreg.text.decisions import threshold_text

ALL_PLACES = numbers(PLACES)
PLACE_NOW = numbers(PLACES, "threshold")
THRESHOLD_LABELS = words([*map(threshold_text, THRESHOLDS)])


class _Kind(NamedTuple):
    """One of the four outcomes among the 100 cases."""

    style: str
    cases: Array
    one: str
    many: str


def steady_text(style: str, sentences: Sequence[str], announce: bool = False) -> Block:
    """One sentence for each threshold. The longest, unseen, holds the room, so nothing jumps during a drag."""
    return group(
        "steady", text(style, words(sentences, "threshold"), announce=announce), text(style, max(sentences, key=len))
    )


def decision_sentence(decision: Decision) -> Block:
    return group(
        "verdict decision",
        steady_text("large strong", decisions.value_sentences(decision), announce=True),
        text("", decisions.without_model_sentence(decision)),
        text("faint small", decisions.assumptions_sentence(decision), " ", decisions.basis_sentence(decision)),
    )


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
    sentence = words(decisions.value_sentences(decision), "threshold")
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
        _Kind("yes", hundred.false_negatives, "missed", "missed"),
        _Kind("yes flagged", hundred.true_positives, "caught", "caught"),
        _Kind("no flagged", hundred.false_positives, "false alarm", "false alarms"),
        _Kind("no", hundred.true_negatives, "cleared", "cleared"),
    ]
    picture = {
        "kind": "pictogram",
        "kinds": [(kind.style, numbers(kind.cases, "threshold")) for kind in kinds],
        "description": words(decisions.hundred_sentences(decision), "threshold"),
    }
    keys = group(
        "case-keys",
        _class_key(classes.yes, int(hundred.yes[0]), kinds[:2]),
        _class_key(classes.no, int(hundred.no[0]), kinds[2:]),
        steady_text("faint small", decisions.hundred_captions(decision)),
    )
    return group("card", heading("Out of 100 cases", "hundred"), group("hundred", group("square", picture), keys))


def _class_key(name: str, size: int, kinds: list[_Kind]) -> Block:
    title = text("", strong(shortened(name, 24)), f": {size or 'fewer than 1'}")
    return group("class-key", title, *(map(_kind_key, kinds) if size else [text("faint", "Too few to show.")]))


def _kind_key(kind: _Kind) -> Block:
    nouns = noun(kind.cases, kind.one, kind.many, "threshold")
    return group("row", group(f"case {kind.style}"), text("", strong(numbers(kind.cases, "threshold")), " ", nouns))
