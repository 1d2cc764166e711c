"""The page from top to bottom: what is doubtful, how the table was read, and its columns."""

from pathlib import Path

import streamlit as st

from logreg.data.notices import Severity
from logreg.screens.data.summary import reading_is_doubtful, reading_title
from logreg.screens.data.widgets.columns import columns_view
from logreg.screens.data.widgets.counts import counts_view
from logreg.screens.data.widgets.overrides import overrides
from logreg.screens.data.widgets.table import table_view
from logreg.stage.markup import rendered
from logreg.stage.panels.notices import notices_of
from logreg.state import session
from logreg.state.source import Reading
from logreg.state.widgets.notices import notice_list
from logreg.state.work import Work


def data_page() -> None:
    st.html(Path(__file__).with_name("page.css"))
    visit, work = session.visit(), session.work()
    refused = visit.refusal and visit.refusal.reading
    with st.container(key="data_alerts"):
        if refused:
            _rescue(refused)
        notice_list(notices_of(work.data, Severity.DOUBT), "Doubts")
    _as_read(work, None if refused else work.source.reading)
    columns_view()


def _rescue(refused: Reading) -> None:
    with st.container(border=True):
        st.html(rendered("screens/data/heading.html", title=f"Read {refused.file.name} another way"))
        overrides(refused)
        if refused.table:
            table_view(refused.table, in_use=False)


def _as_read(work: Work, reading: Reading | None) -> None:
    """Folded unless something was doubtful. It is then the visitor's to fold, however they read the file."""
    table, file = work.source.table, work.source.file
    key = f"as read {id(file) if file else work.source.key}"
    doubtful = session.visit().cache.get(_as_read, lambda: reading_is_doubtful(table), version=key)
    with st.expander(reading_title(table), doubtful, key=key, type="compact"):
        if reading:
            overrides(reading)
        table_view(table)
        counts_view(work)
