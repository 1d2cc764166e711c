"""Shows text that may hold users' words. Streamlit's own alerts, labels and tables would read them as Markdown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import pandas as pd
import streamlit as st

from logreg.errors import InputError
from logreg.stage.markup import rendered

Tone = Literal["plain", "lead", "quiet", "credit", "note", "warning", "error"]


def say(text: str, tone: Tone = "plain") -> None:
    st.html(rendered("state/widgets/display.html", text=text, tone=tone))


def as_bars(probabilities: pd.Series, label: str | None = None) -> tuple[pd.Series, Any]:
    """A table's column and its `column_config`. No case is certain, so none is rounded to 0% or 100%."""
    percents = (100 * probabilities).clip(0.01, 99.99)  # the "percent" format drops zeros, so its bars are ragged
    return percents, st.column_config.ProgressColumn(label, min_value=0, max_value=100, format="%.2f%%")


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        say(str(error), "error")
