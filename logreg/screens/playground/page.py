"""The Playground: one stage on the visitor's own run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from logreg.diagnosis.faults import breaking
from logreg.diagnosis.verdict import Verdict
from logreg.screens.playground.scene import applied, broken, playground_scene
from logreg.screens.playground.screen import FAULTS
from logreg.stage.scene import Request, Scene
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.live_stage import live_stage

_BREAKING = "breaking"


@st.fragment
def playground_page() -> None:
    live_stage("playground", _scene, applied, _follow)


def _follow(changes: Mapping[str, Any]) -> None:
    """Any other change calls a search off."""
    results = session.visit().results()
    results.forget(_BREAKING)
    if changes.get("break") in FAULTS:
        _break(results, changes["break"])


def _scene(results: Results, request: Request) -> Scene:
    job = results.latest(_BREAKING)
    searching = bool(job and job.key[0] == results.work and _break(results, job.key[1]))  # type: ignore[index]
    return playground_scene(replace(results, work=session.work()), request, searching)


def _break(results: Results, wanted: Verdict) -> bool:
    """Go on looking for settings that fail in this way, and set them once found. True until then."""
    work, visit = results.work, session.visit()
    job = results.job(_BREAKING, (work, wanted), lambda: breaking(work.data, work.settings, wanted), "Breaking it")
    if job.finished:
        results.forget(_BREAKING)
        trace = results.traces.get(work.recipe)
        already = bool(trace and trace.verdict in FAULTS)
        visit.change(lambda work: broken(work, job.result, FAULTS[wanted], already))
        session.redraw_if_stale()
    return not job.finished
