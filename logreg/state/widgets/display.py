"""Shows text that may hold users' words. Streamlit's own alerts, labels and tables would read them as Markdown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import streamlit as st

from logreg.errors import InputError
from logreg.model.run import Run
from logreg.phrases import count
from logreg.stage.markup import rendered
from logreg.state.workspace import Workspace

Tone = Literal["plain", "lead", "quiet", "credit", "note", "warning", "error"]


def say(text: str, tone: Tone = "plain") -> None:
    st.html(rendered("state/widgets/display.html", text=text, tone=tone))


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        say(str(error), "error")


def finished_run(workspace: Workspace) -> Run:
    """Train to the end, with a progress bar. Drawing the bar lets Streamlit stop us for a newer request."""
    run, slot = workspace.advance(), st.empty()
    while not run.finished:
        done, wanted = run.steps[-1], run.settings.iterations
        slot.progress(done / wanted, f"Training: step {count(done)} of {count(wanted)}")
        run = workspace.advance()
    slot.empty()
    return run
