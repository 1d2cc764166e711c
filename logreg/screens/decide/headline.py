"""What a threshold brings, in sentences. A list has one sentence for each of THRESHOLDS."""

from math import isnan

from logreg.metrics.costs import Assumptions
from logreg.metrics.decision import Decision
from logreg.phrases import brief, count, counted, percent
from logreg.screens.decide.common import in_currency, quoted, steady_text
from logreg.stage.blocks import group
from logreg.stage.scene import Block


def decision_sentence(decision: Decision) -> Block:
    second = money_sentences(decision) if decision.money else chance_sentences(decision)
    assumed = assumptions_sentence(decision)
    return group(
        "verdict decision",
        steady_text("large strong", reach_sentences(decision), announce=True),
        steady_text("", second),
        steady_text("faint small", [f"{basis} {assumed}".strip() for basis in basis_sentences(decision)]),
    )


def reach_sentences(decision: Decision) -> list[str]:
    """Such as "Act on 395 of the 1,761 cases, to reach 243 of the 467 that are “left”."."""
    reach, among, classes = decision.reach, decision.population.among, decision.model.classes
    which = {"unanswered": " with no answer yet", "not_yes": f" not yet {quoted(classes.yes)}", "all": ""}[among]
    cases = f"the {counted(reach.cases, 'case')}{which}"
    if not decision.population.estimated:
        about, real = "", f"{count(reach.real)} that {'is' if reach.real == 1 else 'are'} {quoted(classes.yes)}"
    elif among == "not_yes":
        about, real = "about ", f"{count(reach.real)} expected to become so"
    else:
        about, real = "about ", f"{count(reach.real)} expected to be {quoted(classes.yes)}"
    return [
        f"Act on {count(flagged)} of {cases}, to reach {about}{count(caught)} of the {real}."
        if flagged
        else f"None of {cases} reaches this threshold. Lower it to get a list."
        for flagged, caught in zip(reach.flagged.tolist(), reach.caught.value.tolist(), strict=True)
    ]


def chance_sentences(decision: Decision) -> list[str]:
    reach = decision.reach
    return [
        f"Picking {count(flagged)} at random would reach about {count(blind)}." if flagged else ""
        for flagged, blind in zip(reach.flagged.tolist(), reach.at_random.tolist(), strict=True)
    ]


def money_sentences(decision: Decision) -> list[str]:
    reach, currency = decision.reach, decision.currency
    sentences = []
    for at, blind in enumerate(decision.worth(reach.at_random, reach.flagged).tolist()):
        gain = decision.gain.at(at)
        ends = (signed_amount(end, currency) for end in (gain.low, gain.high))
        span = f" (95% interval: {' to '.join(ends)})" if gain.low < gain.high else ""
        sentences.append(
            f"That {'loses' if gain.value < 0 else 'gains'} about {_amount(gain.value, currency)}{span}. "
            f"Picking {count(reach.flagged[at])} at random would reach about {count(reach.at_random[at])}, and "
            f"{'lose' if blind < 0 else 'gain'} {_amount(blind, currency)}."
            if reach.flagged[at]
            else "Nothing is spent or gained."
        )
    return sentences


def basis_sentences(decision: Decision) -> list[str]:
    """Which figures are counted and which are estimated, and from which rows."""
    data, sentences = decision.data, []
    tested = bool(len(data.test_rows))
    for at, flagged in enumerate(decision.reach.flagged.tolist()):
        caught, right = decision.reach.caught.at(at), decision.rates.precision.value[at]
        if not flagged:
            said = ""
        elif not decision.population.estimated:
            said = "Counted in your table, including the rows that the model learnt from."
            if tested and not isnan(right):
                said += f" Flags were right {percent(right)} of the time {data.judged_on}."
        elif isnan(caught.low):
            said = "The number reached is only the model's guess: no case that it was checked on is rated this high."
        else:
            likely = f"likely {count(caught.low)} to {count(caught.high)}"
            if decision.population.among == "all":
                said = (
                    f"Counted in your table, training rows included, and estimated where there is no answer: {likely}."
                )
            else:
                said = f"The number reached is an estimate: {likely}, if the future is like the past."
            said += f" Checked {data.judged_on}."
        sentences.append(said + " With no test rows, expect new cases to do worse." * bool(said and not tested))
    return sentences


def assumptions_sentence(decision: Decision) -> str:
    if not (money := decision.money):
        return ""

    def stated(amount: float) -> str:
        return "−" * (amount < 0) + in_currency(f"{abs(amount):,.12g}", decision.currency)

    if isinstance(money, Assumptions):
        return (
            f"Assumed, not measured: acting on a case costs {stated(money.cost)}, a real case is worth "
            f"{stated(money.worth)}, and acting works {100 * money.success:.12g}% of the time."
        )
    return (
        f"Assumed, not measured: a real case brings {stated(money.caught)} if caught and {stated(money.missed)} if "
        f"missed; any other brings {stated(money.false_alarm)} if flagged and {stated(money.left_alone)} if left alone."
    )


def signed_amount(amount: float, currency: str) -> str:
    return "−" * bool(amount < 0) + _amount(amount, currency)


def _amount(amount: float, currency: str) -> str:
    """Three digits: an estimate has no more to give."""
    return in_currency(brief(float(f"{abs(amount):.3g}")), currency)
