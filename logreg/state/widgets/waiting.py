"""How a page without a stage waits for a job."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from logreg.errors import InputError
from logreg.state import session
from logreg.state.results import Results

Result = TypeVar("Result")

_FIRST_TURN_SECONDS = 0.25  # enough for an ordinary table, whose page then appears whole
_ASKING_SECONDS = 0.1


def awaited(ask: Callable[[Results], Result | None], aside: str | None = None) -> Result | None:
    """What `ask` gives. While that is None a bar stands in its place, and then the page is drawn again.

    With `aside`, those words stand there instead, for a result that the page can do without.
    """
    visit = session.visit()
    with visit.jobs.turn(_FIRST_TURN_SECONDS):
        result = ask(visit.results())
    if result is None:
        _progress(ask, aside)
    return result


@st.fragment(run_every=_ASKING_SECONDS)
def _progress(ask: Callable[[Results], object], aside: str | None) -> None:
    """The browser drives the work, so it stops by itself when the visitor leaves."""
    session.redraw_if_stale()
    visit = session.visit()
    try:
        with visit.jobs.turn():
            ask(visit.results())
    except InputError:  # the page meets it again, and says why
        st.rerun()
    if not (job := visit.jobs.unfinished):
        st.rerun()
    if aside:
        st.caption(f"{aside}… {job.share:.0%}")
    else:
        st.progress(job.share, f"{job.label}… {job.share:.0%}")
        if job.label == "Training":
            st.caption("This page needs the finished run. Fewer iterations, on the Playground, would end it sooner.")
