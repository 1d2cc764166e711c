"""The tables under the threshold: groups, mistakes, and whom to act on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from logreg.data.dataset import Dataset
from logreg.export.predictions import ranked_list, scoring, wrong_cases
from logreg.export.spreadsheet import csv_bytes
from logreg.metrics.decision import Decision
from logreg.metrics.thresholds import threshold_text
from logreg.model.model import Model
from logreg.numerics.loss import Array
from logreg.phrases import count, counted
from logreg.screens.decide.common import rows_phrase
from logreg.screens.decide.groups import GROUP_FIGURES, SMALL_GROUP_NOTE, by_group, group_columns, group_table
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.results import Results, model_key
from logreg.state.widgets.display import say
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Part, Work

_SHOWN_ROWS, _SHOWN_COLUMNS = 1000, 60
_INTERVAL_PIXELS = 130


@dataclass(frozen=True)
class _Tables(Part):
    group_column: str | None = None
    rank_all: bool = False  # and not only the rows with no answer


def groups(work: Work, decision: Decision) -> None:
    chosen, names = work.part(_Tables).group_column, group_columns(work.data)
    if not names:
        say("This table has no column of categories to compare by.", "note")
        return
    column = chosen if chosen in names else names[0]
    session.bound(
        st.selectbox,
        "Compare by",
        f"group column {work.source.serial}",
        column,
        session.changing(lambda work, name: work.with_part(_Tables, group_column=name)),
        options=names,
        help=explain("group_column"),
        width=320,
    )
    table = group_table(by_group(decision, column), decision.model.settings.threshold)
    columns = {
        name: st.column_config.Column(help=explain(about), width=_INTERVAL_PIXELS)
        for name, about in GROUP_FIGURES.items()
    }
    columns["Value"] = st.column_config.NumberColumn(help=explain(GROUP_FIGURES["Value"]), format="localized")
    # Left to itself, the table would keep the widths that suited the groups before.
    for name in ("Group", "Rows"):
        letters = min(max(len(name), *map(len, table[name])), 40)
        columns[name] = st.column_config.Column(width=20 + 7 * letters)
    st.dataframe(table, hide_index=True, column_config=columns)
    say(f"Counted {rows_phrase(decision)}, with 95% intervals in brackets. {SMALL_GROUP_NOTE}", "quiet")


def mistakes(work: Work, decision: Decision) -> None:
    sentence, listed = mistakes_sentence(decision), partial(wrong_cases, data=work.data)
    _offer(
        work,
        sentence,
        listed(decision.model),
        _at_latest_threshold(decision, listed),
        "Download the mistakes",
        "mistakes.csv",
    )


def whom_to_act_on(work: Work, decision: Decision) -> None:
    data, capacity, rank_all = work.data, work.plan.workload.capacity, work.part(_Tables).rank_all
    frame = data.table.frame
    unanswered = int(np.count_nonzero(data.cases.row_answers < 0))
    if unanswered:
        labels = {False: f"The {count(unanswered)} with no answer yet", True: f"All {count(len(frame))}"}
        session.bound(
            st.radio,
            "Rows to rank",
            f"rank all {work.source.serial}",
            rank_all,
            session.changing(lambda work, chosen: work.with_part(_Tables, rank_all=chosen)),
            options=labels,
            format_func=labels.get,
            horizontal=True,
            help=explain("rows_to_rank"),
        )

    def scored(results: Results) -> Array | None:
        model = decision.model
        return results.job("scores", model_key(model), lambda: scoring(model, frame), "Ranking").result

    if (scores := awaited(scored)) is None:
        return
    only_new = bool(unanswered and not rank_all)
    skipped = np.flatnonzero(data.cases.row_answers >= 0) if only_new else None
    if data.cases.repeated and not only_new:
        skipped, capacity = counted_rows_to_list(data, scores, capacity)
    listed = partial(
        ranked_list, frame=frame, id_column=data.id_column, capacity=capacity, skipped=skipped, scores=scores
    )
    table = listed(decision.model)
    sentence = list_sentence(len(table), unanswered if only_new else len(frame), capacity, only_new)
    sentence += " Each row stands for many cases." * data.cases.repeated
    _offer(work, sentence, table, _at_latest_threshold(decision, listed), "Download the list", "act-on.csv")


def counted_rows_to_list(data: Dataset, scores: Array, capacity: int | None) -> tuple[Array, int | None]:
    """Where a row stands for many cases: the rows that stand for none, and how many rows fill the capacity."""
    sizes = np.bincount(data.cases.rows, minlength=len(scores))
    empty = (sizes == 0) & (data.cases.row_answers >= 0)
    handled = sizes[~empty][np.argsort(-scores[~empty], kind="stable")].cumsum()
    return np.flatnonzero(empty), capacity and int(handled.searchsorted(capacity)) + 1


def _at_latest_threshold(decision: Decision, listed: Callable[[Model], pd.DataFrame]) -> Callable[[], pd.DataFrame]:
    visit = session.visit()
    return lambda: listed(decision.model.with_threshold(visit.work.settings.threshold))


def _offer(
    work: Work, sentence: str, table: pd.DataFrame, build: Callable[[], pd.DataFrame], label: str, name: str
) -> None:
    """The top of a table. The download is built on the click, at the threshold as it is then."""
    decimal = work.source.table.options.decimal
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


def mistakes_sentence(decision: Decision) -> str:
    threshold = decision.model.settings.threshold
    counts, start = decision.judged.at(threshold), f"At {threshold_text(threshold)}, {rows_phrase(decision)}: "
    if not counts.false_negatives + counts.false_positives:
        return f"{start}no mistakes."
    alarms = counted(counts.false_positives, "false alarm")
    return f"{start}{count(counts.false_negatives)} missed and {alarms}. The most confident mistakes come first."


def list_sentence(listed: int, among: int, capacity: int | None, unanswered: bool) -> str:
    """For the ranked list, made from `among` rows: those that have no answer yet, or else the whole table."""
    rows = counted(among, "row") + (" with no answer yet" if unanswered else " in your table")
    if not listed:
        return f"Of the {rows}, none reaches this threshold."
    limit = ": as many as the team can handle" if listed == capacity else ""
    known = "" if unanswered else " It includes rows whose answer is known; the Model page scores a file of new cases."
    return f"{count(listed)} of the {rows}, likeliest first{limit}.{known}"
