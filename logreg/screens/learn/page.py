"""The Learn page: a row of tabs, and under it a lesson or a view of the visitor's own run."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from logreg.screens.learn.attempt import Attempt
from logreg.screens.learn.by_hand import by_hand_scene
from logreg.screens.learn.lessons import LESSONS
from logreg.screens.learn.textbook import replaying, textbook_scene
from logreg.stage.scene import Scene
from logreg.state import session
from logreg.state.jobs import Job, work_a_slice
from logreg.state.widgets.display import finished_run
from logreg.state.widgets.live_stage import Request, live_stage
from logreg.state.widgets.navigation import PAGES
from logreg.state.widgets.parts import choose_view

_VIEW = "lesson"
_TABS = {key: f"{number} {lesson.tab}" for number, (key, lesson) in enumerate(LESSONS.items(), 1)} | {
    "step": "One step",
    "nan": "NaN at home?",
}
_WELCOME = "Eight short lessons, from scratch: guess, try it, read why. The last two tabs look inside your own run."
# A lesson has its own table, which the sidebar would seem to control. A phone keeps it, because the menu is in it.
_NO_SIDEBAR = """<style>@media (min-width: 769px) {
[data-testid=stSidebar], [data-testid=stExpandSidebarButton] { display: none }
}</style>"""


def learn() -> None:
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
    attempt: Attempt = visit.kept.setdefault(f"lesson {key}", Attempt(key))

    def apply(changes: Mapping[str, Any]) -> None:
        attempt.apply(changes)
        if changes.get("next"):
            visit.views[_VIEW] = list(_TABS)[list(_TABS).index(key) + 1]
            st.rerun()
        if changes.get("my_data"):
            workspace = visit.workspace
            said = LESSONS[key].on_my_data(workspace, finished_run(workspace))
            visit.notes.append(f"The lesson, on {workspace.source.name}: {said}")
            st.switch_page(PAGES[attempt.lesson.page])

    live_stage(f"lesson-{key}", lambda request: attempt.scene(request.whole), apply)


@st.fragment
def _own_run(view: str) -> None:
    live_stage(f"own-{view}", _by_hand if view == "step" else _textbook)


def _by_hand(request: Request) -> Scene:
    workspace = session.workspace()
    return by_hand_scene(workspace.advance(), str(workspace.source.serial))


def _textbook(request: Request) -> Scene:
    workspace = session.workspace()
    run = workspace.advance()
    if not run.finished:
        return textbook_scene(run, None)
    if workspace.kept.get("textbook", (None,))[0] is not run:
        workspace.kept["textbook"] = run, Job(replaying(run))
    _, job = workspace.kept["textbook"]
    return textbook_scene(run, work_a_slice(job.advance, lambda _: job.finished), job.progress.share)
