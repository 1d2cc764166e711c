"""What a visitor has assumed about acting on the model."""

from dataclasses import dataclass

from logreg.metrics.costs import Assumptions, OutcomeValues, Workload


@dataclass(frozen=True)
class Plan:
    assumptions: Assumptions = Assumptions()
    outcome_values: OutcomeValues | None = None  # once the visitor has changed one; until then they follow from above
    advanced: bool = False  # whether the outcome values count, and not the assumptions
    workload: Workload = Workload()
    to_catch: float = 0.9
    report_rows: bool = False

    @property
    def money(self) -> Assumptions | OutcomeValues:
        return (self.outcome_values or self.assumptions.outcome_values) if self.advanced else self.assumptions
