"""What surrounds every page: the menu, the sidebar and the messages."""

from collections.abc import Callable
from pathlib import Path
from threading import Thread

import streamlit as st
from threadpoolctl import threadpool_limits

from logreg.data.reading.worker import WORKERS
from logreg.shell.kept_parts import register_parts
from logreg.shell.messages import messages
from logreg.shell.save import save_menu
from logreg.shell.sidebar import sidebar
from logreg.shell.tab import answer_tab, listen_to_tab
from logreg.state import session
from logreg.state.streamlit_internals import has_other_visitors, keep_uploads_in_memory, skip_use_warning
from logreg.state.widgets.display import refusals_shown, say
from logreg.state.widgets.live_stage import register_stage
from logreg.state.widgets.navigation import PAGES

_FOLDER = Path(__file__).parent
_PRESENTING = """<style>
[data-testid=stSidebar], [data-testid=stHeader], .history { display: none !important }
[data-testid=stMain] [data-testid=stMainBlockContainer] { padding-top: 1rem }
</style>"""

# Each visitor has a thread already. BLAS threads that wait on each other's core can be a hundred times slower.
# This call keeps its thread for ever, so it must not be a visitor's.
_limiting = Thread(target=threadpool_limits, args=(1,))
_limiting.start()
_limiting.join()
register_parts()
skip_use_warning()
WORKERS.are_needed = has_other_visitors


def run_app() -> None:
    keep_uploads_in_memory()
    st.set_page_config("Logistic Regression Playground", _FOLDER / "icon.svg", layout="wide")
    pages = [st.Page(path, title=name, default=name == "Playground") for name, path in PAGES.items()]
    page = st.navigation(pages, position="top")
    register_stage()
    st.logo(str(_FOLDER / "icon.svg"), size="large")
    st.html(_FOLDER / "shell.css")
    tab = st.container(key="tab_holder")
    if listen_to_tab():
        with session.whole_run(page.title):
            _draw(page.title, page.run)
    with tab:
        answer_tab()
        if session.has_begun():
            save_menu()  # after the page, whose changes may have come with the click


def _draw(title: str, run_page: Callable[[], None]) -> None:
    with st.sidebar:
        sidebar()
    above = st.container(key="messages")
    if session.work().view.presenting and title == "Playground":
        st.html(_PRESENTING)
    if session.work().source.is_blank and title not in ("Playground", "Learn"):
        say("Your drawing needs dots of both colours before there is anything to show here.", "note")
        st.page_link(PAGES["Playground"], label=":primary[Go on drawing]")
    else:
        with refusals_shown():
            run_page()
    with above:  # after the page, which may have something to add
        messages(session.visit(), title)
