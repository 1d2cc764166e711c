"""What flagging is worth, measured from what would happen if nobody were flagged."""

from dataclasses import dataclass
from typing import Any

from logreg.metrics.evaluation import Counts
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

    @property
    def outcome_values(self) -> "OutcomeValues":
        return self


@dataclass(frozen=True)
class Assumptions(_Checked):
    """The same, as a manager would put it."""

    cost: float  # of acting on any flagged case
    worth: float  # of a real case on which acting works
    success: float

    @property
    def outcome_values(self) -> OutcomeValues:
        return OutcomeValues(self.worth * self.success - self.cost, -self.cost)


Money = Assumptions | OutcomeValues
