"""A download that is built after its click has come in, and so after every edit that was made before it.

Streamlit's own button names its file anew on each run, so a click just after an edit asks for one that is gone.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from logreg.numerics.resumable import Resumable
from logreg.stage.assets import joined
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.waiting import awaited

_PIECE_BYTES = 2**21

Builder = Callable[[Results], Resumable[str] | Resumable[bytes] | None]


def download(label: str, file_name: str, build: Builder, primary: bool = False) -> None:
    """`build` gives the work that makes the file, or None while it waits for other jobs."""
    key, place = f"download {label}", st.container(width="content")
    asked = (session.widget_value(key) or {}).get("asked")

    def content(results: Results) -> str | None:
        work = build(results)
        return results.job(key, asked, lambda: _packing(work), "Making the file").result if work else None

    if not asked:
        session.visit().results().forget(key)
    data = {"label": label, "name": file_name, "primary": primary, "asked": asked}
    data["content"] = awaited(content, "Making the file") if asked else None
    with place:
        button = st.components.v2.component(
            "download", js=downloading_script(Path(__file__).with_suffix(".js")), isolate_styles=False
        )
        button(key=key, data=data, on_asked_change=lambda: None, width="content")


def downloading_script(*files: Path) -> str:
    """A script that can call `saveFile`."""
    return joined(Path(__file__).with_name("save_file.js"), *files)


def packed(content: str | bytes) -> Resumable[str]:
    """As `saveFile` takes it."""
    raw, gzip = content.encode() if isinstance(content, str) else content, zlib.compressobj(1, wbits=31)
    pieces = []
    for first in range(0, len(raw), _PIECE_BYTES):
        pieces.append(gzip.compress(raw[first : first + _PIECE_BYTES]))
        yield None
    return b64encode(b"".join([*pieces, gzip.flush()])).decode()


def _packing(work: Resumable[str] | Resumable[bytes]) -> Resumable[str]:
    return (yield from packed((yield from work)))
