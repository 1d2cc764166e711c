"""What surrounds every page: the menu, the sidebar and the messages."""

from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

from logreg.shell.sidebar import sidebar
from logreg.state import session
from logreg.state.widgets.display import refusals_shown, say
from logreg.state.widgets.live_stage import register_stage
from logreg.state.widgets.navigation import menu

_FOLDER = Path(__file__).parent
_PRESENTING = """<style>
[data-testid=stSidebar], [data-testid=stHeader] { display: none }
[data-testid=stMain] [data-testid=stMainBlockContainer] { padding-top: 1rem }
</style>"""

# Each visitor has a thread already. BLAS threads that wait on each other's core can be a hundred times slower.
threadpool_limits(1)


def run_app() -> None:
    # Starlette would spool an upload of over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    st.set_page_config("Logistic Regression Playground", _FOLDER / "icon.svg", layout="wide")
    page = menu()
    visit = session.visit()
    visit.views_on_page.clear()
    visit.undrawn.clear()
    register_stage()
    st.logo(str(_FOLDER / "icon.svg"), size="large")
    st.html(_FOLDER / "shell.css")

    with st.sidebar:
        sidebar()
    messages = st.container(key="messages")
    if visit.workspace.view.presenting and page.title == "Playground":
        st.html(_PRESENTING)
    with messages:
        for problem in filter(None, (visit.refusal, visit.workspace.problem)):
            say(problem, "error")
    with refusals_shown():
        page.run()
    with messages:
        while visit.notes:
            say(visit.notes.pop(0), "note")
    session.update_address()
