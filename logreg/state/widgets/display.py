"""Shows text that may hold users' words. Streamlit's own alerts, labels and tables would read them as Markdown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import streamlit as st

from logreg.errors import InputError
from logreg.stage.markup import rendered

Tone = Literal["plain", "lead", "quiet", "credit", "note", "warning", "error"]


def say(text: str, tone: Tone = "plain") -> None:
    st.html(rendered("state/widgets/display.html", text=text, tone=tone))


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        say(str(error), "error")
