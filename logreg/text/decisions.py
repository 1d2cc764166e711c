"""Plain text for choosing a threshold. A list has one sentence for each of THRESHOLDS."""

from math import isnan

import pandas as pd

from logreg.analysis.calibration import Calibration
from logreg.analysis.decision import Decision, in_whole_cases
from logreg.analysis.evaluation import Counts
from logreg.analysis.groups import SMALL_CLASS, SMALL_ROWS, Group
from logreg.analysis.intervals import Estimate
from logreg.analysis.money import Assumptions
from logreg.analysis.thresholds import THRESHOLDS, threshold_position
from logreg.text.numbers import UNDEFINED, brief, count, percent

SMALL_GROUP_NOTE = (
    f"A small group has fewer than {SMALL_ROWS} rows, or fewer than {SMALL_CLASS} of one class: "
    "its figures can differ from the others by chance alone."
)


def value_sentences(decision: Decision) -> list[str]:
    """Such as "Flag 180 of 1,000: 74 caught, 31 missed; 6,400 better than flagging nobody (...)."."""
    payoff, sentences = decision.payoff, []
    for at, counts in enumerate(_each(in_whole_cases(payoff.counts, decision.cases))):
        if not payoff.counts.flagged[at]:
            sentences.append(
                f"Flag none of {count(decision.cases)}: {count(counts.yes)} missed; nothing spent or gained."
            )
            continue
        flagged = count(counts.flagged) if counts.flagged else "fewer than 1"
        limit = ", as many as the team can handle" if payoff.capped[at] else ""
        sentences.append(
            f"Flag {'the top ' if limit else ''}{flagged} of {count(decision.cases)}{limit}: "
            f"{count(counts.true_positives)} caught, {count(counts.false_negatives)} missed; "
            f"{_against_nobody(payoff.gain.at(at))}."
        )
    return sentences


def without_model_sentence(decision: Decision) -> str:
    blind = decision.without_model
    action = f"picking {count(blind.counts.flagged)} at random" if blind.capped else "flagging everyone"
    return f"Without the model, {action} would be {_against_nobody(blind.gain)}."


def assumptions_sentence(decision: Decision) -> str:
    money, yes, capacity = decision.money, decision.model.classes.yes, decision.workload.capacity
    if isinstance(money, Assumptions):
        stated = (
            f"acting on a case costs {_stated(money.cost)}, a real case ({yes}) is worth {_stated(money.worth)}, "
            f"and acting works {_stated(100 * money.success)}% of the time"
        )
    else:
        stated = (
            f"a real case ({yes}) brings {_stated(money.caught)} if caught and {_stated(money.missed)} if missed; any "
            f"other brings {_stated(money.false_alarm)} if flagged and {_stated(money.left_alone)} if left alone"
        )
    limit = f" The team can handle {count(capacity)} of every {count(decision.cases)} cases." if capacity else ""
    return f"Assumed, not measured: {stated}.{limit}"


def basis_sentence(decision: Decision) -> str:
    """Which rows the figures come from, and how they were scaled."""
    rows = len(decision.data.judged_rows)
    scaled = f", then scaled to {count(decision.cases)} cases" if decision.cases != rows else ""
    if len(decision.data.test_rows):
        return f"Measured on {count(rows)} test rows that the model never trained on{scaled}."
    return f"Measured on the {count(rows)} training rows{scaled}. With no test rows, expect new cases to do worse."


def hundred_sentences(decision: Decision) -> list[str]:
    classes = decision.model.classes
    sentences = []
    for each in _each(decision.hundred):
        real = f"{each.true_positives} caught, {each.false_negatives} missed" if each.yes else "too few to show"
        others = f"{each.false_positives} flagged needlessly, {each.true_negatives} left alone"
        sentences.append(
            f"Of 100 cases, {_are(each.yes)} {classes.yes}: {real}. "
            f"{_are(each.no).capitalize()} {classes.no}: {others if each.no else 'too few to show'}."
        )
    return sentences


def rate_texts(estimate: Estimate) -> list[str]:
    """One of `Decision.rates`, as "79% (66% to 88%)"."""
    return [_rate(estimate.at(at)) for at in range(len(THRESHOLDS))]


def auc_sentence(decision: Decision) -> str:
    classes, auc = decision.model.classes, decision.auc
    if isnan(auc.value):
        return "AUC is undefined, because these rows do not hold both classes."
    interval = "these rows give no interval" if isnan(auc.low) else f"95% interval {auc.low:.2f} to {auc.high:.2f}"
    return (
        f"Shown one case of {classes.yes} and one of {classes.no}, the model tells which is which {percent(auc.value)} "
        f"of the time, where a coin would manage 50% (AUC {auc.value:.2f}; {interval})."
    )


def choice_sentence(decision: Decision, threshold: float) -> str:
    """How a threshold that was chosen on the training rows does there, and on the test rows."""
    training, judged = decision.training.at(threshold), decision.judged.at(threshold)
    chosen = f"Threshold {threshold:g} was chosen on the training rows, where it "
    if not training.flagged:
        return f"{chosen}flags nobody."
    chosen += f"catches {percent(training.recall)} of the real cases ({decision.model.classes.yes})."
    if len(decision.data.test_rows):
        recall = decision.rates.recall.at(threshold_position(threshold))
        chosen += (
            f" On the test rows it catches {count(judged.true_positives)} of {count(judged.yes)}: {_rate(recall)}."
        )
    if decision.payoff.capped[threshold_position(threshold)]:
        chosen += " That flags more than the team can handle, so fewer would be caught."
    return chosen


def calibration_sentence(calibration: Calibration) -> str:
    return (
        f"The cases rated likeliest were given {percent(calibration.predicted[-1])} on average, and it happened in "
        f"{_rate(calibration.observed.at(-1))} of them. The Brier score, where 0 is flawless, is "
        f"{brief(calibration.brier)}; giving every case the same chance scores {brief(calibration.baseline_brier)}."
    )


def group_table(groups: list[Group], threshold: float) -> pd.DataFrame:
    """The groups side by side at one threshold, with 95% intervals in brackets."""
    at = threshold_position(threshold)
    return pd.DataFrame(
        {
            "Group": group.name,
            "Note": "small group" if group.small else "",
            "Rows": group.rows,
            "Flagged": group.counts.flagged[at],
            "Caught": group.counts.true_positives[at],
            "Missed": group.counts.false_negatives[at],
            "Real cases caught (recall)": _rate(group.rates.recall.at(at)),
            "Flags that are right (precision)": _rate(group.rates.precision.at(at)),
            "Others flagged (false alarm rate)": _rate(group.rates.false_alarm_rate.at(at)),
            "Right overall (accuracy)": _rate(group.rates.accuracy.at(at)),
            "Ranked rightly (AUC)": _rate(group.auc),
            "Better than flagging nobody by": group.gain[at],
        }
        for group in groups
    )


def _each(counts: Counts) -> list[Counts]:
    return [Counts(*four) for four in zip(*(column.tolist() for column in vars(counts).values()), strict=True)]


def _are(cases: int) -> str:
    return f"{cases} are" if cases > 1 else "1 is" if cases else "fewer than 1 is"


def _stated(amount: float) -> str:
    return f"{amount:,.12g}"


def _amount(amount: float) -> str:
    """Three digits: an estimate has no more to give."""
    return brief(float(f"{abs(amount):.3g}"))


def _better(gain: float) -> str:
    return f"{_amount(gain)} {'worse' if gain < 0 else 'better'}"


def _against_nobody(gain: Estimate) -> str:
    if gain.low < 0 < gain.high:
        span = f"{_better(gain.low)} to {_better(gain.high)}"
    else:
        near, far = sorted((gain.low, gain.high), key=abs)
        span = f"{_amount(near)} to {_amount(far)}"
    return f"{_better(gain.value) if gain.value else 'no better'} than flagging nobody (95% interval: {span})"


def _rate(rate: Estimate) -> str:
    if isnan(rate.value):
        return UNDEFINED
    return percent(rate.value) + ("" if isnan(rate.low) else f" ({percent(rate.low)} to {percent(rate.high)})")
