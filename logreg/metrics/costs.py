"""What flagging is worth, measured from what would happen if nobody were flagged."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.metrics.design_effect import ALL, CAUGHT, FLAGGED, design_effect_of_yes, design_effects
from logreg.metrics.evaluation import Counts, Evaluation
from logreg.metrics.intervals import Estimate, wilson
from logreg.numerics.loss import Array
from logreg.settings import Rule

_MOST = 1e12
MONEY_RULES = {
    "cost": Rule("The cost of acting on a case", 0, _MOST),
    "worth": Rule("The worth of a real case", 0, _MOST),
    "success": Rule("How often acting works", 0, 1),
    "caught": Rule("The value of a caught case", -_MOST, _MOST),
    "false_alarm": Rule("The value of a false alarm", -_MOST, _MOST),
    "missed": Rule("The value of a missed case", -_MOST, _MOST),
    "left_alone": Rule("The value of a case rightly left alone", -_MOST, _MOST),
    "cases": Rule("The number of cases", 1, _MOST, whole=True, optional=True),
    "capacity": Rule("The number of cases that the team can handle", 1, _MOST, whole=True, optional=True),
}


class _Checked:
    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, MONEY_RULES[name].check(value))


@dataclass(frozen=True)
class OutcomeValues(_Checked):
    """What each of the four outcomes brings in. A cost is negative."""

    caught: float
    false_alarm: float
    missed: float = 0
    left_alone: float = 0

    def gain(self, caught: Any, false_alarms: Any) -> Any:
        """How much better it is to flag these cases than to leave them."""
        return caught * (self.caught - self.missed) + false_alarms * (self.false_alarm - self.left_alone)

    def total(self, counts: Counts) -> Any:
        unflagged = counts.yes * self.missed + counts.no * self.left_alone
        return unflagged + self.gain(counts.true_positives, counts.false_positives)


@dataclass(frozen=True)
class Assumptions(_Checked):
    """The same, as a manager would put it."""

    cost: float = 10  # of acting on any flagged case
    worth: float = 100  # of a real case on which acting works
    success: float = 0.5

    @property
    def outcome_values(self) -> OutcomeValues:
        return OutcomeValues(self.worth * self.success - self.cost, -self.cost)


@dataclass(frozen=True)
class Workload(_Checked):
    cases: int | None = None  # how many the manager has in mind; None: as many as there are judged rows
    capacity: int | None = None  # how many of those the team can act on


@dataclass(frozen=True, eq=False)
class Payoff:
    """What acting brings, scaled to the manager's number of cases."""

    counts: Counts  # not whole numbers, unless nothing was scaled
    gain: Estimate  # over flagging nobody
    capped: Any  # whether more cases pass the threshold than the team can handle


def payoff_across(
    evaluation: Evaluation, thresholds: Array, values: OutcomeValues, cases: int, capacity: int | None
) -> Payoff:
    """A team that cannot handle all who pass a threshold works down from the most likely."""
    counts, rows = evaluation.across(thresholds), len(evaluation.labels)
    places = min(capacity or cases, cases) * rows / cases
    capped = counts.flagged > places
    caught = counts.true_positives
    if capped.any():
        caught = np.where(capped, _caught_in_top(evaluation, places), caught)
    effects = design_effects(evaluation, thresholds)
    effect = effects.of((values.gain(1, 0), values.gain(0, 1), 0, 0), ALL)
    if effect.ndim and capped.any():  # the number flagged is then fixed, and the share that is real is all that varies
        effect = np.where(capped, effects.of(CAUGHT, FLAGGED)[np.flatnonzero(capped)[-1]], effect)
    _, *ends = wilson(counts.flagged, rows, effect)
    flagged = Estimate(np.minimum(counts.flagged, places), *(np.minimum(end * rows, places) for end in ends))
    gain = _gain(values, caught, flagged, wilson(caught, flagged.value, effect))
    return _scaled(evaluation, cases, caught, flagged.value, gain, capped)


def payoff_without_model(evaluation: Evaluation, values: OutcomeValues, cases: int, capacity: int | None) -> Payoff:
    """Flagging everyone, or as many as the team can handle, picked blindly."""
    yes, rows = len(evaluation.yes_scores), len(evaluation.labels)
    handled = min(capacity or cases, cases) / cases
    flagged = rows * handled
    real = wilson(yes, rows, design_effect_of_yes(evaluation))
    gain = _gain(values, yes * handled, Estimate(flagged, flagged, flagged), real)
    return _scaled(evaluation, cases, yes * handled, flagged, gain, handled < 1)


def _caught_in_top(evaluation: Evaluation, places: float) -> float:
    """Cases that tie for the last places share them."""
    last = np.sort(evaluation.scores)[-int(np.ceil(places))]
    edges = evaluation.at_scores(np.array([np.nextafter(last, np.inf), last]))
    return float(np.interp(places, edges.flagged, edges.true_positives))


def _gain(values: OutcomeValues, caught: Any, flagged: Estimate, real: Estimate) -> Estimate:
    """Two independent things are uncertain: how many get flagged, and the share of them that are real."""
    gain = values.gain(caught, flagged.value - caught)
    each = Estimate(*(values.gain(share, 1 - share) for share in real))
    by_number = [end * each.value - gain for end in (flagged.low, flagged.high)]
    by_share = [flagged.value * end - gain for end in (each.low, each.high)]
    both = (flagged.high - flagged.value) * (each.high - each.low) / 2  # matters only when few are flagged
    low = gain - np.sqrt(np.minimum(*by_number) ** 2 + np.minimum(*by_share) ** 2 + both**2)
    high = gain + np.sqrt(np.maximum(*by_number) ** 2 + np.maximum(*by_share) ** 2 + both**2)
    # With few rows, errors added as squares can go beyond what both extremes together would bring.
    extremes = [number * end for number in (flagged.low, flagged.high) for end in (each.low, each.high)]
    return Estimate(gain, np.maximum(low, np.min(extremes, axis=0)), np.minimum(high, np.max(extremes, axis=0)))


def _scaled(evaluation: Evaluation, cases: int, caught: Any, flagged: Any, gain: Estimate, capped: Any) -> Payoff:
    yes, no = len(evaluation.yes_scores), len(evaluation.no_scores)
    counts = Counts.from_unflagged(yes - caught, no - (flagged - caught), yes, no)
    scale = cases / (yes + no)
    return Payoff(
        Counts(*(each * scale for each in vars(counts).values())), Estimate(*(each * scale for each in gain)), capped
    )
