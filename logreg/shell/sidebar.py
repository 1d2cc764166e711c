"""The sidebar, the same on every page: the table, its columns, and how they are prepared."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logreg.data.choices import Choices
from logreg.data.examples import EXAMPLES
from logreg.data.suggest import suggest_target
from logreg.data.target_values import target_values
from logreg.phrases import count, counted
from logreg.settings import RULES
from logreg.shell.held_out import held_out
from logreg.shell.intake import intake
from logreg.shell.setting_widget import setting_widget
from logreg.state import session
from logreg.state.source import OWN_FILE
from logreg.state.tables import cut_at, meaning_no, meaning_yes, predicting
from logreg.state.widgets.display import say
from logreg.state.widgets.navigation import PAGES
from logreg.state.work import Work

_GUESSED = ("target", "positive", "cutoff")
_MOST_NAMED = 100  # columns in use; the browser is slow to draw a tag for each of many more


def sidebar() -> None:
    """Closed, it shows only what a newcomer needs, and no "?"."""
    intake()
    work = session.work()
    example = EXAMPLES.get(work.source.key)
    asks_its_own_question = example is not None and example.choices.target == work.source.table.name_in_file(
        work.data.target
    )
    names = list(work.source.table.frame.columns)
    _column_widget(work, st.selectbox, "Predict", "target", work.data.target, predicting, options=names)
    with st.container():
        if not asks_its_own_question:
            _yes_and_no(work)
    _features(work)
    with st.expander("More choices", key="more_choices", type="compact"):
        if asks_its_own_question:
            _yes_and_no(work)
        _preparation(work)
    if work.key == OWN_FILE:
        say("Your file stays in this server's memory. Nothing from it is on disk or in this page's address.", "credit")


def _features(work: Work) -> None:
    usable = [name for name in work.source.table.frame if name != work.data.target]
    using, placeholder = work.data.features, "Choose columns"
    title = f"Using {count(len(using))} of {counted(len(usable), 'column')}"
    if len(using) > _MOST_NAMED:
        using, placeholder = [], "Pick a few instead"
    with st.expander(title, key="using", type="compact"):
        more = {"options": usable, "placeholder": placeholder, "label_visibility": "collapsed"}
        _column_widget(work, st.multiselect, "Using", "features", using, Work.using, **more)
        if session.connection().page != "Data":
            st.page_link(PAGES["Data"], label="See what each column adds")


def _yes_and_no(work: Work) -> None:
    if (cutoff := work.choices.cutoff) is not None:
        _column_widget(work, st.number_input, "Yes means at least", "cutoff", cutoff, cut_at, format="%.12g")
    elif work.choices.positive is not None:  # a count of successes has neither
        _values_meaning_yes(work)


def _values_meaning_yes(work: Work) -> None:
    table, unanswered = work.source.table, _unanswered(work.choices)
    labels = table.cache.get(target_values, lambda: list(target_values(table, unanswered).sizes), version=unanswered)
    yes, no = list(work.choices.positive or ()), list(work.choices.negative or ())
    options = list(dict.fromkeys([*labels, *yes, *no]))
    if len(options) == 2:
        _column_widget(work, st.selectbox, "Yes means", "positive", yes[0], meaning_yes, options=options)
        return
    _column_widget(work, st.multiselect, "Yes means", "positive", yes, meaning_yes, options=options, select_all=False)
    others = [label for label in options if label not in yes]
    more = {"options": others, "placeholder": "Every other value", "select_all": False}
    _column_widget(work, st.multiselect, "No means", "negative", no, meaning_no, **more)


def _column_widget(
    work: Work, widget: Callable[..., Any], label: str, name: str, value: Any, change: Callable[..., Work], **more: Any
) -> None:
    table, choices, guess = work.source.table, work.choices, work.guess
    if name in ("positive", "cutoff"):
        unanswered = _unanswered(choices)
        guess = table.cache.get(suggest_target, lambda: suggest_target(table, unanswered), version=unanswered)
    guessed = work.source.file is not None and name in _GUESSED and getattr(choices, name) == getattr(guess, name)
    place = "" if name == "target" else f" {table.frame.columns.get_loc(work.data.target)}"
    label += " (a guess)" * guessed  # no markup: a screen reader would read it out
    key = f"{name} {work.source.serial}{place}"
    session.bound(widget, label, key, value, session.changing(change), **more)


def _unanswered(choices: Choices) -> Choices:
    """The target and how the table is read, without what counts as a yes."""
    return choices.but(positive=None, negative=None, cutoff=None, features=None)


def _preparation(work: Work) -> None:
    low, high = map(int, RULES["degree"].control_range)
    setting_widget(
        st.segmented_control,
        "degree",
        "Curved boundary (degree)",
        options=range(low, high + 1),
        required=True,
        width="stretch",
    )
    setting_widget(st.toggle, "standardize")
    held_out(work)
