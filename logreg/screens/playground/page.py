"""The Playground's part of the app: one stage on the visitor's own run."""

import streamlit as st

from logreg.screens.playground.screen import playground_screen
from logreg.stage.picture import first_frame_of, run_scene
from logreg.stage.scene import Scene
from logreg.state import session
from logreg.state.widgets.live_stage import Request, live_stage


@st.fragment
def playground() -> None:
    live_stage("playground", _scene)


def _scene(request: Request) -> Scene:
    visit = session.visit()
    workspace = visit.workspace
    run = workspace.advance()
    if request.resting:
        workspace.search_cures()
    first_frame = first_frame_of(run, request.whole)
    view = workspace.view
    root = playground_screen(run, first_frame, view, workspace.cures, workspace.ghost, hint=not visit.has_dragged)
    subject = str(workspace.source.serial)
    return run_scene(
        run, root, first_frame, workspace.settings.threshold, subject, workspace.seeking_cures, view.presenting
    )
