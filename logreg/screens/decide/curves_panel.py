"""The ROC, precision-recall and gains curves."""

from math import isnan

from logreg.metrics.decision import Decision
from logreg.phrases import brief, percent
from logreg.screens.decide.common import DIAGONAL, MARGIN, RATE_NAMES, at_each_threshold, percents, quoted
from logreg.stage import marks
from logreg.stage.axes import Figure, figure, percent_axis
from logreg.stage.blocks import Part, chart, group, heading, text
from logreg.stage.buffers import numbers, words
from logreg.stage.scene import Block


def curve_panels(decision: Decision) -> Block:
    judged = decision.judged
    chance = marks.line(DIAGONAL, DIAGONAL, "best", 1.5, dashed=True)
    commonness = float(judged.labels.mean())
    return group(
        "decision-panels three",
        _curve_panel(
            decision,
            heading("ROC curve", "roc_curve"),
            ("false_alarm_rate", "recall"),
            chance,
            auc_sentence(decision, details=True),
        ),
        _curve_panel(
            decision,
            heading("Precision and recall", "precision_recall"),
            ("recall", "precision"),
            marks.rule(y=commonness, colour="best", dashed=True),
            precision_sentence(decision),
        ),
        _curve_panel(
            decision,
            heading("Gains", "gains"),
            ("flagged_share", "recall"),
            chance,
            words(gains_sentences(decision), "threshold"),
        ),
    )


def _curve_panel(decision: Decision, title: Block, rates: tuple[str, str], chance: Block, caption: Part) -> Block:
    """`rates` names what goes across and up, as `Counts` does."""
    across, up = (RATE_NAMES[name] for name in rates)
    x, y = (getattr(decision.counts, name) for name in rates)
    curve_x, curve_y = (numbers(getattr(decision.curve, name)) for name in rates)
    drawn = [
        chance,
        marks.line(curve_x, curve_y, "test", hover=f"{across} %{{x:.1%}}<br>{up} %{{y:.1%}}"),
        marks.point(numbers(x, "threshold"), numbers(y, "threshold")),
    ]
    description: list[Part] = [f"{up}: ", percents(y), f". {across}: ", percents(x), "."]
    return group("card", title, chart(curve_figure(across, up), drawn, description), text("small caption", caption))


def auc_sentence(decision: Decision, details: bool) -> str:
    classes, auc = decision.model.classes, decision.auc
    if isnan(auc.value):
        return "AUC is undefined, because these rows do not hold both classes."
    interval = "these rows give no interval" if isnan(auc.low) else f"95% interval {auc.low:.2f} to {auc.high:.2f}"
    technical = f" (AUC {auc.value:.2f}; {interval})" * details
    return (
        f"Shown one case of {quoted(classes.yes)} and one of {quoted(classes.no)}, the model tells which is which "
        f"{percent(auc.value)} of the time, where a coin would manage 50%{technical}."
    )


def precision_sentence(decision: Decision) -> str:
    judged = decision.judged
    return (
        f"Averaged over the real cases, {percent(judged.average_precision)} of flags are right (average precision). "
        f"Flagging at random would get {percent(judged.labels.mean())}."
    )


def gains_sentences(decision: Decision) -> list[str]:
    return [
        f"Acting on the likeliest {percent(each.flagged_share)} of cases reaches {percent(each.recall)} of the real "
        f"ones: {brief(each.recall / each.flagged_share, 2)} times as many as picking at random (lift)."
        if each.flagged
        else "Nobody is flagged at this threshold."
        for each in at_each_threshold(decision.counts)
    ]


def curve_figure(across: str, up: str) -> Figure:
    return figure(percent_axis(across, fixedrange=True), percent_axis(up, fixedrange=True), margin=MARGIN)
