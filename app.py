"""Logistic Regression Playground. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from logreg.shell.hosting import NoDelay, RequestGuard
from logreg.shell.prefetch_route import PREFETCH
from logreg.shell.starting import lifespan, loaded_app
from logreg.shell.static_files import StaticFiles
from logreg.shell.streamed_files import StreamedFiles


def main() -> None:
    """Runs on every rerun. It is defined here because Streamlit looks for the pages beside its file."""
    loaded_app()()


# `streamlit run` finds this assignment by reading the file, and so has the guard in place before the first request.
app = st.App(
    main,
    routes=[PREFETCH],
    middleware=[Middleware(RequestGuard), Middleware(NoDelay), Middleware(StaticFiles), Middleware(StreamedFiles)],
    lifespan=lifespan,
)
