"""Weights: the run beside the exact fit."""

import pandas as pd
import streamlit as st

from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.phrases import UNDEFINED, count
from logreg.screens.model.weight_table import FIGURES, headed, table_notes, tabulating_weights
from logreg.stage.glossary import explain
from logreg.state.results import Results
from logreg.state.widgets.display import say
from logreg.state.widgets.waiting import awaited

_MOST_ROWS_ON_SHOW = 16
_ROW_PIXELS = 32


def _weights(results: Results) -> tuple[Run, Solution, pd.DataFrame] | None:
    run, best = results.finished_run(), results.optimum(penalised=False)
    if not run or not best:
        return None
    table = results.job("weights", run, lambda: tabulating_weights(run.model, run.data), "Solving exactly").result
    return None if table is None else (run, best, table)


def weights_view() -> None:
    if not (found := awaited(_weights)):
        return
    run, best, table = found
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
    for note in table_notes(table, best, run.settings.l2):
        say(note, "quiet")
