"""What the sidebar and the pages share about visitors' files."""

from typing import Any

import streamlit as st

from logreg.data.table import ReadOptions
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.opening import Reading, reread

EXTENSIONS = ["csv", "tsv", "tab", "txt", "data", "dat", "xlsx", "xlsm", "xls", "ods"]


def sheet_picker(reading: Reading, place: str, **more: Any) -> None:
    if len(reading.sheets) > 1:
        session.bound(
            st.selectbox,
            f"Sheet (this workbook has {len(reading.sheets)})",
            f"sheet {place} {reading.serial}",
            reading.used.sheet,
            lambda sheet: reread(reading, ReadOptions(sheet=sheet)),
            options=reading.sheets,
            help=explain("read_sheet"),
            **more,
        )
