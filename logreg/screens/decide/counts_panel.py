"""The confusion matrix, and the rates against the threshold."""

from logreg.metrics.decision import Decision
from logreg.metrics.evaluation import Counts, always_guess
from logreg.metrics.intervals import Estimate
from logreg.metrics.thresholds import THRESHOLDS
from logreg.numerics.loss import Array
from logreg.phrases import percent, shortened
from logreg.screens.decide.common import (
    ALL_PLACES,
    MARGIN,
    PLACE_NOW,
    RATE_NAMES,
    THRESHOLD_LABELS,
    percents,
    rate_with_interval,
    threshold_axis,
)
from logreg.stage import marks
from logreg.stage.axes import Figure, figure, percent_axis
from logreg.stage.blocks import Part, chart, explanation, faint, group, heading, noun, text
from logreg.stage.buffers import numbers, words
from logreg.stage.controls import THRESHOLD_TEXTS
from logreg.stage.scene import Block


def confusion_panel(decision: Decision, details: bool) -> Block:
    counts, rates, classes = decision.counts, decision.rates, decision.model.classes
    guess, accuracy = always_guess(decision.data)
    matrix = group(
        "confusion",
        text(""),
        text("faint centred", "Flagged"),
        text("faint centred", "Not flagged"),
        text("key yes", classes.yes),
        _cell("yes", counts.true_positives, "caught"),
        _cell("", counts.false_negatives, "missed"),
        text("key no", classes.no),
        _cell("", counts.false_positives, noun(counts.false_positives, "false alarm", "false alarms", "threshold")),
        _cell("no", counts.true_negatives, "cleared"),
    )
    table = group(
        "rate-table",
        *(part for name, estimate in rates._asdict().items() for part in _rate_row(name, estimate, details)),
    )
    footnote = "95% intervals in brackets. " * details
    footnote += f"Always saying “{shortened(guess, 24)}” gets {percent(accuracy)} right."
    return group(
        "card",
        heading("Confusion matrix" if details else "Right and wrong", "confusion"),
        matrix,
        table,
        text("faint small", footnote),
    )


def _cell(style: str, cases: Array, outcome: Part) -> Block:
    return group(f"cell {style}", text("large strong", numbers(cases, "threshold")), text("", outcome))


def _rate_row(name: str, estimate: Estimate, details: bool) -> tuple[Block, Block]:
    label = text("", RATE_NAMES[name], faint(f" ({name.replace('_', ' ')})" * details))
    value = text("strong", words(rate_texts(estimate), "threshold") if details else percents(estimate.value))
    return group("row", label, explanation(RATE_NAMES[name], name)), value


def rates_panel(counts: Counts) -> Block:
    lines = {
        "recall": ("train", False, counts.recall),
        "precision": ("test", False, counts.precision),
        "F1": ("train", True, counts.f1),
        "accuracy": ("best", True, counts.accuracy),
    }
    drawn = [marks.rule(x=PLACE_NOW)]
    readings: list[Part] = ["Rates against threshold. At ", THRESHOLD_TEXTS]
    keys = []
    for name, (colour, dashed, rate) in lines.items():
        hover = f"{name} %{{y:.1%}} at %{{customdata}}"
        line = marks.line(ALL_PLACES, numbers(rate), colour, dashed=dashed, hover=hover, hover_values=THRESHOLD_LABELS)
        drawn += [line, marks.point(PLACE_NOW, numbers(rate, "threshold"), colour)]
        readings += [f", {name} ", percents(rate)]
        keys.append(text(f"key line {colour}{' dashed' * dashed}", f"{name} ", percents(rate)))
    return group(
        "card",
        heading("Rates at each threshold", "rate_curves"),
        group("legend", *keys),
        chart(rates_figure(), drawn, readings),
    )


def rate_texts(estimate: Estimate) -> list[str]:
    """One of `Decision.rates`, as "79% (66% to 88%)"."""
    return [rate_with_interval(estimate.at(at)) for at in range(len(THRESHOLDS))]


def rates_figure() -> Figure:
    return figure(threshold_axis(), percent_axis(fixedrange=True), margin=MARGIN, hovermode="x")
