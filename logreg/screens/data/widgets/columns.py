"""A row for each column. Only one page of rows is worked out and drawn, so that a wide table stays quick."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import ceil, isnan
from pathlib import Path
from typing import Any

import streamlit as st

from logreg.data.dataset import Choices, Dataset
from logreg.data.kinds import kind_of
from logreg.phrases import count
from logreg.screens.data.column_table import column_table
from logreg.screens.data.profile import ColumnProfile, profile_columns
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.workspace import Workspace

_ROWS_A_PAGE, _FEW_ROWS = 40, 10
_SCRIPT = Path(__file__).with_name("columns.js").read_text("utf-8")
_IN_FILE_ORDER = "As in the file"
_ORDERS: dict[str, Callable[[ColumnProfile], float]] = {
    "Best predictors first": lambda profile: 0 if isnan(profile.auc) else -profile.auc,
    "Most gaps first": lambda profile: -profile.gaps,
    "Left out first": lambda profile: profile.in_use,
}


@dataclass
class _Listing:
    search: str = ""
    order: str = _IN_FILE_ORDER
    page: int = 0
    refusals: dict[str, str] = field(default_factory=dict)  # by column: why its last change was not made


def columns_view(workspace: Workspace) -> None:
    listing: _Listing = workspace.kept.setdefault("column listing", _Listing())
    data, serial = workspace.data, workspace.source.serial
    names = [name for name in data.table.frame if name != data.target]
    st.caption(explain("column_rows"))  # shows at once, while the browser still fetches its code for the rest
    if len(names) > _FEW_ROWS:
        names = _arranged(data, names, listing, serial)
    if not names:
        say("No column has that in its name.", "quiet")
        return
    with st.spinner("Looking at the columns…", show_time=True):
        profiles = profile_columns(data, names)
    key = f"columns {serial}"
    table = st.components.v2.component("column_table", js=_SCRIPT, isolate_styles=False)
    markup = column_table(data, profiles, listing.refusals)
    table(key=key, data={"markup": markup}, on_edits_change=lambda: _edit(workspace, listing, key))
    listing.refusals = {}


def _arranged(data: Dataset, names: list[str], listing: _Listing, serial: int) -> list[str]:
    """The controls that search, sort and turn pages, and the names that they leave."""

    def control(widget: Callable[..., Any], label: str, name: str, **more: Any) -> None:
        change = lambda value: vars(listing).update({"page": 0, name: value})  # noqa: E731
        key = f"column {name} {serial}"
        session.bound(widget, label, key, getattr(listing, name), change, label_visibility="collapsed", **more)

    names = [name for name in names if listing.search.strip().casefold() in name.casefold()]
    starts = [page * _ROWS_A_PAGE for page in range(ceil(len(names) / _ROWS_A_PAGE))]
    pages = [f"{count(at + 1)} to {count(min(at + _ROWS_A_PAGE, len(names)))} of {count(len(names))}" for at in starts]
    listing.page = listing.page if listing.page < len(pages) else 0
    with st.container(horizontal=True):
        control(st.text_input, "Find a column", "search", placeholder="Find a column", width=220)
        control(st.selectbox, "Order", "order", options=[_IN_FILE_ORDER, *_ORDERS], width=220)
        if len(pages) > 1:
            change = lambda shown: setattr(listing, "page", pages.index(shown))  # noqa: E731
            more: dict[str, Any] = {"options": pages, "label_visibility": "collapsed", "width": 220}
            session.bound(st.selectbox, "Columns shown", f"column page {serial}", pages[listing.page], change, **more)
    if listing.order in _ORDERS:
        with st.spinner("Comparing the columns…", show_time=True):
            names = [profile.name for profile in sorted(profile_columns(data, names), key=_ORDERS[listing.order])]
    return names[listing.page * _ROWS_A_PAGE :][:_ROWS_A_PAGE]


def _edit(workspace: Workspace, listing: _Listing, key: str) -> None:
    """An edit that cannot be made is undone and explained in its row: the top of the page may be out of sight."""
    for edit in (session.widget_value(key) or {}).get("edits") or ():
        name = workspace.data.table.frame.columns[edit["column"]]
        choices = _edited(workspace.data, name, edit)
        if choices != workspace.data.choices:
            workspace.choose(choices)
            if workspace.problem:
                listing.refusals[name] = workspace.problem
                workspace.choices, workspace.problem = workspace.data.choices, None


def _edited(data: Dataset, name: str, edit: Mapping[str, Any]) -> Choices:
    def listed(names: Any, wanted: bool) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*names, name])) if wanted else tuple(each for each in names if each != name)

    choices = data.choices
    if "use" in edit:
        return choices.but(features=listed(data.features, edit["use"]))
    found_numeric, numeric = kind_of(data.table, name).numeric, edit["kind"] == "number"
    return choices.but(
        categorical=listed(choices.categorical, found_numeric and not numeric),
        numeric=listed(choices.numeric, numeric and not found_numeric),
    )
