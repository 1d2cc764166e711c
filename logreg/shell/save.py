"""The Save menu. save.js draws it and opens it without the server, and asks again until a file is made."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from logreg.errors import InputError
from logreg.export.streams import Stream
from logreg.numerics.resumable import Resumable
from logreg.shell.save_entries import ENTRIES, Entry, Made, Option, file_name
from logreg.stage.assets import SNAPSHOT
from logreg.state import session
from logreg.state.results import Results
from logreg.state.visit import Visit
from logreg.state.widgets.download import downloading_script, packed
from logreg.state.work import Work

_KEY = "save"
_JOB, _APART = ("saving", "file"), "work at the click"
_SCRIPT = downloading_script(SNAPSHOT, Path(__file__).with_name("save_picture.js"), Path(__file__).with_suffix(".js"))
_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
_PIECE_LETTERS = 2**22  # of a file in one answer, because a message has a limit and holds up those behind it
_MAKING = "Making the file"
_WORDS = {
    "menu": "Save",
    "making": f"{_MAKING}…",
    "saved": "Saved.",
    "copied": "Copied.",
    "copyYourself": "This browser does not let the app copy. Copy it from here:",
    "link": "The link",
    "panel": "Panel",
    "wholeStage": "All of them, with the controls",
    "savePicture": "Save",
    "copyPicture": "Copy",
    "noPicture": "This browser could not make the picture.",
    "saveInstead": "This browser does not let the app copy. Save it instead.",
}


@st.fragment
def save_menu() -> None:
    connection, visit = session.connection(), session.visit()
    sent = (session.widget_value(_KEY) or {}).get("request") or {}
    answer = None
    if sent:
        if sent["id"] != connection.answered.get(_KEY):
            connection.answered[_KEY] = sent["id"]
            visit.change(lambda work: _with_options(work, sent["options"]))
        connection.to_save = {click: connection.to_save.get(click, visit.work) for click in sent["clicks"]}
        session.redraw_if_stale()
        answer = {"id": sent["id"], "status": session.status()} | _turn_at(sent["wanted"], visit, connection.to_save)
    else:
        connection.to_save = {}
    if not sent.get("wanted"):
        visit.jobs.forget(_JOB)
        visit.jobs.focus(_APART, None)
    entries = [_described(entry, visit.work) for entry in ENTRIES if entry.is_offered(visit.work)]
    menu = st.components.v2.component(_KEY, js=_SCRIPT, css=_STYLE, isolate_styles=False)
    menu(key=_KEY, data={"entries": entries, "words": _WORDS, "answer": answer}, on_request_change=lambda: None)


def _described(entry: Entry, work: Work) -> dict[str, Any]:
    options = [option for option in entry.options if option.is_offered(work)]
    return {
        "label": entry.label,
        "line": entry.line if isinstance(entry.line, str) else entry.line(work),
        "isLink": entry.file_name is None,
        "listsPictures": entry.lists_pictures,
        "fold": entry.fold,
        "endsGroup": entry.ends_group,
        "options": [{"label": each.label, "letters": each.letters, "lines": each.lines} for each in options],
        "values": [option.value(work) for option in options],
    }


def _with_options(work: Work, values: dict[str, Any]) -> Work:
    options: dict[str, Option] = {option.label: option for entry in ENTRIES for option in entry.options}
    for label, value in values.items():
        option = options[label]
        work = option.change(work, str(value)[: option.letters] if option.letters else bool(value))
    return work


def _turn_at(wanted: dict[str, Any] | None, visit: Visit, to_save: dict[str, Work]) -> dict[str, Any]:
    """One more turn of work on the file, and what has come of it."""
    if not wanted:
        return {}
    if wanted["received"] and not visit.jobs.latest(_JOB):  # made afresh, it would not fit the pieces already sent
        return {"refusal": "The connection was lost. Save it again."}
    entry = next(entry for entry in ENTRIES if entry.label == wanted["label"])
    work = to_save[wanted["click"]]
    try:
        with visit.jobs.turn():
            job = visit.jobs.work_on(_JOB, wanted["click"], lambda: _making(entry, visit, work), _MAKING)
    except InputError as error:
        return {"refusal": str(error)}
    waited_for = visit.jobs.unfinished or job
    if not (made := job.result):
        return {"progress": f"{waited_for.label}… {waited_for.share:.0%}", "share": waited_for.share}
    if "content" not in made:
        return made
    if isinstance(made["content"], Stream):
        return made | {"content": None, "address": made["content"].handed_over()}
    share = (end := wanted["received"] + _PIECE_LETTERS) / len(made["content"])
    more = {"progress": f"Downloading… {share:.0%}", "share": share} if share < 1 else {}
    return made | {"content": made["content"][wanted["received"] : end]} | more


def _making(entry: Entry, visit: Visit, work: Work) -> Resumable[dict[str, Any]]:
    """Of the work at the click. If the visitor goes on meanwhile, its jobs run apart from theirs."""
    if not entry.is_offered(work):
        raise InputError("There is nothing of this kind to save now.")
    while not (making := entry.build(visit.results() if visit.work is work else Results(work, visit.jobs, {}, _APART))):
        yield None
    made = yield from making
    content, note, name = made if isinstance(made, Made) else Made(made, "")
    if name := name or file_name(entry, work.source):
        sent = content if isinstance(content, Stream) else (yield from packed(content))
        return {"name": name, "content": sent, "note": note}
    return {"query": "&".join(filter(None, (str(content), urlencode(session.open_views(), doseq=True))))}
