"""Serves the files of `export/streams.py`. Streamlit's own downloads hold a file whole, and then copy it."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response, StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from logreg.export.streams import FOLDER, stream_at

_HEADERS = {
    "Content-Disposition": "attachment",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Accel-Buffering": "no",  # or nginx would spool a visitor's rows to its disk
}
_THIS_MACHINE = "127.0.0.1", "::1"


class StreamedFiles:
    """Not a route, since Streamlit would then compress every answer, which takes several times as long."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and scope["method"] == "GET":
            folder, _, secret = scope["path"].rpartition("/")
            if folder.endswith(f"/{FOLDER}"):
                answer = _answer(secret, nearby=(scope.get("client") or [""])[0] in _THIS_MACHINE)
        await answer(scope, receive, send)


def _answer(secret: str, nearby: bool) -> ASGIApp:
    """Compressing takes longer than making the file, so it pays only over a network."""
    if not (stream := stream_at(secret)):
        return Response(status_code=404)
    response = StreamingResponse(stream.pieces(), headers=_HEADERS, media_type=stream.media_type)
    return response if nearby else GZipMiddleware(response, compresslevel=1)
