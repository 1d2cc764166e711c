"""The Decide page's frame: the tabs, the stage, and what goes beneath it."""

from functools import partial

import streamlit as st

from logreg.model.run import Run
from logreg.screens.decide.screen import decide_screen
from logreg.screens.decide.widgets import tables
from logreg.screens.decide.widgets.assumptions import ask_assumptions
from logreg.stage.panels.verdict import leak_warnings
from logreg.stage.picture import run_scene
from logreg.stage.scene import Scene
from logreg.state import session
from logreg.state.plan import apply_changes, decision_of, plan_of
from logreg.state.widgets.display import finished_run, refusals_shown, say
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.parts import ReportOffer, choose_view, model_to_rely_on
from logreg.state.workspace import Workspace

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


def decide_page(offer_report: ReportOffer) -> None:
    workspace = session.workspace()
    run = finished_run(workspace)
    model_to_rely_on(workspace, run)
    for warning in leak_warnings(run.data):
        say(warning, "warning")
    _decision(workspace, run, offer_report)


@st.fragment
def _decision(workspace: Workspace, run: Run, offer_report: ReportOffer) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        view = choose_view("decide", _VIEWS)
        with st.popover("Report"):
            offer_report(workspace, run)

    def scene(_: object) -> Scene:
        root = decide_screen(decision_of(workspace, run), view, plan_of(workspace).to_catch)
        return run_scene(run, root, 0, workspace.settings.threshold, str(workspace.source.serial))

    with refusals_shown():
        live_stage("decide", scene, partial(apply_changes, workspace, run))
        if view == "value":
            ask_assumptions(workspace)
        elif view in _TABLES:
            _TABLES[view](workspace, run)
    session.update_address()
