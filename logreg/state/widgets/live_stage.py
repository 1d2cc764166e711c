"""Shows a scene in the app, and carries out what its controls send back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from logreg.stage.assets import PLOTLY_FOLDER, script, stylesheet
from logreg.stage.scene import Scene, pack
from logreg.state import session
from logreg.state.jobs import turn
from logreg.state.widgets.navigation import PAGES

_NAME = "stage"


@dataclass(frozen=True)
class Request:
    """What the browser asked for. A run of the whole page counts as a request for a whole scene."""

    whole: bool = True  # False while a slider is dragged: the last step will do
    resting: bool = False  # the sliders have been still for a moment, so slower work may go on


_component: Callable[..., Any] | None = None
_declaring = Lock()


def register_stage() -> None:
    """Serve plotly.js from the plotly package, and declare the component."""
    global _component
    with _declaring:  # it calls inspect.getmodule, which fails if several visitors make its first call at once
        declare_component("plotly", path=PLOTLY_FOLDER)
    code = script(Path(__file__).with_name("live_stage.js"))
    _component = st.components.v2.component(_NAME, js=code, css=stylesheet(), isolate_styles=False)


def live_stage(
    key: str, build: Callable[[Request], Scene], apply: Callable[[Mapping[str, Any]], None] | None = None
) -> None:
    """Call this inside an `st.fragment`, so that a slider's move runs nothing else.

    `apply` receives the controls' changes; by default they go to the visitor's workspace.
    """
    visit = session.visit()
    workspace = visit.workspace
    sent = (session.widget_value(key) or {}).get("request") or {}
    if sent and sent["id"] != visit.answered.get(key):  # a request is sent again if its answer is slow
        visit.answered[key] = sent["id"]
        frame = workspace.data, workspace.view.presenting, workspace.problem
        (apply or workspace.apply)(sent["changes"])
        visit.has_dragged |= bool(sent["changes"])
        if sent["changes"].get("page") in PAGES:
            st.switch_page(PAGES[sent["changes"]["page"]])
        # The sidebar shows these too. And Streamlit may merge another widget's change into this request.
        if frame != (workspace.data, workspace.view.presenting, workspace.problem) or visit.undrawn:
            st.rerun()

    with turn():
        scene = build(Request(sent.get("whole", True), sent.get("resting", False)))
        data = pack(scene, frozenset(sent.get("held", ())), visit.answered.get(key))
    assert _component, "the shell registers the stage"
    _component(key=key, data=data, on_request_change=lambda: None)
    if sent.get("whole") and scene.more != "now":
        session.update_address()
