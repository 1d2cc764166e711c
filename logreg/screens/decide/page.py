"""The Decide page's frame: the tabs, the stage, and what goes beneath it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from logreg.errors import InputError
from logreg.metrics.costs import MONEY_RULES
from logreg.screens.decide.screen import Compared, decide_screen
from logreg.screens.decide.widgets import tables
from logreg.screens.decide.widgets.assumptions import ask_assumptions
from logreg.stage.blocks import awaiting
from logreg.stage.picture import run_scene
from logreg.stage.scene import Scene
from logreg.state import session
from logreg.state.offers import applied_with_offers
from logreg.state.results import Results
from logreg.state.widgets.display import refusals_shown
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.navigation import choose_view
from logreg.state.widgets.reliance import reliance_note
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Work

_VIEWS = {"list": "List", "value": "Value", "quality": "Quality", "mistakes": "Mistakes"}
_FORMER_VIEWS = {"counts": "quality", "curves": "quality", "calibration": "quality", "groups": "mistakes"}
_BENEATH = {"list": tables.whom_to_act_on, "value": ask_assumptions, "mistakes": tables.mistakes}


def decide_page() -> None:
    session.page_view("decide", list(_VIEWS), _FORMER_VIEWS)  # the address names the view even while the page waits
    if not awaited(Results.decision):
        return
    with st.container(key="reliance"):
        reliance_note()
    _decision()


@st.fragment
def _decision() -> None:
    view = choose_view("decide", _VIEWS)
    with refusals_shown():
        live_stage("decide", lambda results, _: _scene(results, view), _apply)
        if view in _BENEATH:
            _BENEATH[view](session.work())


def _scene(results: Results, view: str) -> Scene:
    work, decision = results.work, results.decision()
    root = decide_screen(decision, view, work, results.finished_ranking()) if decision else awaiting("Counting…")
    threshold = (decision.fitted if decision else work).settings.threshold
    return run_scene(results.run(), root, 0, threshold, str(work.source.serial))


def _apply(work: Work, changes: Mapping[str, Any]) -> Work:
    """Giving a share to catch or a team's size also aims for it."""
    aim = "team" if "capacity" in changes else "catch" if "to_catch" in changes else changes.get("aim")
    work = applied_with_offers(work, changes)
    work = work.planned(**{name: changes[name] for name in ("to_catch", "among") if name in changes})
    if "group_column" in changes:
        work = work.with_part(Compared, column=changes["group_column"])
    if "capacity" in changes:
        work = work.planned(capacity=_team_size(changes["capacity"]))
    if aim and (decision := session.visit().results().decision()):
        aims = replace(decision, capacity=work.plan.capacity).aimed(work.plan.to_catch)
        work = work.tuned(threshold=aims.get(aim, decision.fitted.settings.threshold))
    if aim or "threshold" in changes:
        work = work.planned(filled_at=work.settings.threshold if aim == "team" else None)
    return work


def _team_size(typed: str) -> int | None:
    try:
        return MONEY_RULES["capacity"].check(float(typed)) if typed.strip() else None
    except ValueError:
        raise InputError("Type how many cases the team can handle, such as 300, or leave the box empty.") from None
