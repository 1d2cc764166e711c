"""Answers the browser's requests for scenes ahead. They pass Streamlit by, so a real move never queues behind one."""

import json

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from logreg.shell.starting import loaded_app

_LONGEST_REQUEST = 100_000


async def _scenes(request: Request) -> Response:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > _LONGEST_REQUEST:
        return Response(status_code=413)
    return await run_in_threadpool(_answer, await request.body())


def _answer(body: bytes) -> Response:
    loaded_app()  # a tab from before a restart may ask while the app is still being imported
    from logreg.state.prefetch import Prefetch, Wanted

    try:
        sent = json.loads(body)
        prefetch, held = Prefetch.of_token(sent["token"]), sent["held"]
        position, most, width = (int(sent[name]) for name in ("position", "most", "width"))
        wanted = Wanted(str(sent["slider"]), position, most, width, None if held is None else frozenset(held))
    except (KeyError, TypeError, ValueError, OverflowError):
        return Response(status_code=400)
    if not prefetch or wanted.slider not in prefetch.stops:
        return Response(status_code=204)  # the work has moved on since
    return JSONResponse(prefetch.next_scenes(wanted))


# Streamlit does not put `server.baseUrlPath` before an app's own routes.
PREFETCH = Route("/{base:path}stage-scenes", _scenes, methods=["POST"])
