"""Take away: the downloads. Each file is built on its click, in a thread that has no session."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from logreg.data.dataset import Dataset
from logreg.data.reading import options_needed
from logreg.export.predictions import predictions
from logreg.export.script import ExampleSource, repeat_script
from logreg.export.spreadsheet import csv_bytes
from logreg.model.model import Model, model_text
from logreg.numerics.resumable import completed
from logreg.stage.glossary import explain
from logreg.state.source import PASTED, Source
from logreg.state.widgets.display import say
from logreg.state.work import Work

_PASTED_FILE = "pasted-table.txt"


def take_away_view(work: Work, model: Model, offer_report: Callable[[], None]) -> None:
    source = work.source
    stem = source.example or PurePath(_file_name(source)).stem
    (report, table), (saved, script) = st.columns(2, border=True), st.columns(2, border=True)
    with report:
        st.markdown("**A report for someone else**")
        say(explain("take_report"), "quiet")
        offer_report()
    with table:
        st.markdown("**Predictions for this table**")
        say(explain("take_predictions"), "quiet")
        _offer("Download predictions", lambda: _predictions(model, source), f"{stem}-predictions.csv", "text/csv")
    with saved:
        st.markdown("**The model, to open again**")
        say(explain("take_model"), "quiet")
        _offer("Download the model", lambda: model_text(model), f"{stem}-model.json", "application/json")
    with script:
        st.markdown("**The run, as code**")
        say(explain("take_script"), "quiet")
        with st.container(horizontal=True):
            _offer("Download the script", lambda: _script(model, work.data, source), "repeat_run.py", "text/x-python")
            if source.file and _file_name(source) == _PASTED_FILE:
                _offer("Download the table that it reads", source.file.read, _PASTED_FILE, "text/plain")


def _offer(label: str, build: Callable[[], str | bytes], file_name: str, mime: str) -> None:
    st.download_button(label, build, file_name, mime, on_click="ignore")


def _file_name(source: Source) -> str:
    return _PASTED_FILE if source.name == PASTED else source.name


def _predictions(model: Model, source: Source) -> bytes:
    table = source.table
    return csv_bytes(predictions(model, table.frame, completed(source.reading_cells())), table.options.decimal)


def _script(model: Model, data: Dataset, source: Source) -> str:
    if source.file:
        return repeat_script(model, data, _file_name(source), options_needed(source.file.read(), source.table))
    return repeat_script(model, data, ExampleSource(source.example, **source.shape) if source.example else None)
