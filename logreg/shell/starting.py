"""The server answers before the app is loaded, so that a browser starts Streamlit's script in the meantime.

What app.py imports must therefore stay light: no NumPy, no pandas and no screen.
"""

import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from threading import Lock, Thread

import streamlit as st

from logreg.shell.hosting import open_browser
from logreg.shell.static_files import compress_ahead

_loading = Lock()  # two threads that import modules in a cycle can each see the other's half made


def loaded_app() -> Callable[[], None]:
    with _loading:
        from logreg.shell.app import run_app
    return run_app


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    for task in (compress_ahead, _load):
        Thread(target=task, daemon=True).start()
    open_browser()
    yield


def _load() -> None:
    """Importing makes next to no garbage, but looking for it would take a fifth of the time."""
    gc.disable()
    try:
        loaded_app()
    finally:
        gc.freeze()  # or each full collection would go through it all again, and stop everyone for a tenth of a second
        gc.enable()
