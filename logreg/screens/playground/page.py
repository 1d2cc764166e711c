"""The Playground: one stage on the visitor's own run."""

from dataclasses import replace

import streamlit as st

from logreg.screens.playground.screen import Advice, playground_screen
from logreg.stage.picture import run_scene
from logreg.stage.scene import Request, Scene
from logreg.state import session
from logreg.state.offers import applied_with_offers
from logreg.state.results import Results
from logreg.state.widgets.live_stage import live_stage


@st.fragment
def playground_page() -> None:
    live_stage(
        "playground",
        lambda results, request: scene(results, request, hint=not session.visit().has_dragged),
        applied_with_offers,
    )


def scene(results: Results, request: Request, hint: bool = False) -> Scene:
    work, picture = results.work, results.picture(request.whole)
    grey = results.trace(work.grey) if work.grey else None
    advice = Advice(hint=hint)
    if picture.diagnosis:
        cures = results.cures(picture.diagnosis, request.resting)
        advice = Advice(cures, bool(results.nonlinear()), hint, work.settings.threshold)
    root = playground_screen(picture, work.view, advice, results.safe_rate(), grey)
    drawn = run_scene(picture.run, root, picture.first_frame, work.settings.threshold, str(work.source.serial))
    return replace(drawn, presenting=work.view.presenting, step_in_address=True)
