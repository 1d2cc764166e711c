"""Logistic Regression Playground. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from logreg.shell.hosting import NoDelay, RequestGuard, open_browser
from logreg.shell.stage_files import STAGE_FILES


def main() -> None:
    """Runs on every rerun. It is defined here because Streamlit looks for the pages beside its file."""
    from logreg.shell.app import run_app  # not earlier: a component declared before the server starts is lost

    run_app()


# `streamlit run` finds this assignment by reading the file, and so has the guard in place before the first request.
app = st.App(
    main, routes=[STAGE_FILES], middleware=[Middleware(RequestGuard), Middleware(NoDelay)], lifespan=open_browser
)
