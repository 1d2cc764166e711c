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
from logreg.data.dataset import Dataset
from logreg.phrases import counted
from logreg.text.numbers import UNDEFINED, brief, count, percent

SMALL_GROUP_NOTE = (
    f"A small group has fewer than {SMALL_ROWS} rows, or fewer than {SMALL_CLASS} of one class: "
    "its figures can differ from the others by chance alone."
)
AIM_NAMES = {"value": "Best value", "f1": "Best F1", "catch": "Catch at least"}
GROUP_FIGURES = {  # the columns of `group_table` that need explaining, and their entries in the glossary
    "Real cases caught": "recall",
    "Flags that are right": "precision",
    "Others flagged": "false_alarm_rate",
    "Right overall": "accuracy",
    "Ranked rightly (AUC)": "group_auc",
    "Value": "group_value",
}


def threshold_text(threshold: float) -> str:
    return f"{100 * threshold:g}%"


def leak_warnings(data: Dataset) -> list[str]:
    return [f"Too good to be true? {notice.message}" for notice in data.notices if notice.kind == "leak"]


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
    return f"Assumed, {'only as an example' if money == Assumptions() else 'not measured'}: {stated}.{limit}"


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


def hundred_captions(decision: Decision) -> list[str]:
    """With only a few real cases in 100, rounding can hide that a third of them are missed."""
    coarse = decision.hundred.yes[0] < 10 and len(decision.judged.yes_scores) > 0
    return [
        "Shaded cases are flagged."
        + (f" Before rounding, {percent(recall)} of real ones are caught." if coarse else "")
        for recall in decision.payoff.counts.recall.tolist()
    ]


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
        for each in _each(decision.counts)
    ]


def choice_sentences(decision: Decision, to_catch: float) -> list[str]:
    """Where a threshold meets one of the aims, how it does on the training rows and on the test rows."""
    yes = decision.model.classes.yes
    aims: dict[int, list[str]] = {}
    for aim, threshold in decision.aimed(to_catch).items():
        name = AIM_NAMES[aim] + f" {percent(to_catch)}" * (aim == "catch")
        aims.setdefault(threshold_position(threshold), []).append(name)
    return [
        f"{' and '.join(aims[at])}: {_chosen(decision, at)}"
        if at in aims
        else f"A case is flagged when its probability of {yes} is {threshold_text(threshold)} or more."
        for at, threshold in enumerate(THRESHOLDS)
    ]


def rows_phrase(decision: Decision) -> str:
    data = decision.data
    return f"on {count(len(data.judged_rows))} {'test' if len(data.test_rows) else 'training'} rows"


def mistakes_sentence(decision: Decision) -> str:
    threshold = decision.model.settings.threshold
    counts, start = decision.judged.at(threshold), f"At {threshold_text(threshold)}, {rows_phrase(decision)}: "
    if not counts.false_negatives + counts.false_positives:
        return f"{start}no mistakes."
    alarms = counted(counts.false_positives, "false alarm")
    return f"{start}{count(counts.false_negatives)} missed and {alarms}. The most confident mistakes come first."


def list_sentence(listed: int, among: int, capacity: int | None, unanswered: bool) -> str:
    """For the ranked list, made from `among` rows: those that have no answer yet, or else the whole table."""
    rows = counted(among, "row") + (" with no answer yet" if unanswered else " in your table")
    if not listed:
        return f"Of the {rows}, none reaches this threshold."
    limit = ": as many as the team can handle" if listed == capacity else ""
    known = "" if unanswered else " It includes rows whose answer is known; the Model page scores a file of new cases."
    return f"{count(listed)} of the {rows}, likeliest first{limit}.{known}"


def calibration_sentence(calibration: Calibration) -> str:
    return (
        f"The cases rated likeliest were given {percent(calibration.predicted[-1])} on average, and it happened in "
        f"{_rate(calibration.observed.at(-1))} of them. The Brier score, where 0 is flawless, is "
        f"{brief(calibration.brier)}; giving every case the same one scores {brief(calibration.baseline_brier)}."
    )


def group_table(groups: list[Group], threshold: float) -> pd.DataFrame:
    """The groups side by side at one threshold, with 95% intervals in brackets."""
    at = threshold_position(threshold)
    return pd.DataFrame(
        [
            [
                group.name,
                count(group.rows) + " (small)" * group.small,
                group.counts.flagged[at],
                group.counts.true_positives[at],
                group.counts.false_negatives[at],
                *(_rate(rate.at(at)) for rate in group.rates),
                _rate(group.auc),
                round(group.gain[at], 2) + 0.0,
            ]
            for group in groups
        ],
        columns=["Group", "Rows", "Flagged", "Caught", "Missed", *GROUP_FIGURES],
    )


def _chosen(decision: Decision, at: int) -> str:
    training, judged = decision.training.at(THRESHOLDS[at]), decision.judged.at(THRESHOLDS[at])
    chosen = "chosen on the training rows, where it "
    if not training.flagged:
        return f"{chosen}flags nobody."
    chosen += f"catches {percent(training.recall)} of real cases."
    if len(decision.data.test_rows):
        caught = f"{count(judged.true_positives)} of {count(judged.yes)}"
        chosen += f" On the test rows it catches {caught}: {_rate(decision.rates.recall.at(at))}."
    if decision.payoff.capped[at]:
        chosen += " The team's limit lowers that."
    return chosen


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
