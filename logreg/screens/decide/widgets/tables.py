"""The tables under the threshold: whom to act on, and the mistakes."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from logreg.export.predictions import REASONS, listing, wrong_cases
from logreg.export.spreadsheet import writing_csv
from logreg.metrics.decision import Decision
from logreg.metrics.reasons import finding_reasons
from logreg.numerics.resumable import Resumable
from logreg.phrases import count, counted
from logreg.screens.decide.common import quoted
from logreg.state.results import Results, model_key
from logreg.state.widgets.display import as_bars, say
from logreg.state.widgets.download import download
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Work

_SHOWN_ROWS, _SHOWN_COLUMNS = 1000, 60
_REASON_PIXELS = 215

Maker = Callable[[Results, int | None], Resumable[pd.DataFrame] | None]  # of so many rows; None until it can start


def whom_to_act_on(work: Work) -> None:
    if (decision := awaited(Results.decision)) and decision.listed:
        said = f"{counted(decision.listed, 'row')}, likeliest first. Reasons are associations, not causes."
        if others := decision.flagged_elsewhere:
            known = decision.population.among == "unanswered"
            which = "whose answer is already known" if known else f"already {quoted(decision.model.classes.yes)}"
            said += f" The model also flags {counted(others, 'case')} {which}."
        _table(work, decision, _list, decision.listed, said, "Download the list", "act-on.csv")


def mistakes(work: Work) -> None:
    if not (decision := awaited(Results.decision)):
        return
    counts = decision.judged.at(decision.model.settings.threshold)
    if wrong := counts.false_negatives + counts.false_positives:
        alarms = counted(counts.false_positives, "false alarm")
        said = f"{count(counts.false_negatives)} missed and {alarms}. The most confident mistakes come first."
        _table(work, decision, _mistakes, wrong, said, "Download the mistakes", "mistakes.csv")
    else:
        say("No mistakes at this threshold.")


def _list(results: Results, most: int | None) -> Resumable[pd.DataFrame] | None:
    decision, written = results.decision(), results.written()
    if not decision or written is None:
        return None
    start = partial(finding_reasons, decision.model, decision.data)
    reasons = results.job("reasons", model_key(decision.model), start, "Finding reasons").result
    return listing(decision, reasons, written, most) if reasons else None


def _mistakes(results: Results, most: int | None) -> Resumable[pd.DataFrame] | None:
    def finding(decision: Decision, written: pd.DataFrame) -> Resumable[pd.DataFrame]:
        yield None
        return wrong_cases(decision.model, decision.data, written).iloc[:most]

    decision, written = results.decision(), results.written()
    return finding(decision, written) if decision and written is not None else None


def _table(work: Work, decision: Decision, make: Maker, rows: int, said: str, label: str, name: str) -> None:
    """The top of a table, and all of it to download."""
    model, decimal = decision.model, work.source.table.options.decimal

    def top(results: Results) -> pd.DataFrame | None:
        key, making = (model_key(model), model.settings.threshold, decision.population), make(results, _SHOWN_ROWS)
        return results.job(("top", name), key, lambda: making, "Listing").result if making else None

    def as_csv(making: Resumable[pd.DataFrame]) -> Resumable[bytes]:
        return (yield from writing_csv((yield from making), decimal))

    with st.container(horizontal=True, vertical_alignment="center"):  # the table's toolbar appears on the right
        download(label, name, lambda results: (making := make(results, None)) and as_csv(making), primary=True)
        say(said, "quiet")
    if (table := awaited(top)) is None:
        return
    columns = {reason: st.column_config.Column(width=_REASON_PIXELS) for reason in REASONS}
    status = f"{work.data.target} (now)"
    columns[work.data.target] = st.column_config.Column(status, width=min(40 + 7 * len(status), _REASON_PIXELS))
    for probability in table.select_dtypes("float"):  # the table's own cells are text
        percents, columns[probability] = as_bars(table[probability], "Probability")
        table = table.assign(**{probability: percents})
    st.dataframe(table.iloc[:, :_SHOWN_COLUMNS], hide_index=True, placeholder="", column_config=columns, row_height=30)
    if rows > len(table) or table.shape[1] > _SHOWN_COLUMNS:
        say("Only the start is shown here. The download holds every row and column.", "quiet")
