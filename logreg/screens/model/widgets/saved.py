"""Opening a saved model, and closing it."""

import streamlit as st

from logreg.errors import InputError
from logreg.model.model import Model, load_model
from logreg.model.model_file import MOST_MEGABYTES
from logreg.screens.model.equation import model_summary
from logreg.screens.model.state import EditedCase, Saved
from logreg.state import session
from logreg.state.source import StoredFile
from logreg.state.widgets.display import say
from logreg.state.widgets.files import uploader
from logreg.state.work import Work


def opener() -> None:
    # A new key after each file closes the popover.
    with st.popover("Open a saved model", key=f"model opener {session.connection().uploads}"):
        uploader("Model file", "saved_model", session.changing(_opened), MOST_MEGABYTES)


def banner(model: Model, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"In use: the saved model {name}. It gives {model_summary(model)}. "
            "The sidebar and the other pages still belong to your own run.",
            "note",
        )
        st.button("Back to my run", on_click=session.changing(lambda work: work.with_part(Saved, **vars(Saved()))))
    if model.converged is False:
        say("This model had not converged when it was saved, so its predictions may be poor.", "warning")


def _opened(work: Work, file: StoredFile) -> Work:
    try:
        return work.with_part(Saved, file=file, model=load_model(file.read()), draft=EditedCase())
    except InputError as error:
        raise InputError(f"Could not open {file.name}. {error} The model in use has not changed.") from None
