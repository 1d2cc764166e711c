"""Serves the stage's script, its style and Plotly, compressed. Inside the component they would go with every answer."""

import gzip
from functools import cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from logreg.stage.assets import PLOTLY_FOLDER, SERVED, script, stylesheet

_FILES = {
    "stage.js": ("text/javascript", lambda: script().encode()),
    "stage.css": ("text/css", lambda: stylesheet().encode()),
    "plotly.js": ("text/javascript", (PLOTLY_FOLDER / "plotly.min.js").read_bytes),
}


def _stage_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _FILES:
        return Response(status_code=404)
    media_type, read = _FILES[name]
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(read(), headers=headers, media_type=media_type)
    return Response(_compressed(name), headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_FILES[name][1](), 4)


# Streamlit does not put `server.baseUrlPath` before an app's own routes.
STAGE_FILES = Route(f"/{{base:path}}{SERVED}/{{version}}/{{name}}", _stage_file)
