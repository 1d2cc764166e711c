"""The server answers before the app is loaded, so that a browser starts Streamlit's script in the meantime.

What app.py imports must therefore stay light: no NumPy, no pandas and no screen.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from threading import Lock, Thread

import streamlit as st

from logreg.shell.hosting import open_browser

_loading = Lock()  # two threads that import modules in a cycle can each see the other's half made


def loaded_app() -> Callable[[], None]:
    with _loading:
        from logreg.shell.app import run_app
    return run_app


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    Thread(target=loaded_app, name="loading", daemon=True).start()
    open_browser()
    yield
