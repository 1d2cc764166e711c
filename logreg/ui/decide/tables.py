"""The tables under the threshold: groups, mistakes, and whom to act on."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from logreg.analysis.groups import by_group, group_columns
from logreg.export.predictions import ranked_list, wrong_cases
from logreg.export.spreadsheet import csv_bytes
from logreg.model.run import Run
from logreg.text import decisions as words
from logreg.text.glossary import explain
from logreg.text.numbers import count
from logreg.ui import session
from logreg.ui.decide.plan import decision_of, plan_of
from logreg.ui.display import say
from logreg.ui.workspace import Workspace

_SHOWN_ROWS, _SHOWN_COLUMNS = 1000, 60
_INTERVAL_PIXELS = 130


def groups(workspace: Workspace, run: Run) -> None:
    plan, names = plan_of(workspace), group_columns(run.data)
    if not names:
        say("This table has no column of categories to compare by.", "note")
        return
    column = plan.group_column if plan.group_column in names else names[0]
    session.bound(
        st.selectbox,
        "Compare by",
        f"group column {workspace.source.serial}",
        column,
        lambda name: setattr(plan, "group_column", name),
        options=names,
        help=explain("group_column"),
        width=320,
    )
    decision = decision_of(workspace, run)
    table = words.group_table(by_group(decision, column), decision.model.settings.threshold)
    columns = {
        name: st.column_config.Column(help=explain(about), width=_INTERVAL_PIXELS)
        for name, about in words.GROUP_FIGURES.items()
    }
    columns["Value"] = st.column_config.NumberColumn(help=explain(words.GROUP_FIGURES["Value"]), format="localized")
    # Left to itself, the table would keep the widths that suited the groups before.
    for name in ("Group", "Rows"):
        letters = min(max(len(name), *map(len, table[name])), 40)
        columns[name] = st.column_config.Column(width=20 + 7 * letters)
    st.dataframe(table, hide_index=True, column_config=columns)
    say(f"Counted {words.rows_phrase(decision)}, with 95% intervals in brackets. {words.SMALL_GROUP_NOTE}", "quiet")


def mistakes(workspace: Workspace, run: Run) -> None:
    def listed() -> pd.DataFrame:
        return wrong_cases(workspace.model_of(run), run.data)

    sentence = words.mistakes_sentence(decision_of(workspace, run))
    _offer(workspace, sentence, listed(), listed, "Download the mistakes", "mistakes.csv")


def whom_to_act_on(workspace: Workspace, run: Run) -> None:
    plan, data = plan_of(workspace), run.data
    frame = data.table.frame
    unanswered = len(frame) - data.rows_in_use
    if unanswered:
        labels = {False: f"The {count(unanswered)} with no answer yet", True: f"All {count(len(frame))}"}
        session.bound(
            st.radio,
            "Rows to rank",
            f"rank all {workspace.source.serial}",
            plan.rank_all,
            lambda chosen: setattr(plan, "rank_all", chosen),
            options=labels,
            format_func=labels.get,
            horizontal=True,
            help=explain("rows_to_rank"),
        )

    def listed() -> pd.DataFrame:
        answered = None if plan.rank_all or not unanswered else np.r_[data.train_rows, data.test_rows]
        return ranked_list(workspace.model_of(run), frame, data.id_column, plan.workload.capacity, answered)

    table, only_new = listed(), bool(unanswered and not plan.rank_all)
    sentence = words.list_sentence(len(table), unanswered if only_new else len(frame), plan.workload.capacity, only_new)
    _offer(workspace, sentence, table, listed, "Download the list", "act-on.csv")


def _offer(
    workspace: Workspace, sentence: str, table: pd.DataFrame, build: Callable[[], pd.DataFrame], label: str, name: str
) -> None:
    """The top of a table. The download is built on the click, at the threshold as it is then."""
    decimal = workspace.source.table.options.decimal
    with st.container(horizontal=True, vertical_alignment="center"):
        say(sentence)
        if len(table):
            st.download_button(
                label, lambda: csv_bytes(build(), decimal), name, "text/csv", on_click="ignore", type="primary"
            )
    if len(table):
        shown = table.iloc[:_SHOWN_ROWS, :_SHOWN_COLUMNS]
        st.dataframe(shown, hide_index=True)
        if shown.shape != table.shape:
            say("Only the start is shown here. The download holds every row and column.", "quiet")
