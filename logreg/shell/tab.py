"""The browser tab's side of a visit: its secret, its address, and Undo and Redo. tab.js does the work."""

from pathlib import Path

import streamlit as st

from logreg.state import session

_KEY = "tab"
_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
_LABELS = {"undo": "Undo", "redo": "Redo"}


def listen_to_tab() -> bool:
    """Act on what the tab has sent. False until it has said hello: before that, nobody knows whose work to draw."""
    sent = session.widget_value(_KEY) or {}
    if not session.has_begun():
        if not sent.get("hello"):
            return False
        session.begin(sent["hello"])
    connection, travelled = session.connection(), sent.get("travelled")
    if travelled is not None and travelled != connection.travelled:
        connection.visit.travel(travelled - connection.travelled)
        connection.travelled = travelled
    return True


def answer_tab() -> None:
    tab = st.components.v2.component(_KEY, js=_SCRIPT, isolate_styles=False)
    data = {"labels": _LABELS, "status": session.status() if session.has_begun() else None}
    tab(key=_KEY, data=data, on_hello_change=lambda: None, on_travelled_change=lambda: None)
