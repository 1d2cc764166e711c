"""How good the calls are: the confusion matrix, the rates, their curves, and calibration."""

from logreg.analysis.calibration import calibrate
from logreg.analysis.decision import Decision
from logreg.analysis.evaluation import Counts, always_guess
from logreg.analysis.intervals import Estimate
from logreg.figures.decisions import calibration_figure, curve_figure, rates_figure
from logreg.numerics.loss import Array
from logreg.phrases import shortened
from logreg.stage import marks
from logreg.stage.blocks import Part, chart, explanation, faint, group, heading, legend, noun, text
from logreg.stage.controls import THRESHOLD_TEXTS
from logreg.stage.decision_panels import ALL_PLACES, PLACE_NOW, THRESHOLD_LABELS
from logreg.stage.pieces import Piece, numbers, words
from logreg.stage.scene import Block
from logreg.text import decisions
from logreg.text.numbers import percent

_RATE_NAMES = {
    "recall": "Real cases caught",
    "precision": "Flags that are right",
    "false_alarm_rate": "Others flagged",
    "flagged_share": "All cases flagged",
    "accuracy": "Right overall",
}
_DIAGONAL = numbers([0.0, 1.0])


def count_panels(decision: Decision) -> Block:
    return group("decision-panels", _confusion_panel(decision), _rates_panel(decision.counts))


def curve_panels(decision: Decision) -> Block:
    judged = decision.judged
    chance = marks.line(_DIAGONAL, _DIAGONAL, "best", 1.5, dashed=True)
    commonness = float(judged.labels.mean())
    return group(
        "decision-panels three",
        _curve_panel(
            decision,
            heading("ROC curve", "roc_curve"),
            ("false_alarm_rate", "recall"),
            chance,
            decisions.auc_sentence(decision),
        ),
        _curve_panel(
            decision,
            heading("Precision and recall", "precision_recall"),
            ("recall", "precision"),
            marks.rule(y=commonness, colour="best", dashed=True),
            decisions.precision_sentence(decision),
        ),
        _curve_panel(
            decision,
            heading("Gains", "gains"),
            ("flagged_share", "recall"),
            chance,
            words(decisions.gains_sentences(decision), "threshold"),
        ),
    )


def calibration_panel(decision: Decision) -> Block:
    calibration = calibrate(decision.model, decision.data)
    sentence = decisions.calibration_sentence(calibration)
    drawn = [marks.line(_DIAGONAL, _DIAGONAL, "best", 1.5, dashed=True)]
    card = group(
        "card",
        heading("Can the probabilities be taken at their word?", "calibration"),
        text("", sentence),
        legend(("line test", "groups of cases, with 95% interval"), ("line best", "exactly as predicted")),
        chart(calibration_figure(calibration, decision.model.classes.yes), drawn, [f"Calibration. {sentence}"]),
    )
    return group("decision-panels one", card)


def _confusion_panel(decision: Decision) -> Block:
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
        *(part for name, estimate in rates._asdict().items() for part in _rate_row(name, estimate)),
    )
    footnote = f"95% intervals in brackets. Always saying “{shortened(guess, 24)}” gets {percent(accuracy)} right."
    return group(
        "card",
        heading("Confusion matrix", "confusion", text("faint small one-line", decisions.rows_phrase(decision))),
        matrix,
        table,
        text("faint small", footnote),
    )


def _cell(style: str, cases: Array, outcome: Part) -> Block:
    return group(f"cell {style}", text("large strong", numbers(cases, "threshold")), text("", outcome))


def _rate_row(name: str, estimate: Estimate) -> tuple[Block, Block]:
    label = text("", _RATE_NAMES[name], faint(f" ({name.replace('_', ' ')})"))
    value = text("strong", words(decisions.rate_texts(estimate), "threshold"))
    return group("row", label, explanation(_RATE_NAMES[name], name)), value


def _rates_panel(counts: Counts) -> Block:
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
        readings += [f", {name} ", _percents(rate)]
        keys.append(text(f"key line {colour}{' dashed' * dashed}", f"{name} ", _percents(rate)))
    return group(
        "card",
        heading("Rates at each threshold", "rate_curves"),
        group("legend", *keys),
        chart(rates_figure(), drawn, readings),
    )


def _curve_panel(decision: Decision, title: Block, rates: tuple[str, str], chance: Block, caption: Part) -> Block:
    """`rates` names what goes across and up, as `Counts` does."""
    across, up = (_RATE_NAMES[name] for name in rates)
    x, y = (getattr(decision.counts, name) for name in rates)
    curve_x, curve_y = (numbers(getattr(decision.curve, name)) for name in rates)
    drawn = [
        chance,
        marks.line(curve_x, curve_y, "test", hover=f"{across} %{{x:.1%}}<br>{up} %{{y:.1%}}"),
        marks.point(numbers(x, "threshold"), numbers(y, "threshold")),
    ]
    description: list[Part] = [f"{up}: ", _percents(y), f". {across}: ", _percents(x), "."]
    return group("card", title, chart(curve_figure(across, up), drawn, description), text("small caption", caption))


def _percents(shares: Array) -> Piece:
    return words([*map(percent, shares.tolist())], "threshold")
