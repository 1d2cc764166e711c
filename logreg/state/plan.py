"""What a visitor has said about acting on the model."""

from dataclasses import dataclass

from logreg.metrics.costs import MONEY_RULES, Assumptions, Money, OutcomeValues
from logreg.metrics.population import Among


@dataclass(frozen=True)
class Plan:
    """None is what the visitor has not said."""

    among: Among | None = None
    capacity: int | None = None
    filled_at: float | None = None  # while this is the threshold, the team stays full whatever else changes
    to_catch: float = 0.9
    cost: float | None = None
    worth: float | None = None
    success: float | None = None
    currency: str = ""
    outcome_values: OutcomeValues | None = None  # once the visitor has changed one; until then they follow from above
    advanced: bool = False  # whether the outcome values count, and not the assumptions
    report_title: str = ""
    report_note: str = ""
    report_rows: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "capacity", MONEY_RULES["capacity"].check(self.capacity))

    @property
    def money(self) -> Money | None:
        if self.advanced and self.outcome_values:
            return self.outcome_values
        if self.cost is None or self.worth is None or self.success is None:
            return None
        assumptions = Assumptions(self.cost, self.worth, self.success)
        return assumptions.outcome_values if self.advanced else assumptions
