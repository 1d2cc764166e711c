"""What is imported before the server answers, and how its files are served."""

import asyncio
import gzip
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response

import logreg
from logreg.shell import static_files
from logreg.stage.assets import served_folder

SCRIPT = next((Path(st.__file__).parent / "static/static/js").glob("index.*.js"))


def imported_by(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    root = Path(__file__).parents[2]
    return set(subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout.split())


def test_the_server_starts_without_the_heavy_libraries():
    assert not imported_by("import app") & {"numpy", "pandas", "pyarrow", "scipy", "logreg.state", "logreg.screens"}


def test_the_package_still_offers_every_name():
    everything = {}
    exec("from logreg import *", everything)
    assert {"train", "InputError"} <= set(logreg.__all__) <= set(everything) & set(dir(logreg))
    assert not hasattr(logreg, "nothing")


async def get(path, status=200, **headers):
    """`status` is Streamlit's, should the request reach it."""
    named = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    sent = asyncio.Queue()
    app = static_files.StaticFiles(Response(b"Streamlit's", status))
    await app({"type": "http", "method": "GET", "path": path, "headers": named}, None, sent.put)
    head, body = await sent.get(), await sent.get()
    return head["status"], Headers(raw=head["headers"]), body["body"]


@pytest.mark.parametrize("prefix", ["", "/maths/logreg"])
def test_streamlits_script_is_compressed_for_those_who_accept_that(prefix):
    path = f"{prefix}/static/js/{SCRIPT.name}"
    _, headers, body = asyncio.run(get(path, accept_encoding="gzip, deflate"))
    assert gzip.decompress(body) == SCRIPT.read_bytes()
    assert (headers["content-encoding"], headers["vary"]) == ("gzip", "Accept-Encoding")
    assert "immutable" in headers["cache-control"]
    _, headers, body = asyncio.run(get(path))
    assert body == SCRIPT.read_bytes()
    assert "content-encoding" not in headers


def test_thirty_visitors_cost_one_compression_away_from_the_event_loop(monkeypatch):
    threads = []
    monkeypatch.setattr(gzip, "compress", lambda *_: threads.append(threading.current_thread()) or b"small")
    fresh = static_files._streamlit_files.__wrapped__()
    monkeypatch.setattr(static_files, "_streamlit_files", lambda: fresh)

    async def rush():
        return await asyncio.gather(*(get(f"/static/js/{SCRIPT.name}", accept_encoding="gzip") for _ in range(30)))

    assert {body for *_, body in asyncio.run(rush())} == {b"small"}
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()


@pytest.mark.parametrize("path", ["/", "/static/js/none.js", "/static/js/../../index.html", "/_stcore/health"])
def test_any_other_path_is_left_to_streamlit(path):
    assert asyncio.run(get(path, accept_encoding="gzip"))[2] == b"Streamlit's"


@pytest.mark.parametrize(("status", "hinted"), [(200, True), (304, True), (301, False)])
def test_a_page_names_the_stages_files(status, hinted):
    _, headers, _ = asyncio.run(get("/tune", status, accept="text/html,*/*"))
    assert (f"<{served_folder()}/plotly.js>; rel=preload; as=script" in headers.get("link", "")) == hinted
