"""The sidebar, the same on every page: the table, its columns, and how they are prepared."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logreg.data.suggest import suggest_target
from logreg.data.target import target_labels
from logreg.phrases import count
from logreg.settings import RULES
from logreg.shell.held_out import held_out
from logreg.shell.intake import intake
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.tables import predicting
from logreg.state.widgets.display import say
from logreg.state.work import Work

_MOST_NAMED = 100  # columns in use; the browser is slow to draw a tag for each of many more


def sidebar() -> None:
    intake()
    work = session.work()
    _columns(work)
    _preparation(work)
    if work.source.file:
        say("This page's address carries only the settings, and nothing from your file.", "credit")


def _columns(work: Work) -> None:
    table, choices, target = work.source.table, work.choices, work.data.target
    names = list(table.frame.columns)

    def column_widget(
        widget: Callable[..., Any], label: str, name: str, value: Any, change: Callable[[Work, Any], Work], **more: Any
    ) -> None:
        guess = work.guess
        if name in ("positive", "cutoff"):
            guess = table.cache.get(suggest_target, lambda: suggest_target(table, target), version=target)
        guessed = work.source.example is None and getattr(choices, name) == getattr(guess, name)
        key = f"{name} {work.source.serial}" + ("" if name == "target" else f" {names.index(target)}")
        label += " :gray[(a guess)]" * guessed
        session.bound(widget, label, key, value, session.changing(change), help=explain(name), **more)

    column_widget(st.selectbox, "Predict", "target", target, predicting, options=names)
    if choices.cutoff is not None:
        column_widget(st.number_input, "Yes means at least", "cutoff", choices.cutoff, _cut_at, format="%.12g")
    else:
        labels = table.cache.get(target_labels, lambda: target_labels(table.frame, target), version=target)
        positive = list(choices.positive or ())
        if len(labels) == 2 and len(positive) == 1 and positive[0] in labels:
            column_widget(st.selectbox, "Yes means", "positive", positive[0], _meaning_yes, options=labels)
        else:
            options = list(dict.fromkeys([*labels, *positive]))
            column_widget(
                st.multiselect, "Yes means", "positive", positive, _meaning_yes, options=options, select_all=False
            )
    usable = [name for name in names if name != target]
    using, placeholder = work.data.features, "Choose columns"
    if len(using) > _MOST_NAMED:
        using, placeholder = [], f"{count(len(using))} columns, or pick a few"
    column_widget(st.multiselect, "Using", "features", using, Work.using, options=usable, placeholder=placeholder)


def _cut_at(work: Work, cutoff: float) -> Work:
    return work.chosen(work.choices.but(cutoff=cutoff))


def _meaning_yes(work: Work, values: str | list[str]) -> Work:
    return work.chosen(work.choices.but(positive=(values,) if isinstance(values, str) else tuple(values)))


def _preparation(work: Work) -> None:
    def setting(widget: Callable[..., Any], name: str, label: str | None = None, **more: Any) -> None:
        value, change = getattr(work.settings, name), session.changing(lambda work, new: work.tuned(**{name: new}))
        session.bound(widget, label or RULES[name].label, name, value, change, help=explain(name), **more)

    low, high = map(int, RULES["degree"].control_range)
    setting(
        st.segmented_control,
        "degree",
        "Curved boundary (degree)",
        options=range(low, high + 1),
        required=True,
        width="stretch",
    )
    setting(st.toggle, "standardize")
    held_out(work)
