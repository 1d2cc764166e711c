"""The Tune page: one stage, showing the part that is open."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from logreg.screens.tune.screen import FORMER_PARTS, PARTS, hill_on_show, tune_scene
from logreg.screens.tune.state import applied
from logreg.state import session
from logreg.state.widgets.display import refusals_shown
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.navigation import choose_view
from logreg.state.work import Work

_PURPOSE = "Find settings that work on this data, and see why they do. Whatever you set here holds on every other page."


def tune_page() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        part = choose_view("tune", PARTS, FORMER_PARTS)
        st.caption(_PURPOSE, width=340)
    _stage(part)


@st.fragment
def _stage(part: str) -> None:
    with refusals_shown():
        live_stage("tune", lambda results, request: tune_scene(results, request, part), _apply)


def _apply(work: Work, changes: Mapping[str, Any]) -> Work:
    return applied(work, changes, hill_on_show(session.visit().results()))
