"""Whom a fresh server answers. It runs in this process, with no socket and with both address lookups mocked."""

import asyncio
import contextlib
import queue
import runpy
import socket
import sys
import webbrowser
from unittest.mock import AsyncMock, Mock
from urllib.parse import urlsplit

import pytest
import streamlit as st
from streamlit import config, net_util
from streamlit.runtime import Runtime
from streamlit.web import bootstrap

from logreg.shell import launch
from logreg.shell.hosting import NoDelay

CLASS = "--server.address=192.168.1.20"
NAMED = "--browser.serverAddress=maths.school.test"
LISTED = "--server.allowedHosts=*.school.test"


@pytest.fixture(autouse=True)
def lookups(monkeypatch):
    made = []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: made.append("internal"))
    monkeypatch.setattr(net_util, "get_external_ip", lambda: made.append("external"))
    return made


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Runs the `logreg` command up to where it would listen, and gives the app that it would serve."""
    monkeypatch.chdir(tmp_path)
    for name in ("_main_script_path", "_config_options", "_server_mode"):
        monkeypatch.setattr(config, name, getattr(config, name))
    monkeypatch.setattr(Runtime, "_instance", None)
    monkeypatch.setattr(bootstrap, "run", plain := Mock())
    monkeypatch.setattr(bootstrap, "run_asgi_app", asgi := Mock())

    def start(*flags):
        monkeypatch.setattr(sys, "argv", ["logreg", "--server.headless=true", *flags])
        with pytest.raises(SystemExit, match="0"):
            launch.main()
        if plain.called:
            return st.App(plain.call_args.args[0])
        script, target = asgi.call_args.args[:2]
        return runpy.run_path(script)[target.partition(":")[2]]

    return start


@contextlib.asynccontextmanager
async def running(app):
    events, replies = asyncio.Queue(), asyncio.Queue()
    lifespan = asyncio.create_task(app({"type": "lifespan"}, events.get, replies.put))
    await events.put({"type": "lifespan.startup"})
    assert (await asyncio.wait_for(replies.get(), 30))["type"] == "lifespan.startup.complete"
    try:
        yield
    finally:
        await events.put({"type": "lifespan.shutdown"})
        await lifespan


def exchange(app, scope, events, **headers):
    """What the app sends in answer to its very first request."""
    scope |= {
        "headers": [(name.encode(), value.encode()) for name, value in headers.items() if value is not None],
        "query_string": b"",
        "client": ("127.0.0.1", 50000),
    }
    sent = []

    async def receive():
        return events.pop(0)

    async def send(message):
        sent.append(message)

    async def run():
        async with running(app):
            await app(scope, receive, send)

    asyncio.run(run())
    return sent


def connects(app, host, origin):
    events = [{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1000}]
    sent = exchange(app, {"type": "websocket", "path": "/_stcore/stream"}, events, host=host, origin=origin)
    return sent[0]["type"] == "websocket.accept"


def request(app, host, origin=None, method="GET", path="/_stcore/health"):
    scope = {"type": "http", "method": method, "path": path}
    head, *body = exchange(app, scope, [{"type": "http.request"}], host=host, origin=origin)
    return head["status"], b"".join(part["body"] for part in body).decode()


def test_streamlit_alone_would_look_up_its_address(start, lookups):
    assert not connects(st.App(start().script_path), "localhost:8501", "https://other.test")
    assert lookups == ["internal", "external"]


@pytest.mark.parametrize("flags", [(), (CLASS,), (NAMED,), ("--server.allowedHosts=localhost",)])
@pytest.mark.parametrize(
    "origin",
    [
        "https://other.test",
        "http://localhost.other.test:8501",
        "http://localhost:8501@other.test",
        "http://localhost.:8501",
        "http://192.0.2.7:8501",
        "http://[::1]:8501",
        "http://[",
        "null",
        "",
    ],
)
def test_a_foreign_origin_is_refused_without_a_lookup(start, lookups, flags, origin):
    assert not connects(start(*flags), "localhost:8501", origin)
    assert lookups == []


def test_a_malformed_host_repeated_in_the_origin_causes_no_lookup(start, lookups):
    assert not connects(start(), "192.0.2.7/path", "http://192.0.2.7/path")
    assert lookups == []


@pytest.mark.parametrize("flags", [(), (CLASS,), (NAMED,), (LISTED,), ("--server.enableCORS=false",)])
@pytest.mark.parametrize("host", ["other.test:8501", "127.0.0.1.other.test", "localhost.other.test", "[", "", None])
def test_a_rebound_name_gets_no_websocket(start, lookups, flags, host):
    assert not connects(start(*flags), host, f"http://{host}" if host else None)
    assert lookups == []


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/"),
        ("GET", "/_stcore/health"),
        ("GET", "/_stcore/metrics"),
        ("GET", "/media/predictions.csv"),
        ("PUT", "/_stcore/upload_file/visitor/file"),
        ("DELETE", "/_stcore/upload_file/visitor/file"),
    ],
)
@pytest.mark.parametrize(
    ("host", "origin", "cure"),
    [
        ("other.test:8501", None, "--browser.serverAddress=other.test"),
        ("localhost:8501", "https://other.test", "--server.corsAllowedOrigins"),
    ],
)
def test_every_route_refuses_and_names_the_cure(start, caplog, method, path, host, origin, cure):
    status, text = request(start(), host, origin, method, path)
    assert status == 403
    assert cure in text
    assert cure in caplog.text


@pytest.mark.parametrize(
    ("flags", "host"),
    [
        *(((), host) for host in ("localhost", "localhost:9000", "LocalHost.:1", "127.0.0.1:8501", "[::1]:8502")),
        ((CLASS,), "192.168.1.20:8501"),
        ((), "192.168.1.20:8080"),  # behind nginx
        ((NAMED,), "maths.school.test:8080"),
        ((NAMED,), "localhost:8501"),
        ((LISTED,), "maths.school.test"),
        (("--server.address=Teacher.local",), "teacher.local:8501"),
    ],
)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_its_own_pages_connect(start, lookups, flags, host, scheme):
    assert connects(start(*flags), host, f"{scheme}://{host}")
    assert lookups == []


@pytest.mark.parametrize(
    ("flags", "origin"),
    [
        ((), None),
        ((), "http://localhost:9000"),
        ((NAMED,), "https://maths.school.test"),
        (("--server.corsAllowedOrigins=https://portal.test",), "https://portal.test"),
        (("--server.enableCORS=false",), "https://other.test"),
    ],
)
def test_other_origins_that_are_allowed_need_no_lookup(start, lookups, flags, origin):
    assert connects(start(*flags), "127.0.0.1:8501", origin)
    assert lookups == []


def test_a_list_of_hosts_replaces_the_defaults_for_pages_as_for_the_websocket(start):
    status, text = request(start(LISTED), "localhost:8501")
    assert status == 403
    assert "--server.allowedHosts=localhost" in text


@pytest.mark.parametrize(
    ("flags", "url"),
    [
        ((), "http://127.0.0.1:8501/"),
        ((CLASS, "--server.port=9000", "--server.baseUrlPath=logreg"), "http://192.168.1.20:9000/logreg"),
        ((CLASS, NAMED), "http://maths.school.test:8501/"),
        (("--server.address=0.0.0.0",), "http://localhost:8501/"),
        (("--server.address=::1",), "http://[::1]:8501/"),
    ],
)
def test_it_opens_the_browser(start, monkeypatch, flags, url):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    health = urlsplit(url).path.rstrip("/") + "/_stcore/health"
    assert request(start("--server.headless=false", *flags), "localhost", path=health)[0] == 200
    assert opened.get(timeout=10) == url


def test_a_websockets_short_answers_are_not_held_back():
    class Connection:
        transport = Mock()

        async def receive(self): ...

    with socket.socket() as own:
        Connection.transport.get_extra_info.return_value = own
        asyncio.run(NoDelay(app := AsyncMock())({"type": "websocket"}, Connection().receive, None))
        assert own.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) and app.await_count == 1
