"""The sidebar's controls for the test rows: how many there are, and how they are picked."""

from typing import Any

import streamlit as st

from logreg.data.choices import AUTO
from logreg.data.column_kind import DATES
from logreg.data.dataset import Dataset
from logreg.data.kinds import kind_of
from logreg.data.subjects import repeating_ids
from logreg.data.time_order import followed_dates, followed_years
from logreg.errors import InputError
from logreg.settings import RULES
from logreg.shell.setting_widget import setting_widget
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.work import Work

_WAYS = {AUTO: "To suit the table", "random": "At random", "groups": "Whole groups", "latest": "The latest"}
_COLUMN_LABELS = {"groups": "Groups of", "latest": "Latest by"}


def held_out(work: Work) -> None:
    def choice(label: str, name: str, value: Any, change: Any, **more: Any) -> None:
        key = f"{name} {label} {work.source.serial} {work.data.table.frame.columns.get_loc(work.data.target)}"
        session.bound(st.selectbox, label, key, value, session.changing(change), help=explain(name), **more)

    data, way = work.data, work.choices.hold_out
    most = max(RULES["test_share"].control_range[1], work.settings.test_share)
    setting_widget(st.slider, "test_share", min_value=0.0, max_value=most, step=0.05, format="percent")
    ways = _WAYS | ({"copies": "Copies together"} if way == "copies" else {})  # a new name for a column may set it
    choice("Picked", "hold_out", way, picked, options=ways, format_func=ways.get)
    if way in _COLUMN_LABELS:
        names = [name for name in data.table.frame if name != data.target]
        choice(_COLUMN_LABELS[way], "hold_out_by", data.held_out.column, picked_by, options=names)
    say(f"Results are measured {data.judged_on}.", "credit")
    if data.held_out.method != "latest":
        setting_widget(st.number_input, "split_seed", min_value=0, max_value=int(RULES["split_seed"].high))


def picked(work: Work, way: str) -> Work:
    """A way that needs a column starts from the likeliest."""
    column = _likeliest(work.data, way) if way in _COLUMN_LABELS else None
    return _holding_out(work, way, column)


def picked_by(work: Work, column: str) -> Work:
    return _holding_out(work, work.choices.hold_out, column)


def _holding_out(work: Work, way: str, column: str | None) -> Work:
    """A column of groups is left out, since every test row has a value that is new. It comes back afterwards."""
    table, choices = work.data.table, work.choices.but(hold_out=way, hold_out_by=column)
    features = work.data.features
    before = work.choices.hold_out_by if work.choices.hold_out == "groups" else None
    if before and before not in (*work.dropped, *repeating_ids(table)) and not kind_of(table, before).unfit:
        features = [name for name in table.frame if name == before or name in features]
    kept = [name for name in features if way != "groups" or name != column]
    return work.chosen(choices.but(features=tuple(kept or features)))


def _likeliest(data: Dataset, way: str) -> str:
    table = data.table
    kinds = {name: kind_of(table, name) for name in table.frame if name != data.target}
    if way == "groups":
        names = [*repeating_ids(table), *(name for name, kind in kinds.items() if not kind.numeric), *kinds]
    else:
        dates = [name for name, kind in kinds.items() if kind.unfit == DATES]
        numbers = [name for name, kind in kinds.items() if kind.numeric]
        names = [*followed_dates(table), *dates, *followed_years(table), *numbers]
    if (name := next((name for name in names if name in kinds), None)) is None:
        raise InputError("No column holds dates or numbers, so no row is the latest. Pick the test rows another way.")
    return name
