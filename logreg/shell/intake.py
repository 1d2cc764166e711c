"""The top of the sidebar: where the table comes from."""

from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from logreg.data.examples import EXAMPLES, NOISE, SIZE
from logreg.limits import LIMITS
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.address import OWN_FILE
from logreg.state.stored_file import StoredFile
from logreg.state.widgets.display import say
from logreg.state.widgets.files import EXTENSIONS, sheet_picker
from logreg.state.widgets.navigation import PAGES
from logreg.state.widgets.opening import open_file, reading_in_hand, refused_reading
from logreg.state.workspace import Workspace, example_source


def intake() -> None:
    visit = session.visit()
    chooser = st.container()
    st.file_uploader(
        "Or your own CSV or Excel file",
        EXTENSIONS,
        key=f"upload {visit.uploads}",
        on_change=_take_upload,
        help=explain("upload"),
        max_upload_size=LIMITS.megabytes,
    )
    with st.popover("Paste a table instead", type="tertiary"), st.form("paste", clear_on_submit=True, border=False):
        pasted = st.text_area("Cells from a spreadsheet", height=160, help=explain("paste"))
        if st.form_submit_button("Use this table"):
            open_file("the pasted table", StoredFile(pasted.encode()))
    if visit.unread:
        with st.spinner("Reading the file…", show_time=True):
            open_file(*visit.unread)
            visit.unread = None
    with chooser:
        _source_chooser()
    if reading := reading_in_hand():
        sheet_picker(reading, "sidebar")
    if refused_reading():
        st.page_link(PAGES["Data"], label=":primary[Change how the refused file is read]")


def _take_upload() -> None:
    """Keep the bytes and give the visitor an empty uploader, because Streamlit copies a held file on every run."""
    visit, context = session.visit(), get_script_run_ctx()
    upload = session.widget_value(f"upload {visit.uploads}")
    if not isinstance(upload, UploadedFile):
        return
    visit.unread = upload.name, StoredFile(upload.getvalue())
    upload.truncate(0)  # Streamlit keeps this object until the run ends
    visit.uploads += 1
    visit.undrawn.add("upload")
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)


def _source_chooser() -> None:
    visit = session.visit()
    source = visit.workspace.source
    titles = {key: example.title + " (generated)" * bool(example.generate) for key, example in EXAMPLES.items()}
    if visit.own:
        titles = {OWN_FILE: visit.own.source.name} | titles

    def choose(key: str) -> None:
        visit.open(visit.own if key == OWN_FILE and visit.own else Workspace.of_example(key))

    key = f"source {visit.own and visit.own.source.serial}"
    chosen = source.example or OWN_FILE
    session.bound(
        st.selectbox, "Table", key, chosen, choose, options=titles, format_func=titles.get, help=explain("source")
    )
    if source.example is None:
        return
    example = EXAMPLES[source.example]
    say(example.story, "quiet")
    if example.generate:
        _generator_controls(source.example)
    else:
        say(f"Data: {example.credit}", "credit")


def _generator_controls(key: str) -> None:
    visit = session.visit()
    source = visit.workspace.source

    def regenerate(size: int | None, noise: float) -> None:
        old = visit.workspace
        visit.open(Workspace(example_source(key, size, noise), EXAMPLES[key].choices, old.settings.but(start=())))

    sizes = sorted({50, 100, 200, 400, 1000, 2000, int(SIZE.high), source.size or 50})
    left, right = st.columns(2, gap="medium")
    with left:
        more: dict[str, Any] = {"options": sizes, "help": explain("size")}
        session.bound(st.select_slider, SIZE.label, "size", source.size, lambda n: regenerate(n, source.noise), **more)
    with right:
        more = {"min_value": 0.0, "max_value": 1.0, "step": 0.05, "help": explain("noise")}
        session.bound(st.slider, NOISE.label, "noise", source.noise, lambda n: regenerate(source.size, n), **more)
