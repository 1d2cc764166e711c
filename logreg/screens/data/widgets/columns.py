"""A row for each column. Only one page of rows is worked out and drawn, so that a wide table stays quick."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, isnan
from pathlib import Path
from typing import Any

import streamlit as st

from logreg.data.feature_kinds import with_kind
from logreg.phrases import count
from logreg.screens.data.column_table import column_table
from logreg.screens.data.profile import ColumnProfile, profiling
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Part, Work

_ROWS_A_PAGE, _FEW_ROWS = 40, 10
_SCRIPT = Path(__file__).with_name("columns.js").read_text("utf-8")
_IN_FILE_ORDER = "As in the file"
_ORDERS: dict[str, Callable[[ColumnProfile], float]] = {
    "Best predictors first": lambda profile: 0 if isnan(profile.auc) else -profile.auc,
    "Most gaps first": lambda profile: -profile.gaps,
    "Left out first": lambda profile: profile.in_use,
}


@dataclass(frozen=True)
class _Listing(Part):
    search: str = ""
    order: str = _IN_FILE_ORDER
    page: int = 0


def columns_view(work: Work) -> None:
    data, listing = work.data, work.part(_Listing)
    names = [name for name in data.table.frame if name != data.target]
    st.caption(explain("column_rows"))  # shows at once, while the browser still fetches its code for the rest
    shown = slice(None)
    if len(names) > _FEW_ROWS:
        names = [name for name in names if listing.search.strip().casefold() in name.casefold()]
        shown = _controls(listing, len(names), work.source.serial)
    if not names:
        say("No column has that in its name.", "quiet")
        return
    order = _ORDERS.get(listing.order)
    names = names if order else names[shown]
    profiles = awaited(
        lambda results: results.job("profiles", names, lambda: profiling(data, names), "Looking at the columns").result
    )
    if profiles:
        _table(work, sorted(profiles, key=order)[shown] if order else profiles)


def _controls(listing: _Listing, columns: int, serial: int) -> slice:
    """The controls that search, sort and turn pages, and the positions on the open page."""

    def control(widget: Callable[..., Any], label: str, name: str, value: Any, **more: Any) -> None:
        change = session.changing(lambda work, new: work.with_part(_Listing, **{"page": 0, name: new}))
        key = f"column {name} {serial}"
        session.bound(widget, label, key, value, change, label_visibility="collapsed", width=220, **more)

    def title(page: int) -> str:
        return (
            f"{count(page * _ROWS_A_PAGE + 1)} to {count(min((page + 1) * _ROWS_A_PAGE, columns))} of {count(columns)}"
        )

    pages = range(ceil(columns / _ROWS_A_PAGE))
    page = listing.page if listing.page in pages else 0
    with st.container(horizontal=True):
        control(st.text_input, "Find a column", "search", listing.search, placeholder="Find a column")
        control(st.selectbox, "Order", "order", listing.order, options=[_IN_FILE_ORDER, *_ORDERS])
        if len(pages) > 1:
            control(st.selectbox, "Columns shown", "page", page, options=pages, format_func=title)
    return slice(page * _ROWS_A_PAGE, (page + 1) * _ROWS_A_PAGE)


def _table(work: Work, profiles: Sequence[ColumnProfile]) -> None:
    """An edit that is refused is explained in its row: the top of the page may be out of sight."""
    visit, key = session.visit(), _key(work)
    refusals = {visit.refusal.column: visit.refusal.message} if visit.refusal and visit.refusal.column else {}
    table = st.components.v2.component("column_table", js=_SCRIPT, isolate_styles=False)
    # The number differs on each run, so that a refused tick is drawn again even if nothing else has changed.
    drawn = {"markup": column_table(work.data, profiles, refusals), "number": session.status()["number"]}
    table(key=key, data=drawn, on_edits_change=_take_edits)


def _key(work: Work) -> str:
    return f"columns {work.source.serial}"


def _take_edits() -> None:
    visit = session.visit()
    session.connection().undrawn.add(key := _key(visit.work))
    for edit in (session.widget_value(key) or {}).get("edits") or ():
        name = visit.work.source.table.frame.columns[edit["column"]]
        visit.change(partial(_edited, name=name, edit=edit), column=name)


def _edited(work: Work, name: str, edit: Mapping[str, Any]) -> Work:
    def listed(names: Any, wanted: bool) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*names, name])) if wanted else tuple(each for each in names if each != name)

    data = work.data
    choices = data.choices
    if "use" in edit:
        return work.using(listed(data.features, edit["use"]))
    return work.chosen(with_kind(data.table, choices, name, edit["kind"]))
