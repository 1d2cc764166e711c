"""Which model Decide and Model rest on, and whether it can be relied on."""

import streamlit as st

from logreg.data.notices import Severity
from logreg.diagnosis.sentences import verdict_text
from logreg.stage.panels.notices import notices_of
from logreg.stage.panels.verdict import MAY_MISLEAD
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.display import say
from logreg.state.widgets.notices import notice_list
from logreg.state.widgets.waiting import awaited


def reliance_note() -> None:
    """A run that has not converged is flagged, with one click to switch. The page need not wait for the verdict."""
    notice_list(notices_of(session.work().data, Severity.DOUBT), "Doubts")
    switch = session.changing(lambda work, exact: work.but(use_exact=exact))
    if session.work().use_exact:
        with st.container(horizontal=True, vertical_alignment="center"):
            say("These figures come from the exact solution, not from your training run.", "note")
            st.button("Use my run again", on_click=switch, args=(False,))
    elif (diagnosis := awaited(Results.diagnosis, "Checking whether training converged")) and not diagnosis.reliable:
        title, sentence = verdict_text(diagnosis, session.work().settings.threshold)
        with st.container(horizontal=True, vertical_alignment="center"):
            if "verdict" in session.work().view.hidden:
                say(MAY_MISLEAD, "warning")
            elif not diagnosis.exact_would_help:
                say(f"{title}. {sentence}", "warning")
            else:
                say(f"Training has not converged ({title.lower()}), so these figures may mislead.", "warning")
                st.button("Use the exact solution", on_click=switch, args=(True,))
