"""The Learn page: a row of tabs, and under it a lesson or a look under the hood."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from logreg.screens.learn.attempt import attempt_at, with_attempt
from logreg.screens.learn.hood import HOOD_VIEWS, borrow, hood_scene
from logreg.screens.learn.lessons import LESSONS, NUMBERS
from logreg.screens.learn.my_data import try_button, trying
from logreg.screens.learn.screen import lesson_scene, lesson_story
from logreg.stage.scene import Request, Scene
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.navigation import PAGES, choose_view
from logreg.state.work import Work

_VIEW, _TRY = "lesson", "Training"
_TABS = {key: f"{NUMBERS.get(key, '')} {lesson.tab}".strip() for key, lesson in LESSONS.items()}
_ORDER = (*LESSONS, *HOOD_VIEWS)


def learn_page() -> None:
    session.visit().pending.cancel()  # a try that was left unfinished must not go off later
    st.html(Path(__file__).with_name("page.css"))
    # The last tab stands for whichever of its views is open, so that each keeps an address of its own.
    asked = session.page_view(_VIEW, _ORDER)
    with st.container(key="lesson_tabs"):
        shown = choose_view(_VIEW, _TABS | {asked if asked in HOOD_VIEWS else _ORDER[len(LESSONS)]: "Under the hood"})
    if shown in LESSONS:
        _lesson(shown)
    else:
        _under_the_hood(shown)


def _open(view: str) -> None:
    session.visit().views[_VIEW] = view
    st.rerun()


@st.fragment
def _lesson(key: str) -> None:
    def follow(changes: Mapping[str, Any]) -> None:
        visit = session.visit()
        if changes.get("next"):
            _open(_ORDER[_ORDER.index(key) + 1])
        if changes.get("my_data") and not visit.work.source.is_blank:
            start = partial(trying, LESSONS[key], visit.results())
            visit.pending.begin(_TRY, visit.work, start, partial(_show_try, key))

    def scene(results: Results, request: Request) -> Scene:
        visit = session.visit()
        waiting = visit.pending.advance(_TRY, results)
        attempt = attempt_at(results.work, key)
        exhibit, picture = attempt.exhibit(visit.jobs, visit.cache, request.whole, results.work.view.details)
        attempt = attempt.after(exhibit)
        visit.amend(lambda work: with_attempt(work, attempt))
        return lesson_scene(attempt, exhibit, picture, lesson_story(attempt, try_button(results.work, waiting)))

    live_stage(
        f"lesson-{key}", scene, lambda work, changes: with_attempt(work, attempt_at(work, key).applied(changes)), follow
    )


def _show_try(key: str, outcome: tuple[Work, str]) -> None:
    tried, said = outcome
    session.visit().change(lambda _: tried)
    session.go_to(PAGES[LESSONS[key].page], said)


@st.fragment
def _under_the_hood(view: str) -> None:
    def follow(changes: Mapping[str, Any]) -> None:
        if changes.get("hood") in HOOD_VIEWS:
            _open(changes["hood"])

    live_stage("hood", lambda results, _: hood_scene(results, view), borrow, follow)
