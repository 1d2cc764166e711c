"""Shows the table of columns, fills it in as its jobs go, and carries out what is changed in it."""

from functools import partial
from pathlib import Path

import streamlit as st

from logreg.screens.data.column_table import column_table
from logreg.screens.data.edits import column_of, edited
from logreg.screens.data.listing import RankOrder
from logreg.screens.data.score import Scores
from logreg.state import session

_SCRIPT = Path(__file__).with_name("columns.js").read_text("utf-8")


@st.fragment
def columns_view() -> None:
    """An edit that is refused is explained in its row: the top of the page may be out of sight."""
    session.redraw_if_stale()
    visit, key = session.visit(), _key()
    refusals = {visit.refusal.column: visit.refusal.message} if visit.refusal and visit.refusal.column else {}
    with visit.jobs.turn():
        markup = column_table(visit.results(), visit.cache.get(Scores, Scores), _order(), refusals)
        waiting = visit.jobs.unfinished is not None
    # The number differs on each run, so that the browser hears of it even if nothing else has changed.
    state = {"taken": _taken(key), "refused": bool(refusals), "waiting": waiting, "number": session.status()["number"]}
    table = st.components.v2.component("column_table", js=_SCRIPT, isolate_styles=False)
    table(key=key, data={"markup": markup, **state}, on_request_change=partial(_take_edits, key))


def _key() -> str:
    return f"columns {session.work().source.serial}"


def _order() -> RankOrder:
    return session.visit().cache.get(RankOrder, RankOrder, version=_key())


def _taken(key: str) -> int:
    return int(session.connection().answered.get(key, 0))


def _take_edits(key: str) -> None:
    """The browser sends an edit again until it hears that it was taken."""
    connection, visit = session.connection(), session.visit()
    for edit in ((session.widget_value(key) or {}).get("request") or {}).get("edits", ()):
        if edit["number"] <= _taken(key) or key != _key():
            continue
        connection.answered[key], visit.refusal = str(edit["number"]), None
        connection.undrawn.add(key)
        job, column = visit.results().latest("ranking"), column_of(visit.work, edit)
        visit.change(partial(edited, edit=edit, ranking=job.result if job else None), column=column)
        _order().held_for = visit.work.choices if column or edit["action"] == "dismiss" else None
