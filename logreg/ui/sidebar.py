"""The sidebar, the same on every page: the table, its columns, and how they are prepared."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logreg.data.suggest import suggest_choices
from logreg.data.target import is_measurement, target_labels
from logreg.errors import InputError
from logreg.settings import RULES
from logreg.text.glossary import explain
from logreg.ui import session
from logreg.ui.display import say
from logreg.ui.intake import intake
from logreg.ui.workspace import Workspace


def sidebar() -> None:
    intake()
    workspace = session.workspace()
    _columns(workspace)
    _preparation(workspace)
    if workspace.source.example is None:
        say("This page's address carries only the settings, and nothing from your file.", "credit")


def _columns(workspace: Workspace) -> None:
    table, choices = workspace.source.table, workspace.choices
    target = choices.target or workspace.data.target
    names = list(table.frame.columns)

    def column_widget(widget: Callable[..., Any], label: str, name: str, value: Any, change: Any, **more: Any) -> None:
        guessed = workspace.source.example is None and getattr(choices, name) == getattr(workspace.first_choices, name)
        key = f"{name} {workspace.source.serial}" + ("" if name == "target" else f" {names.index(target)}")
        session.bound(widget, label + " :gray[(a guess)]" * guessed, key, value, change, help=explain(name), **more)

    def set_target(name: str) -> None:
        try:
            workspace.choose(suggest_choices(table, name))
        except InputError as error:
            workspace.problem = str(error)

    def setter(name: str) -> Callable[[Any], None]:
        return lambda new: workspace.choose(
            workspace.choices.but(**{name: tuple(new) if isinstance(new, list) else new})
        )

    column_widget(st.selectbox, "Predict", "target", target, set_target, options=names)
    if is_measurement(table.frame, target):
        column_widget(st.number_input, "Yes means at least", "cutoff", choices.cutoff, setter("cutoff"), format="%g")
    else:
        labels = target_labels(table.frame, target)
        positive = [label for label in choices.positive or () if label in labels]
        if len(labels) == 2 and positive:
            column_widget(
                st.selectbox, "Yes means", "positive", positive[0], lambda v: setter("positive")([v]), options=labels
            )
        else:
            column_widget(
                st.multiselect, "Yes means", "positive", positive, setter("positive"), options=labels, select_all=False
            )
    usable = [name for name in names if name != target]
    using = list(workspace.data.features if choices.features is None else choices.features)
    using = [name for name in using if name != target]
    column_widget(
        st.multiselect, "Using", "features", using, setter("features"), options=usable, placeholder="Choose columns"
    )


def _preparation(workspace: Workspace) -> None:
    def setting(widget: Callable[..., Any], name: str, label: str | None = None, **more: Any) -> None:
        value = getattr(workspace.settings, name)
        change = lambda new: workspace.tune(**{name: new})  # noqa: E731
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
    with st.expander(f"Test rows: {workspace.settings.test_share:.0%}", key="split", type="compact"):
        most = max(RULES["test_share"].control_range[1], workspace.settings.test_share)
        setting(st.slider, "test_share", min_value=0.0, max_value=most, step=0.05, format="percent")
        setting(st.number_input, "split_seed", min_value=0, max_value=int(RULES["split_seed"].high))
