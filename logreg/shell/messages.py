"""What the shell says above every page."""

from functools import partial

import streamlit as st

from logreg.phrases import listed
from logreg.settings import setting_name
from logreg.state import session
from logreg.state.keeping import FILE_LOST
from logreg.state.visit import TargetChoice, Visit
from logreg.state.widgets.display import say
from logreg.state.widgets.files import read_file

_LINKED = "This link carries only settings, so this is an example."


def messages(visit: Visit, page: str) -> None:
    work, notes = visit.work, list(visit.notes)
    if visit.refusal and not (visit.refusal.column and page == "Data"):
        with st.container(horizontal=True, vertical_alignment="center", key="banner_refusal"):
            say(visit.refusal.message, "error")
            st.button("Dismiss", key="dismiss refusal", on_click=_dismiss_refusal, type="tertiary")
        if visit.refusal.choice:
            _target_chooser(visit.refusal.choice)
    if saved := visit.waiting:
        with st.container(horizontal=True, vertical_alignment="center", key="banner_file"):
            say(
                f"{saved.name} was saved without its table. Upload {saved.lacks}, and the work will open on it.", "note"
            )
            st.button("Cancel", on_click=_stop_waiting, type="tertiary")
    elif work.awaits_file:
        opening = f"{FILE_LOST} This is an example. Upload it again" if visit.file_lost else f"{_LINKED} Upload a file"
        with st.container(horizontal=True, vertical_alignment="center", key="banner_file"):
            say(f"{opening}, and the settings will apply to it.", "note")
            st.button("Dismiss", on_click=session.changing(lambda work: work.but(awaits_file=False)), type="tertiary")
    if work.lent and page != "Learn":  # Learn says so itself, beside its controls
        names = listed([setting_name(name) for name, own in work.lent if own != ()])
        with st.container(horizontal=True, vertical_alignment="center", key="banner_lesson"):
            say(notes.pop() if notes else f"A lesson has changed {names}.", "note")
            st.button("Put my settings back", on_click=session.changing(lambda work: work.put_back()))
            st.button("Keep these", on_click=session.changing(lambda work: work.but(lent=())))
    for note in notes:
        say(note, "note")


def _dismiss_refusal() -> None:
    session.visit().refusal = None


def _stop_waiting() -> None:
    session.visit().waiting = session.visit().refusal = None


def _target_chooser(choice: TargetChoice) -> None:
    session.bound(
        partial(st.selectbox, index=None),
        "Open it anyway, and predict",
        f"refused target {choice.reading.serial}",
        None,
        partial(read_file, choice.reading),
        options=choice.targets,
        placeholder="Choose a column",
        width=320,
    )
