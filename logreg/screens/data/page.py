"""The page from top to bottom: what was read, then what goes into the model."""

from pathlib import Path

import streamlit as st

from logreg.data.dataset import Dataset
from logreg.data.notices import NoticeKind
from logreg.screens.data.summary import balance_bar, cautions, class_counts, rows_sentence
from logreg.screens.data.widgets.columns import columns_view
from logreg.screens.data.widgets.notices import notice_list
from logreg.screens.data.widgets.overrides import overrides
from logreg.screens.data.widgets.table import table_view
from logreg.stage.glossary import explain
from logreg.stage.markup import rendered
from logreg.state import session
from logreg.state.widgets.display import say
from logreg.state.widgets.opening import Reading, reading_in_hand, refused_reading
from logreg.state.workspace import Workspace

_MOST_LEAKS = 3  # any others are marked in their rows


def data_page() -> None:
    st.html(Path(__file__).with_name("page.css"))
    workspace = session.workspace()
    refused = refused_reading()
    with st.container(key="data_alerts"):
        if refused:
            _rescue(refused)
        _leaks(workspace)
    with st.container():
        _heading(f"What was read from {workspace.source.name}")
        if not refused and (reading := reading_in_hand()):
            overrides(reading)
        table_view(workspace.source.table)
    _heading("What goes into the model")
    _classes(workspace.data)
    columns_view(workspace)


def _heading(title: str) -> None:
    st.html(rendered("screens/data/heading.html", title=title))


def _rescue(refused: Reading) -> None:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            _heading(f"Read {refused.name} another way")
            st.button("Leave it", on_click=setattr, args=(session.visit(), "refusal", None), help=explain("read_leave"))
        overrides(refused)
        if refused.table:
            table_view(refused.table)


def _leaks(workspace: Workspace) -> None:
    choices, features = workspace.data.choices, workspace.data.features
    leaks = [notice for notice in workspace.data.notices if notice.kind is NoticeKind.LEAK]
    for at, leak in enumerate(leaks[:_MOST_LEAKS]):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(leak.message, "warning")
            if others := tuple(name for name in features if name != leak.column):
                without = choices.but(features=others)
                st.button("Drop this column", key=f"drop {at}", on_click=workspace.choose, args=(without,))


def _classes(data: Dataset) -> None:
    st.html(balance_bar(class_counts(data)))
    say(rows_sentence(data), "quiet")
    with st.container(key="data_cautions"):
        notice_list(cautions(data), "Cautions")
