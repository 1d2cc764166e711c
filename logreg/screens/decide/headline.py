"""What a threshold is worth, in a sentence. A list has one sentence for each of THRESHOLDS."""

from logreg.metrics.costs import Assumptions
from logreg.metrics.decision import Decision, in_whole_cases
from logreg.metrics.intervals import Estimate
from logreg.phrases import brief, count
from logreg.screens.decide.common import at_each_threshold, steady_text
from logreg.stage.blocks import group, text
from logreg.stage.scene import Block


def decision_sentence(decision: Decision) -> Block:
    return group(
        "verdict decision",
        steady_text("large strong", value_sentences(decision), announce=True),
        text("", without_model_sentence(decision)),
        text("faint small", assumptions_sentence(decision), " ", basis_sentence(decision)),
    )


def value_sentences(decision: Decision) -> list[str]:
    """Such as "Flag 180 of 1,000: 74 caught, 31 missed; 6,400 better than flagging nobody (...)."."""
    payoff, sentences = decision.payoff, []
    for at, counts in enumerate(at_each_threshold(in_whole_cases(payoff.counts, decision.cases))):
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
    data = decision.data
    scaled = f", then scaled to {count(decision.cases)} cases" if decision.cases != len(data.judged_rows) else ""
    basis = f"Measured {data.judged_on}{scaled}."
    if data.held_out.subject_column:
        basis += f" Intervals allow for rows with the same {data.held_out.subject_column}."
    return basis if len(data.test_rows) else f"{basis} With no test rows, expect new cases to do worse."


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
