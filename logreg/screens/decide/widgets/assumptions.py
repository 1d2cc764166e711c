"""Asks about money as a manager would put it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from logreg.metrics.costs import MONEY_RULES, OutcomeValues
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.work import Work

_INVITATION = "To see what the list is worth, fill in all three figures. The table cannot tell them."
_ASSUMPTIONS = {"cost": "Acting on a case costs", "worth": "A real case is worth", "success": "Acting works (%)"}
_OUTCOMES = {"caught": "Caught", "missed": "Missed", "false_alarm": "False alarm", "left_alone": "Cleared"}
_CURRENCY_LETTERS = 12


def ask_assumptions(work: Work) -> None:
    plan, serial = work.plan, work.source.serial
    with st.container(horizontal=True, key="assumptions"):
        if plan.advanced:
            for name, label in _OUTCOMES.items():
                value = getattr(plan.money, name, None)
                _ask(f"{label} brings", name, serial, value, partial(_with_outcome, name), "outcome_values")
        else:
            for name, label in _ASSUMPTIONS.items():
                _ask(label, name, serial, getattr(plan, name), partial(_with_assumption, name), name)
        session.bound(
            st.text_input,
            "Currency",
            f"currency {serial}",
            plan.currency,
            session.changing(lambda work, typed: work.planned(currency=typed.strip())),
            max_chars=_CURRENCY_LETTERS,
            help=explain("currency"),
            width=110,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if not plan.money and not plan.advanced:
            st.caption(_INVITATION)
        if work.view.details or plan.advanced:
            session.bound(
                st.toggle,
                "Advanced: four outcome values",
                f"outcome values {serial}",
                plan.advanced,
                session.changing(lambda work, wanted: work.planned(advanced=wanted)),
                help=explain("outcome_values"),
            )


def _with_assumption(name: str, work: Work, value: float | None) -> Work:
    return work.planned(**{name: value})


def _with_outcome(name: str, work: Work, value: float | None) -> Work:
    values = work.plan.money.outcome_values if work.plan.money else OutcomeValues(0, 0)
    return work.planned(outcome_values=replace(values, **{name: value or 0}))


def _ask(
    label: str, name: str, serial: int, value: float | None, change: Callable[[Work, float | None], Work], about: str
) -> None:
    rule, scale = MONEY_RULES[name], 100 if name == "success" else 1  # a share is typed as a percentage
    session.bound(
        partial(st.number_input, value=None),  # so that it can be empty
        label,
        f"{name} {serial}",
        value and round(value * scale, 10),
        session.changing(lambda work, typed: change(work, typed and typed / scale)),
        min_value=float(rule.low * scale),
        max_value=float(rule.high * scale),
        step=1.0,
        format="%.12g",
        help=explain(about),
    )
