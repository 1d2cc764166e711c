"""The sidebar, the same on every page: the table, its columns, and how they are prepared."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logreg.data.dataset import Choices
from logreg.data.kinds import kind_of, labels_of
from logreg.data.suggest import suggest_target
from logreg.data.table import Table
from logreg.data.target import target_labels
from logreg.data.term_budget import within_limits
from logreg.errors import InputError
from logreg.phrases import count
from logreg.settings import RULES
from logreg.shell.intake import intake
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.widgets.opening import mention_columns_without_room
from logreg.state.workspace import Workspace

_MOST_VALUES = 1000  # offered as a yes
_MOST_NAMED = 100  # columns in use; the browser is slow to draw a tag for each of many more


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
    suggested, labels = _about_target(workspace, target)

    def column_widget(widget: Callable[..., Any], label: str, name: str, value: Any, change: Any, **more: Any) -> None:
        guess = getattr(suggested if name in ("positive", "cutoff") else workspace.first_choices, name)
        guessed = workspace.source.example is None and getattr(choices, name) == guess
        key = f"{name} {workspace.source.serial}" + ("" if name == "target" else f" {names.index(target)}")
        session.bound(widget, label + " :gray[(a guess)]" * guessed, key, value, change, help=explain(name), **more)

    def set_target(name: str) -> None:
        try:
            _check_target(table, name)
            wanted = suggest_target(table, name).but(categorical=choices.categorical, numeric=choices.numeric)
            workspace.choose(within_limits(table, wanted, workspace.settings))
            mention_columns_without_room(workspace)
        except InputError as error:
            session.visit().notes.append(str(error))

    def setter(name: str) -> Callable[[Any], None]:
        return lambda new: workspace.choose(
            workspace.choices.but(**{name: tuple(new) if isinstance(new, list) else new})
        )

    column_widget(st.selectbox, "Predict", "target", target, set_target, options=names)
    positive = list(choices.positive or ())
    if choices.cutoff is not None:
        column_widget(st.number_input, "Yes means at least", "cutoff", choices.cutoff, setter("cutoff"), format="%.12g")
    elif len(labels) == 2 and len(positive) == 1 and positive[0] in labels:
        column_widget(
            st.selectbox, "Yes means", "positive", positive[0], lambda v: setter("positive")([v]), options=labels
        )
    else:
        options = list(dict.fromkeys([*labels, *positive]))
        column_widget(
            st.multiselect, "Yes means", "positive", positive, setter("positive"), options=options, select_all=False
        )
    usable = [name for name in names if name != target]
    using = list(workspace.data.features if choices.features is None else choices.features)
    using, placeholder = [name for name in using if name != target], "Choose columns"
    if len(using) > _MOST_NAMED:
        using, placeholder = [], f"{count(len(using))} columns, or pick a few"
    column_widget(
        st.multiselect, "Using", "features", using, setter("features"), options=usable, placeholder=placeholder
    )


def _check_target(table: Table, name: str) -> None:
    if not kind_of(table, name).numeric and (values := len(labels_of(table, name)[1])) > _MOST_VALUES:
        raise InputError(f"{name} has {count(values)} different values, too many to pick from. Predict another column.")


def _about_target(workspace: Workspace, target: str) -> tuple[Choices, list[str]]:
    """The guess at its yes, and the values on offer. Kept, because finding them reads the whole column."""
    kept = workspace.kept.get("target")
    if kept is None or kept[0].target != target:
        table = workspace.source.table
        labels = target_labels(table.frame, target) if workspace.choices.cutoff is None else []
        kept = workspace.kept["target"] = suggest_target(table, target), labels
    return kept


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
