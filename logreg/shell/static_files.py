"""Serves the scripts and styles of the stage and of Streamlit, each compressed once, for a browser to keep."""

import gzip
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from logreg.stage.assets import SERVED, script, served_folder, stylesheet
from logreg.stage.plotly_script import plotly_script

_STAGE = {"stage.js": script, "stage.css": stylesheet, "plotly.js": plotly_script}
_HINTS = {"stage.js": "rel=modulepreload", "stage.css": "rel=preload; as=style", "plotly.js": "rel=preload; as=script"}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


class _File:
    def __init__(self, name: str, read: Callable[[], bytes]) -> None:
        self._media_type, self._read = _MEDIA_TYPES[Path(name).suffix], read
        self._compressed = b""
        self._compressing = Lock()  # a class arrives all at once

    async def response(self, request: Headers) -> Response:
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.get("accept-encoding", ""):
            content = self._compressed or await run_in_threadpool(self.compress)
            headers["Content-Encoding"] = "gzip"
        else:
            content = await run_in_threadpool(self._read)
        return Response(content, headers=headers, media_type=self._media_type)

    def compress(self) -> bytes:
        with self._compressing:
            self._compressed = self._compressed or gzip.compress(self._read(), 4)
        return self._compressed


class StaticFiles:
    """Streamlit leaves its own files uncompressed, because `GZipMiddleware` would do the work anew for each visitor.

    With each page goes a hint to fetch the stage's files, which would otherwise wait for Streamlit to start.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and scope["method"] == "GET":
            request = Headers(scope=scope)
            folders, name = scope["path"].split("/")[-3:-1], scope["path"].rpartition("/")[2]
            if folders[:1] == [SERVED]:  # of any version, since a tab may outlast an upgrade
                file = _stage_files().get(name)
                answer = await file.response(request) if file else Response(status_code=404)
            elif file := _streamlit_files().get("/".join([*folders, name])):
                answer = await file.response(request)
            elif request.get("accept", "").startswith("text/html"):
                send = _with_hints(send)
        await answer(scope, receive, send)


def compress_ahead() -> None:
    """The files that a browser asks for first."""
    first = [file for path, file in _streamlit_files().items() if "/index." in path]
    for file in (*first, *_stage_files().values()):
        file.compress()


@cache
def _stage_files() -> dict[str, _File]:
    return {name: _File(name, lambda text=text: text().encode()) for name, text in _STAGE.items()}  # type: ignore[misc]


@cache
def _streamlit_files() -> dict[str, _File]:
    """Their names change with their contents."""
    root = Path(st.__file__).parent / "static"
    paths = [path for suffix in _MEDIA_TYPES for path in root.glob(f"static/*/*{suffix}")]
    return {path.relative_to(root).as_posix(): _File(path.name, path.read_bytes) for path in paths}


def _with_hints(send: Send) -> Send:
    """The addresses are relative, like Streamlit's own, so they hold under any prefix."""

    async def hinting(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] in (200, 304):
            links = (f"<{served_folder()}/{name}>; {hint}" for name, hint in _HINTS.items())
            MutableHeaders(scope=message).append("Link", ", ".join(links))
        await send(message)

    return hinting
