"""The only module that touches `st.session_state`: one Visit per browser tab, and the values of widgets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from logreg.settings import Settings
from logreg.state.address import Query, from_query, settings_for_own_file, to_query
from logreg.state.stored_file import StoredFile
from logreg.state.workspace import Workspace


@dataclass
class Visit:
    workspace: Workspace
    arrived_with: Query
    waiting_settings: Settings | None  # from a link, for the first file that the visitor brings
    notes: list[str] = field(default_factory=list)  # each is shown once
    refusal: str | None = None  # why the last file could not be opened
    own: Workspace | None = None  # the visitor's own file, kept while they look at an example
    uploads: int = 0
    unread: tuple[str, StoredFile] | None = None  # a file that has just arrived, with its name
    has_dragged: bool = False
    views: dict[str, str] = field(default_factory=dict)  # which part of a page is open; they go into the address
    views_on_page: set[str] = field(default_factory=set)
    kept: dict[str, Any] = field(default_factory=dict)  # what pages keep whatever the table
    answered: dict[str, str] = field(default_factory=dict)  # each stage's latest request
    shown_in_widgets: dict[str, Any] = field(default_factory=dict)
    undrawn: set[str] = field(default_factory=set)  # widgets that have changed since they were last drawn

    def open(self, workspace: Workspace) -> None:
        self.workspace, self.refusal = workspace, None
        self.notes.clear()
        self.shown_in_widgets.clear()
        if workspace.source.example is None:
            self.own, self.waiting_settings = workspace, None


def has_begun() -> bool:
    return "visit" in st.session_state


def visit() -> Visit:
    if not has_begun():
        query = {name: st.query_params.get_all(name) for name in st.query_params}
        opened, refused = from_query(query)
        st.session_state["visit"] = begun = Visit(opened, query, settings_for_own_file(query, opened))
        if begun.waiting_settings:
            begun.notes.append("This link carries only settings. They will apply to the first file that you upload.")
        for name in refused:
            _note_refused(begun, name)
    return st.session_state["visit"]


def workspace() -> Workspace:
    return visit().workspace


def page_view(name: str, options: Sequence[str]) -> str:
    """Which of a page's parts is open: as last set in `visit().views`, else as the link said, else the first."""
    current = visit()
    if name not in current.views:
        linked = current.arrived_with.get(name, options[:1])[-1]
        current.views[name] = linked if linked in options else options[0]
        if linked not in options:
            _note_refused(current, name)
    current.views_on_page.add(name)
    return current.views[name] if current.views[name] in options else options[0]


def update_address() -> None:
    current = visit()
    query = to_query(current.workspace) | {name: [current.views[name]] for name in sorted(current.views_on_page)}
    if query != {name: st.query_params.get_all(name) for name in st.query_params}:
        st.query_params.from_dict(query)


def bound(
    widget: Callable[..., Any], label: str, key: str, value: Any, change: Callable[[Any], Any], **more: Any
) -> Any:
    """A widget that shows `value` and reports to `change`, so that the value lives with us and not in Streamlit."""
    shown = visit().shown_in_widgets

    def report() -> None:
        # A request sent just as a widget is replaced still carries its value, which Streamlit takes for a change.
        if key in shown and st.session_state[key] != shown[key]:
            shown[key] = st.session_state[key]
            visit().undrawn.add(key)
            change(shown[key])

    # Writing the same value again would undo an edit that is still on its way from the browser.
    if key not in st.session_state or key not in shown or shown[key] != value:
        st.session_state[key] = shown[key] = value
    visit().undrawn.discard(key)
    return widget(label, key=key, on_change=report, **(_starting_at(widget, value, more) | more))


def _starting_at(widget: Callable[..., Any], value: Any, more: dict[str, Any]) -> dict[str, Any]:
    """A widget that the browser loads late misses the written value, and would send its own default as a change."""
    if isinstance(widget, partial):  # it has been given its own start, such as None for a box that may be empty
        return {}
    if widget.__name__ in ("selectbox", "radio"):
        options = list(more["options"])
        return {"index": options.index(value)} if value in options else {}
    return {"default" if widget.__name__ in ("multiselect", "segmented_control") else "value": value}


def widget_value(key: str) -> Any:
    return st.session_state.get(key)


def _note_refused(current: Visit, name: str) -> None:
    current.notes.append(f"The link's value for “{name}” could not be used, so the default is shown.")
