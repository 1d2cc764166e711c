"""The top of the sidebar: where the table comes from."""

from pathlib import Path
from typing import Any

import streamlit as st

from logreg.data.examples import EXAMPLES, NOISE, SHARE, SIZE
from logreg.limits import LIMITS
from logreg.phrases import percent
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.source import OWN_FILE, PASTED, Reading, Source, StoredFile
from logreg.state.switching import switched, table_titles
from logreg.state.tables import regenerated
from logreg.state.widgets.display import say
from logreg.state.widgets.files import read_file, sheet_picker, uploader
from logreg.state.widgets.navigation import PAGES
from logreg.state.work import Work

_PASTE_SCRIPT = Path(__file__).with_name("paste.js").read_text("utf-8")
_MESSAGE_BYTES = 2**20  # left for the rest of the message that carries a paste


def intake() -> None:
    visit = session.visit()
    _source_chooser(visit.work)
    uploader("Or your own CSV or Excel file", "upload", _take_upload, labelled=False)
    _paste_box()
    if reading := visit.reading_in_hand:
        sheet_picker(reading, "sidebar")
    if visit.refusal and visit.refusal.reading:
        st.page_link(PAGES["Data"], label="Change how the refused file is read")


def _take_upload(file: StoredFile) -> None:
    read_file(Reading(file))
    # A file can be dropped there too, though a lesson keeps its own table and hides the sidebar.
    if session.connection().page == "Learn" and not session.visit().refusal:
        st.toast("Your file is open in the Playground.")


def _paste_box() -> None:
    connection = session.connection()
    key = f"paste {connection.uploads}"
    megabytes = min(st.get_option("server.maxWidgetStateSize"), LIMITS.megabytes)

    def on_paste() -> None:
        if text := (session.widget_value(key) or {}).get("text"):
            connection.undrawn.add(key)
            read_file(Reading(StoredFile(PASTED, text.encode(errors="replace"))))
            # A new key closes the box. One whose text was refused stays, so that the text can be mended.
            connection.uploads += connection.visit.refusal is None

    words = {
        "label": "Cells from a spreadsheet",
        "help": explain("paste"),
        "submit": "Use this table",
        "tooLarge": f"That is too much to paste: the limit is about {megabytes} MB. Upload it as a file instead.",
    }
    said = connection.visit.refusal.message if connection.visit.refusal else ""
    refusal = said if PASTED in said else ""
    most_bytes = min(st.get_option("server.maxWidgetStateSize") * 10**6 - _MESSAGE_BYTES, LIMITS.megabytes * 2**20)
    with st.popover("Paste a table instead", type="tertiary", key=f"{key} popover"):
        box = st.components.v2.component("paste", js=_PASTE_SCRIPT, isolate_styles=False)
        box(key=key, data=words | {"mostBytes": most_bytes, "refusal": refusal}, on_text_change=on_paste)


def _source_chooser(work: Work) -> None:
    source, own = work.source, work.on_table(OWN_FILE)
    titles = table_titles(work)
    more: dict[str, Any] = {"options": titles, "format_func": titles.get}
    session.bound(
        st.selectbox, "Table", f"source {own and own.source.serial}", work.key, session.changing(switched), **more
    )
    if example := EXAMPLES.get(source.key):
        if example.generate:
            _generator_controls(source)
        else:
            say(f"Data: {example.credit}", "credit")


def _generator_controls(source: Source) -> None:
    resize = session.changing(lambda work, size: regenerated(work, size=size))
    add_noise = session.changing(lambda work, noise: regenerated(work, noise=noise))
    sizes = sorted({50, 100, 200, 400, 1000, 2000, int(SIZE.high), source.size or 50})
    left, right = st.columns(2, gap="medium")
    with left:
        session.bound(st.select_slider, SIZE.label, "size", source.size, resize, options=sizes)
    with right:
        more: dict[str, Any] = {"min_value": 0.0, "max_value": 1.0, "step": 0.05}
        session.bound(st.slider, NOISE.label, "noise", source.noise, add_noise, **more)
    if source.share:
        shares = sorted({SHARE.low, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, SHARE.high, source.share})
        change = session.changing(lambda work, share: regenerated(work, share=share))
        session.bound(st.select_slider, SHARE.label, "share", source.share, change, options=shares, format_func=percent)
