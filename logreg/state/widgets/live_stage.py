"""Shows a scene in the app, and carries out what its controls send back."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from logreg.stage.scene import Request, Scene, pack
from logreg.state import session
from logreg.state.controls import with_controls
from logreg.state.results import Results
from logreg.state.staging import Changes, Staging
from logreg.state.turns import TURNS
from logreg.state.widgets.navigation import PAGES
from logreg.state.work import Work

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
_component: Callable[..., Any] | None = None


def register_stage() -> None:
    global _component
    _component = st.components.v2.component("stage", js=_SCRIPT, isolate_styles=False)


def live_stage(
    key: str,
    build: Callable[[Results, Request], Scene],
    apply: Callable[[Work, Changes], Work] = with_controls,
    follow: Callable[[Changes], None] | None = None,
) -> None:
    """Call this inside an `st.fragment`, so that a slider's move runs nothing else.

    `apply` gives the work after the controls' changes. `follow` acts on those that lead elsewhere.
    """
    connection, visit, staging = session.connection(), session.visit(), Staging(build, apply, session.serving)
    sent = (session.widget_value(key) or {}).get("request") or {}
    moves = sent.get("moves", ())
    if sent and sent["id"] != connection.answered.get(key):  # a request is sent again if its answer is slow
        connection.answered[key] = sent["id"]
        for move in moves:
            staging.move(visit, move["changes"], move["gesture"])
        for move in moves:
            if move["changes"].get("page") in PAGES:
                visit.views.update(move["changes"].get("views", {}))
                st.switch_page(PAGES[move["changes"]["page"]])
            if follow:
                follow(move["changes"])
    session.redraw_if_stale()
    with visit.jobs.turn():
        request = Request(resting=sent.get("resting", False), moving=bool(moves), width=sent.get("width", 0))
        scene = staging.scene(visit, request, sent.get("historyOf"))
        last = moves[-1] if moves else None
        tokens = connection.prefetches.renewed(visit, staging, scene, sent.get("prefetched"), last)
        envelope = {
            "answered": connection.answered.get(key),
            "status": session.status(),
            "prefetch": tokens,
            "restSeconds": TURNS.rest_seconds(),
        }
        data = zlib.compress(pack(scene, frozenset(sent.get("held", ())), **envelope), 1)
    assert _component, "the shell registers the stage"
    _component(key=key, data=data, on_request_change=lambda: None)
