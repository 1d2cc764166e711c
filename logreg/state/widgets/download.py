"""A download that is built after its click has come in, and so after every edit that was made before it.

Streamlit's own button names its file anew on each run, so a click just after an edit asks for one that is gone.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from logreg.export.streams import Stream
from logreg.numerics.resumable import Resumable
from logreg.stage.assets import joined
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.waiting import awaited

_PIECE_BYTES = 2**21

Builder = Callable[[Results], Resumable[str] | Resumable[bytes] | None]


def download(label: str, file_name: str, build: Builder, primary: bool = False) -> None:
    """`build` gives the work that makes the file, or None while it waits for other jobs."""
    key, asked = _click(label)
    place = st.container(width="content")

    def content(results: Results) -> str | None:
        work = build(results)
        return results.job(key, asked, lambda: _packing(work), "Making the file").result if work else None

    if not asked:
        session.visit().results().forget(key)
    made = awaited(content, "Making the file") if asked else None
    with place:
        _button(label, file_name, primary, content=made)


def streamed_download(label: str, file_name: str, stream: Stream, primary: bool = False) -> None:
    """For a file that may be too large to hold. The caller keeps the stream."""
    _button(label, file_name, primary, address=stream.address)


def _click(label: str) -> tuple[str, str | None]:
    """The button's key, and the click that awaits its file."""
    key = f"download {label}"
    return key, (session.widget_value(key) or {}).get("asked")


def _button(label: str, file_name: str, primary: bool, **file: str | None) -> None:
    key, asked = _click(label)
    button = st.components.v2.component(
        "download", js=downloading_script(Path(__file__).with_suffix(".js")), isolate_styles=False
    )
    data = {"label": label, "name": file_name, "primary": primary, "asked": asked, **file}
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
