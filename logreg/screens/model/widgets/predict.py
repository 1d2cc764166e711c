"""Predict a file: new cases, with what the model in use says about them."""

from dataclasses import dataclass
from pathlib import PurePath

import pandas as pd
import streamlit as st

from logreg.data.notices import Topic
from logreg.data.table import Table
from logreg.errors import InputError
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file
from logreg.export.spreadsheet import csv_bytes
from logreg.limits import LIMITS
from logreg.model.model import Model
from logreg.phrases import count, counted
from logreg.screens.model.equation import threshold_of
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.widgets.files import EXTENSIONS

_KEY = "second file"
_ROWS_ON_SHOW = 1000


@dataclass(eq=False)
class _SecondFile:
    """Kept for the whole visit, so that it can be tried with one model after another."""

    name: str
    raw: bytes
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def predict_view(model: Model, training: Table | None, model_name: str) -> None:
    st.file_uploader(
        "A file of new cases",
        EXTENSIONS,
        key=_KEY,
        help=explain("second_file"),
        on_change=_take_upload,
        max_upload_size=LIMITS.megabytes,
    )
    file: _SecondFile | None = session.visit().kept.get(_KEY)
    if file is None:
        names = [column.name for column in model.encoder.columns]
        more = f" and {count(len(names) - 40)} more" * (len(names) > 40)
        say(f"It needs these columns: {', '.join(names[:40])}{more}. Any others are kept as they are.", "quiet")
        return
    try:
        with st.spinner("Predicting…", show_time=True):
            table = read_second_file(file.raw, model, training, file.sheet)
            result = predictions(model, table.frame, table.written)
    except InputError as error:
        say(f"Could not predict {file.name}. {error}", "error")
        _sheet_chooser(file, file.sheet)
        return
    file.sheets = table.sheets
    _sheet_chooser(file, table.options.sheet)
    _show(model, file.name, table, result, model_name)


def _take_upload() -> None:
    upload = session.widget_value(_KEY)
    session.visit().kept[_KEY] = upload and _SecondFile(upload.name, upload.getvalue())


def _sheet_chooser(file: _SecondFile, sheet: str | None) -> None:
    if len(file.sheets) > 1:
        change = lambda chosen: setattr(file, "sheet", chosen)  # noqa: E731
        session.bound(st.selectbox, "Sheet", "second sheet", sheet, change, options=file.sheets, width=300)


def _show(model: Model, name: str, table: Table, result: pd.DataFrame, model_name: str) -> None:
    probability, decision, filled_in = result.columns[-3:]
    flagged, filled = (result[probability] >= model.settings.threshold).sum(), (result[filled_in] != "").sum()
    with st.container(horizontal=True, vertical_alignment="center"):
        say(f"{name}: {predictions_sentence(model, len(result), flagged, filled)}", "lead")
        st.download_button(
            "Download predictions",
            lambda: csv_bytes(result, table.options.decimal),
            f"{PurePath(name).stem}-predictions.csv",
            "text/csv",
            on_click="ignore",
            type="primary",
        )
    for notice in table.notices:
        if notice.kind.topic is Topic.ROWS:
            say(notice.message, "warning")
    shown = result[[result.columns[0], probability, decision, filled_in, *result.columns[1:-3]]].iloc[:_ROWS_ON_SHOW]
    st.dataframe(
        shown,
        hide_index=True,
        placeholder="",
        column_config={
            probability: st.column_config.ProgressColumn(min_value=0, max_value=1, format="percent"),
            filled_in: st.column_config.Column(width="medium" if filled else "small"),
        },
        alt="The new cases with their predictions",
    )
    part = f" These are the first {count(_ROWS_ON_SHOW)} rows; the download has them all." * (len(result) > len(shown))
    say(f"Predicted by {model_name}.{part}", "quiet")


def predictions_sentence(model: Model, rows: int, flagged: int, filled: int) -> str:
    sentence = f"{count(flagged)} of {counted(rows, 'row')} flagged as {model.classes.yes}"
    sentence += f" at a threshold of {threshold_of(model)}."
    if filled:
        sentence += f" In {counted(filled, 'row')}, a gap or an unknown value was filled in: see “Filled in”."
    return sentence
