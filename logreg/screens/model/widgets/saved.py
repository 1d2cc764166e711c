"""A saved model, which takes the place of the visitor's run on this page until it is closed."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from logreg.errors import InputError
from logreg.model.model import Model, load_model
from logreg.model.model_file import MOST_MEGABYTES
from logreg.screens.model.equation import model_summary
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import say

_SAVED, _REFUSAL, _TRIES = "saved model", "saved model refusal", "saved model tries"


@dataclass(frozen=True, eq=False)
class Saved:
    name: str
    model: Model
    kept: dict[str, Any] = field(default_factory=dict)  # as a workspace's, for as long as this model is open


def in_use() -> Saved | None:
    return session.visit().kept.get(_SAVED)


def opener() -> None:
    # A new key after each file closes the popover and empties its uploader, so the same file can be opened again.
    tries = session.visit().kept.get(_TRIES, 0)
    key = f"model file {tries}"
    with st.popover("Open a saved model", key=f"model opener {tries}"):
        more: dict[str, Any] = {"on_change": _open, "args": (key,), "max_upload_size": MOST_MEGABYTES}
        st.file_uploader("Model file", ["json"], key=key, help=explain("saved_model"), **more)


def show_refusal() -> None:
    if refusal := session.visit().kept.pop(_REFUSAL, None):
        say(refusal, "error")


def banner(saved: Saved) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"In use: the saved model {saved.name}. It gives {model_summary(saved.model)}. "
            "The sidebar and the other pages still belong to your own run.",
            "note",
        )
        st.button("Back to my run", on_click=session.visit().kept.pop, args=(_SAVED, None))


def _open(key: str) -> None:
    kept, upload = session.visit().kept, session.widget_value(key)
    if upload is None:
        return
    kept[_TRIES] = kept.get(_TRIES, 0) + 1
    try:
        kept[_SAVED] = Saved(upload.name, load_model(upload.getvalue()))
    except InputError as error:
        kept[_REFUSAL] = f"Could not open {upload.name}. {error} The model in use has not changed."
