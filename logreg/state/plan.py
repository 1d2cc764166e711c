"""What the visitor has assumed and chosen on the Decide page. It lasts as long as their table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from logreg.metrics.costs import Assumptions, OutcomeValues, Workload
from logreg.metrics.decision import Decision, decide
from logreg.model.run import Run
from logreg.state.workspace import Workspace


@dataclass
class Plan:
    assumptions: Assumptions = field(default_factory=Assumptions)
    outcome_values: OutcomeValues | None = None  # they replace the assumptions
    workload: Workload = field(default_factory=Workload)
    to_catch: float = 0.9
    group_column: str | None = None
    rank_all: bool = False  # and not only the rows with no answer
    report_rows: bool = False


def plan_of(workspace: Workspace) -> Plan:
    return workspace.kept.setdefault("plan", Plan())


def decision_of(workspace: Workspace, run: Run) -> Decision:
    plan = plan_of(workspace)
    return decide(workspace.model_of(run), run.data, plan.outcome_values or plan.assumptions, plan.workload)


def apply_changes(workspace: Workspace, run: Run, changes: Mapping[str, Any]) -> None:
    """Carry out what the stage's controls sent. Choosing a share to catch also aims for it."""
    workspace.apply(changes)
    plan = plan_of(workspace)
    plan.to_catch = changes.get("to_catch", plan.to_catch)
    if aim := changes.get("aim", "catch" if "to_catch" in changes else None):
        workspace.tune(threshold=decision_of(workspace, run).aimed(plan.to_catch)[aim])
