"""The Playground: one stage on the visitor's own run."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logreg.diagnosis.candidates import Changes
from logreg.diagnosis.faults import breaking
from logreg.diagnosis.verdict import Verdict
from logreg.screens.playground.scene import applied, broken, playground_scene
from logreg.screens.playground.screen import FAULTS
from logreg.stage.scene import Request, Scene
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.live_stage import live_stage

_BREAKING = "Breaking it"


@st.fragment
def playground_page() -> None:
    live_stage("playground", _scene, applied, _follow)


def _follow(changes: Mapping[str, Any]) -> None:
    """Any other change calls a search off."""
    visit = session.visit()
    visit.pending.cancel()
    if (wanted := changes.get("break")) in FAULTS:
        work = visit.work
        visit.pending.begin(
            _BREAKING, work, partial(breaking, work.data, work.settings, wanted), partial(_break, wanted)
        )


def _scene(results: Results, request: Request) -> Scene:
    searching = session.visit().pending.advance(_BREAKING, results) is not None
    return playground_scene(replace(results, work=session.work()), request, searching)


def _break(wanted: Verdict, found: Changes | None) -> None:
    visit = session.visit()
    trace = visit.results().traces.get(visit.work.recipe)
    already = bool(trace and trace.verdict in FAULTS)
    visit.change(lambda work: broken(work, found, FAULTS[wanted], already))
    session.redraw_if_stale()
