"""Asks about money as a manager would put it."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logreg.metrics.costs import MONEY_RULES
from logreg.phrases import count
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.plan import plan_of
from logreg.state.workspace import Workspace

_INVITATION = "Put in your own figures, in any currency: the table cannot tell what acting costs or how often it works."
_OUTCOMES = {"caught": "Caught", "missed": "Missed", "false_alarm": "False alarm", "left_alone": "Cleared"}


def ask_assumptions(workspace: Workspace) -> None:
    plan, serial = plan_of(workspace), workspace.source.serial

    def ask(part: str, name: str, label: str, about: str | None = None, scale: int = 1, **more: Any) -> None:
        """One field of one part of the plan. With a `scale` of 100, a share is typed as a percentage."""
        rule, value = MONEY_RULES[name], getattr(getattr(plan, part), name)
        kind = int if rule.whole else float

        def change(typed: float | None) -> None:
            if getattr(plan, part) and (typed is not None or rule.optional):
                setattr(plan, part, replace(getattr(plan, part), **{name: typed and typed / scale}))

        session.bound(
            partial(st.number_input, value=None) if rule.optional else st.number_input,  # so that it can be cleared
            label,
            f"{name} {serial}",
            value and round(value * scale, 10),
            change,
            min_value=kind(rule.low * scale),
            max_value=kind(rule.high * scale),
            step=kind(1),
            format="%d" if rule.whole else "%.12g",
            help=explain(about or name),
            **more,
        )

    def use_outcome_values(wanted: bool) -> None:
        plan.outcome_values = plan.assumptions.outcome_values if wanted else None

    with st.container(horizontal=True, key="assumptions"):
        if plan.outcome_values:
            for name, label in _OUTCOMES.items():
                ask("outcome_values", name, f"{label} brings", "outcome_values")
        else:
            ask("assumptions", "cost", "Acting on a case costs")
            ask("assumptions", "worth", "A real case is worth")
            ask("assumptions", "success", "Acting works (%)", scale=100)
        ask("workload", "cases", "Cases in all", placeholder=count(len(workspace.data.judged_rows)))
        ask("workload", "capacity", "The team can handle", placeholder="any number")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_INVITATION)
        session.bound(
            st.toggle,
            "Advanced: four outcome values",
            f"outcome values {serial}",
            plan.outcome_values is not None,
            use_outcome_values,
            help=explain("outcome_values"),
        )
