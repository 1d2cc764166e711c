"""Small parts that several pages share."""

from collections.abc import Callable, Mapping

import streamlit as st

from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.verdict import diagnose
from logreg.model.model import Model
from logreg.model.run import Run
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.workspace import Workspace

ReportOffer = Callable[[Workspace, Run], None]  # the shell's, because the report is made of several screens


def choose_view(name: str, labels: Mapping[str, str]) -> str:
    """A row of tabs, of which the page computes only the open one. Its key goes into the address as `name`."""
    shown = session.page_view(name, list(labels))
    session.bound(
        st.segmented_control,
        "Show",
        f"view {name}",
        shown,
        lambda chosen: session.visit().views.update({name: chosen}),
        options=labels,
        format_func=labels.get,
        required=True,
        wrap=True,
        label_visibility="collapsed",
    )
    return shown


def model_to_rely_on(workspace: Workspace, run: Run) -> Model:
    """The run's model or the exact one. A run that has not converged is flagged, with one click to switch."""
    diagnosis = diagnose(run)
    if workspace.use_exact or diagnosis.verdict != "converged":
        title, sentence = verdict_text(diagnosis)
        with st.container(horizontal=True, vertical_alignment="center"):
            if workspace.use_exact:
                say("These figures come from the exact solution, not from your training run.", "note")
                st.button("Use my run again", on_click=setattr, args=(workspace, "use_exact", False))
            elif diagnosis.convergence.zone == "good" or run.best.perfect:  # solving exactly would not help
                say(f"{title}. {sentence}", "warning")
            else:
                say(f"Training has not converged ({title.lower()}), so these figures may mislead.", "warning")
                st.button("Use the exact solution", on_click=setattr, args=(workspace, "use_exact", True))
    return workspace.model_of(run)
