"""The Decide page's frame: the tabs, the stage, and what goes beneath it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from logreg.screens.decide.screen import decide_screen
from logreg.screens.decide.widgets import tables
from logreg.screens.decide.widgets.assumptions import ask_assumptions
from logreg.stage.blocks import awaiting
from logreg.stage.picture import run_scene
from logreg.stage.scene import Scene
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.display import refusals_shown
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.navigation import choose_view
from logreg.state.widgets.reliance import reliance_note
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Work

_VIEWS = {
    "value": "Value",
    "counts": "Counts",
    "curves": "Curves",
    "calibration": "Calibration",
    "groups": "Groups",
    "mistakes": "Mistakes",
    "list": "Whom to act on",
}
_TABLES = {"groups": tables.groups, "mistakes": tables.mistakes, "list": tables.whom_to_act_on}


def decide_page(offer_report: Callable[[], None]) -> None:
    session.page_view("decide", list(_VIEWS))  # the address names the view even while the page waits
    if not awaited(Results.decision):
        return
    with st.container(key="reliance"):
        reliance_note()
    _decision(offer_report)


@st.fragment
def _decision(offer_report: Callable[[], None]) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        view = choose_view("decide", _VIEWS)
        with st.popover("Report"):
            offer_report()
    with refusals_shown():
        live_stage("decide", lambda results, _: _scene(results, view), _apply)
        if view == "value":
            ask_assumptions(session.work())
        elif view in _TABLES and (decision := awaited(Results.decision)):
            _TABLES[view](session.work(), decision)


def _scene(results: Results, view: str) -> Scene:
    work, decision = results.work, results.decision()
    root = decide_screen(decision, view, work.plan.to_catch) if decision else awaiting("Counting…")
    return run_scene(results.run(), root, 0, work.settings.threshold, str(work.source.serial))


def _apply(work: Work, changes: Mapping[str, Any]) -> Work:
    """Choosing a share to catch also aims for it."""
    work = work.applied(changes).planned(to_catch=changes.get("to_catch", work.plan.to_catch))
    aim = changes.get("aim", "catch" if "to_catch" in changes else None)
    if aim and (decision := session.visit().results().decision()):
        return work.tuned(threshold=decision.aimed(work.plan.to_catch)[aim])
    return work
