"""The page from top to bottom: what was read, then what goes into the model."""

from pathlib import Path

import streamlit as st

from logreg.data.dataset import Dataset
from logreg.data.notices import NoticeKind, Severity
from logreg.screens.data.summary import balance_bar, cautions, class_counts, rows_sentence
from logreg.screens.data.widgets.columns import columns_view
from logreg.screens.data.widgets.counts import counts_view
from logreg.screens.data.widgets.overrides import overrides
from logreg.screens.data.widgets.table import table_view
from logreg.stage.markup import rendered
from logreg.stage.panels.notices import notices_of
from logreg.state import session
from logreg.state.source import Reading
from logreg.state.widgets.display import say
from logreg.state.widgets.notices import notice_list

_MOST_LEAKS = 3  # any others are marked in their rows


def data_page() -> None:
    st.html(Path(__file__).with_name("page.css"))
    visit, work = session.visit(), session.work()
    refused = visit.refusal and visit.refusal.reading
    with st.container(key="data_alerts"):
        if refused:
            _rescue(refused)
        _leaks(work.data)
        doubts = notices_of(work.data, Severity.DOUBT)
        notice_list([notice for notice in doubts if notice.kind is not NoticeKind.LEAK], "Doubts")

    with st.container():
        _heading(f"What was read from {work.source.name}")
        if not refused and work.source.reading:
            overrides(work.source.reading)
        table_view(work.source.table)

    _heading("What goes into the model")
    _classes(work.data)
    columns_view(work)


def _heading(title: str) -> None:
    st.html(rendered("screens/data/heading.html", title=title))


def _rescue(refused: Reading) -> None:
    with st.container(border=True):
        _heading(f"Read {refused.file.name} another way")
        overrides(refused)
        if refused.table:
            table_view(refused.table, in_use=False)


def _leaks(data: Dataset) -> None:
    drop = session.changing(lambda work, column: work.using([name for name in work.data.features if name != column]))
    for leak in [notice for notice in data.notices if notice.kind is NoticeKind.LEAK][:_MOST_LEAKS]:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(leak.message, "warning")
            if len(data.features) > 1:
                position = data.table.frame.columns.get_loc(leak.column)
                st.button("Drop this column", key=f"drop {position}", on_click=drop, args=(leak.column,))


def _classes(data: Dataset) -> None:
    st.html(balance_bar(class_counts(data)))
    say(rows_sentence(data), "quiet")
    counts_view(session.work())
    with st.container(key="data_cautions"):
        notice_list(cautions(data), "Cautions")
