"""The Learn page: a row of tabs, and under it a lesson or a view of the visitor's own run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from logreg.screens.learn.attempt import attempt_at, with_attempt
from logreg.screens.learn.by_hand import by_hand_scene, first_steps
from logreg.screens.learn.lessons import LESSONS
from logreg.screens.learn.my_data import trying
from logreg.screens.learn.screen import borrowing_note, lesson_scene
from logreg.screens.learn.textbook import replaying, textbook_scene
from logreg.stage.scene import Request, Scene
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.navigation import PAGES, choose_view
from logreg.state.work import Work, settings_in

_VIEW, _TRY = "lesson", "try on my data"
_TABS = {key: f"{number} {lesson.tab}" for number, (key, lesson) in enumerate(LESSONS.items(), 1)} | {
    "step": "One step",
    "nan": "NaN at home?",
}
_WELCOME = "Eight short lessons, from scratch: guess, try it, read why. The last two tabs look inside your own run."
# A lesson has its own table, which the sidebar would seem to control. A phone keeps it, because the menu is in it.
_NO_SIDEBAR = """<style>@media (min-width: 769px) {
[data-testid=stSidebar], [data-testid=stExpandSidebarButton] { display: none }
}</style>"""


def learn_page() -> None:
    session.visit().results().forget(_TRY)  # one that was left unfinished must not go off later
    with (top := st.container(horizontal=True, vertical_alignment="center")):
        shown = choose_view(_VIEW, _TABS)
    if shown in LESSONS:
        top.markdown(f":small[{_WELCOME}]", width=310)  # unlike st.html, this shows while the rest still loads
        st.html(_NO_SIDEBAR)
        _lesson(shown)
    else:
        _own_run(shown)


@st.fragment
def _lesson(key: str) -> None:
    visit = session.visit()

    def follow(changes: Mapping[str, Any]) -> None:
        if changes.get("next"):
            visit.views[_VIEW] = list(_TABS)[list(_TABS).index(key) + 1]
            st.rerun()
        if changes.get("my_data"):
            _try_on_my_data(visit.results(), key)

    def scene(results: Results, request: Request) -> Scene:
        job = results.latest(_TRY)
        waiting = _try_on_my_data(results, key) if job and job.key == (key, results.work) else None
        attempt = attempt_at(results.work, key)
        exhibit, picture = attempt.exhibit(visit.jobs, visit.cache, request.whole)
        attempt = attempt.after(exhibit)
        visit.amend(lambda work: with_attempt(work, attempt))
        return lesson_scene(attempt, exhibit, picture, waiting)

    live_stage(
        f"lesson-{key}", scene, lambda work, changes: with_attempt(work, attempt_at(work, key).applied(changes)), follow
    )


def _try_on_my_data(results: Results, key: str) -> float:
    """Go on with the try, and to the lesson's page once it is ready. Until then, the share that is done."""
    job = results.job(_TRY, (key, results.work), lambda: trying(LESSONS[key], results), "Training")
    if job.result:
        (tried, said), visit = job.result, session.visit()
        results.forget(_TRY)
        visit.change(lambda _: tried)
        session.go_to(PAGES[LESSONS[key].page], said)
    return job.share


@st.fragment
def _own_run(view: str) -> None:
    live_stage(f"own-{view}", _by_hand if view == "step" else _textbook, _borrow)


def _borrow(work: Work, changes: Mapping[str, Any]) -> Work:
    return work.put_back() if changes.get("put_back") else work.borrowed(**settings_in(changes))


def _by_hand(results: Results, _: Request) -> Scene:
    run, work = results.run(), results.work
    steps = results.job("first steps", (run.settings, run.overflowed), lambda: first_steps(run), "Stepping").result
    return by_hand_scene(run, steps, str(work.source.serial), borrowing_note(work))


def _textbook(results: Results, _: Request) -> Scene:
    run = results.run()
    job = results.job("textbook", run, lambda: replaying(run), "Checking") if run.finished else None
    scene = textbook_scene(run, job.result if job else None, job.share if job else 0, borrowing_note(results.work))
    return replace(scene, subject=str(results.work.source.serial))
