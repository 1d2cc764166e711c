"""Weights: the run beside the exact fit."""

import streamlit as st

from logreg.model.run import Run
from logreg.model.solution import solve_once
from logreg.numerics.resumable import completed
from logreg.phrases import UNDEFINED, count
from logreg.screens.model.weight_table import FIGURES, headed, table_notes, tabulating_weights
from logreg.stage.glossary import explain
from logreg.state.widgets.display import say

_MOST_ROWS_ON_SHOW = 16
_ROW_PIXELS = 32


def weights_view(run: Run) -> None:
    with st.spinner("Solving exactly…", show_time=True):
        table = completed(tabulating_weights(run.model, run.data))
    say(explain("weight_table"))
    st.dataframe(
        headed(table).style.format(dict(FIGURES.values()), na_rep=UNDEFINED),
        height="content" if len(table) <= _MOST_ROWS_ON_SHOW else _ROW_PIXELS * (_MOST_ROWS_ON_SHOW + 1),
        row_height=_ROW_PIXELS,
        hide_index=True,
        placeholder=UNDEFINED,
        alt="The weight of each term",
    )
    rows = count(len(run.data.train_rows))
    say(f"Every figure after the trained weight is from the exact fit to {rows} training rows, unpenalised.", "quiet")
    for note in table_notes(table, solve_once(run.data, 0.0), run.settings.l2):
        say(note, "quiet")
