"""The controls that say whether a row is one case or stands for many."""

from typing import Any

import streamlit as st

from logreg.data.choices import Choices
from logreg.data.kinds import kind_of
from logreg.data.row_notices import without_counts
from logreg.errors import InputError
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.work import Work


def counts_view(work: Work) -> None:
    data, cases = work.data, work.data.cases
    if data.table.built_in:
        return
    names = [name for name in data.table.frame if name != data.target and kind_of(data.table, name).numeric]

    def column_box(label: str, role: str, value: str | None, change: Any) -> None:
        key = f"{role} {work.source.serial} {data.table.frame.columns.get_loc(data.target)}"
        more = {"options": ["", *names], "format_func": lambda name: name or "None", "width": 260}
        session.bound(st.selectbox, label, key, value or "", session.changing(change), help=explain(role), **more)

    with st.container(horizontal=True):
        column_box("Column of counts", "counts", cases.counts, counted_by)
        column_box("Column of trials", "trials", cases.trials, out_of)


def counted_by(work: Work, name: str) -> Work:
    if not name:
        return work.chosen(_one_case_a_row(work)) if work.data.cases.counts else work
    return work.chosen(_not_using(_one_case_a_row(work), name).but(counts=name))


def out_of(work: Work, name: str) -> Work:
    """With the target as a count of successes, out of the trials in this column."""
    if not name:
        return work.chosen(_one_case_a_row(work)) if work.data.cases.trials else work
    choices = _not_using(_one_case_a_row(work), name)
    return work.chosen(choices.but(trials=name, positive=None, negative=None, cutoff=None))


def _one_case_a_row(work: Work) -> Choices:
    data = work.data
    return work.choices.but(**without_counts(data.table, work.choices, data.cases) if data.cases.repeated else {})


def _not_using(choices: Choices, name: str) -> Choices:
    if not (features := tuple(each for each in choices.features or () if each != name)):
        raise InputError(f"{name} is the only column in use. Tick another before it counts the cases.")
    return choices.but(features=features)
