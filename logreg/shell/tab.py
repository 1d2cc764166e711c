"""The browser tab's side of a visit: its secret, its address, and the header's buttons. tab.js does the work."""

from pathlib import Path

import streamlit as st

from logreg.stage.assets import joined, served_folder
from logreg.state import session
from logreg.state.controls import with_controls
from logreg.state.widgets.navigation import PAGES

_KEY = "tab"
_SCRIPT = joined(Path(__file__).with_suffix(".js"), Path(__file__).with_name("drop.js"))
_LABELS = {"undo": "Undo", "redo": "Redo", "details": "Details", "present": "Present", "save": "Save"}


def listen_to_tab() -> bool:
    """Act on what the tab has sent. False until it has said hello: before that, nobody knows whose work to draw."""
    sent = session.widget_value(_KEY) or {}
    if not session.has_begun():
        if not sent.get("hello"):
            return False
        session.begin(sent["hello"])
        session.connection().answered[_KEY] = (sent.get("view") or {}).get("id", "")  # from before a restart
    connection, travelled = session.connection(), sent.get("travelled")
    if travelled is not None and travelled != connection.travelled:
        entries = travelled - connection.travelled
        if changed := connection.visit.travel(entries):  # which may be on another page
            st.toast(f"{'Undone' if entries < 0 else 'Redone'}: {changed}", duration=2)
        connection.travelled = travelled
    if (view := sent.get("view")) and view["id"] != connection.answered.get(_KEY):
        connection.answered[_KEY] = view["id"]
        connection.visit.change(lambda work: with_controls(work, view["changes"]))
        if view["changes"].get("presenting") and connection.page != "Playground":
            st.switch_page(PAGES["Playground"])
    return True


def answer_tab() -> None:
    tab = st.components.v2.component(_KEY, js=_SCRIPT, isolate_styles=False)
    data = {
        "labels": _LABELS,
        "stageFolder": served_folder(),
        "status": session.status() if session.has_begun() else None,
    }
    tab(key=_KEY, data=data, on_hello_change=lambda: None, on_travelled_change=_on_click, on_view_change=_on_click)


def _on_click() -> None:
    """Streamlit may have merged this into a fragment's request, which then has to run the whole page."""
    if session.has_begun():
        session.connection().undrawn.add(_KEY)
