"""What the sidebar and the pages share about visitors' files."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logreg.data.table import ReadOptions
from logreg.limits import LIMITS
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.opening import open_file
from logreg.state.source import Reading, StoredFile
from logreg.state.streamlit_internals import taken_upload


def uploader(
    label: str,
    about: str,
    take: Callable[[StoredFile], Any],
    megabytes: int = LIMITS.megabytes,
    labelled: bool = True,
) -> None:
    """It hands each file to `take` and is then empty again, so that the same file can be chosen twice.

    Any name will do, since a format is recognised from the content.
    """
    connection = session.connection()
    key = f"{about} {connection.uploads}"

    def on_upload() -> None:
        if file := taken_upload(session.widget_value(key)):
            connection.uploads += 1
            connection.undrawn.add(key)
            take(file)

    looks: dict[str, Any] = {"help": explain(about)} if labelled else {"label_visibility": "collapsed"}
    st.file_uploader(label, key=key, on_change=on_upload, max_upload_size=megabytes, **looks)


def read_file(reading: Reading, target: str | None = None) -> None:
    with st.spinner("Reading the file…", show_time=True):
        open_file(session.visit(), reading, target)


def sheet_picker(reading: Reading, place: str) -> None:
    if len(reading.sheets) > 1:
        session.bound(
            st.selectbox,
            f"Sheet (this workbook has {len(reading.sheets)})",
            f"sheet {place} {reading.serial}",
            reading.used.sheet,
            lambda sheet: read_file(reading.again(ReadOptions(sheet=sheet))),
            options=reading.sheets,
        )
