"""Asks about money as a manager would put it."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logreg.metrics.costs import MONEY_RULES
from logreg.phrases import count
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.work import Work

_INVITATION = "Put in your own figures, in any currency: the table cannot tell what acting costs or how often it works."
_OUTCOMES = {"caught": "Caught", "missed": "Missed", "false_alarm": "False alarm", "left_alone": "Cleared"}


def ask_assumptions(work: Work) -> None:
    with st.container(horizontal=True, key="assumptions"):
        if work.plan.advanced:
            for name, label in _OUTCOMES.items():
                _ask(work, "outcome_values", name, f"{label} brings", "outcome_values")
        else:
            _ask(work, "assumptions", "cost", "Acting on a case costs")
            _ask(work, "assumptions", "worth", "A real case is worth")
            _ask(work, "assumptions", "success", "Acting works (%)", scale=100)
        _ask(work, "workload", "cases", "Cases in all", placeholder=count(len(work.data.judged_rows)))
        _ask(work, "workload", "capacity", "The team can handle", placeholder="any number")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_INVITATION)
        session.bound(
            st.toggle,
            "Advanced: four outcome values",
            f"outcome values {work.source.serial}",
            work.plan.advanced,
            session.changing(lambda work, wanted: work.planned(advanced=wanted)),
            help=explain("outcome_values"),
        )


def _ask(work: Work, part: str, name: str, label: str, about: str | None = None, scale: int = 1, **more: Any) -> None:
    """One field of one part of the plan. With a `scale` of 100, a share is typed as a percentage."""

    def figures(work: Work) -> Any:
        return getattr(work.plan, part) or work.plan.assumptions.outcome_values

    def change(work: Work, typed: float | None) -> Work:
        return work.planned(**{part: replace(figures(work), **{name: typed and typed / scale})})

    rule, value = MONEY_RULES[name], getattr(figures(work), name)
    kind = int if rule.whole else float
    session.bound(
        partial(st.number_input, value=None) if rule.optional else st.number_input,  # so that it can be cleared
        label,
        f"{name} {work.source.serial}",
        value and round(value * scale, 10),
        session.changing(change),
        min_value=kind(rule.low * scale),
        max_value=kind(rule.high * scale),
        step=kind(1),
        format="%d" if rule.whole else "%.12g",
        help=explain(about or name),
        **more,
    )
