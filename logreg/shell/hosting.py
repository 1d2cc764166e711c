"""What the server does before any page runs: it refuses other sites' requests, and opens the browser."""

import ipaddress
import logging
import socket
import threading
import webbrowser
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_LOG = logging.getLogger(__name__)


class RequestGuard:
    """Checks Host and Origin on every route, ahead of Streamlit.

    Streamlit checks only the websocket, and asks an outside service for this machine's address before it refuses an
    Origin. No option stops that without admitting every Origin.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] != "lifespan" and (reason := _refusal(Headers(scope=scope))):
            _LOG.warning("Refused a request. %s", reason)
            answer = PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose(1008)
        await answer(scope, receive, send)


class NoDelay:
    """Switches Nagle's algorithm off on each websocket, or a short answer waits 40 ms for the browser's ACK.

    asyncio would do this itself, but does not recognise the socket that Streamlit binds as TCP. ASGI has no way to the
    socket, so this goes through uvicorn's connection, and does nothing under another server.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        transport = getattr(getattr(receive, "__self__", None), "transport", None)
        if transport:
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self.app(scope, receive, send)


def _refusal(headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    name = _hostname(host).rstrip(".")
    if not name:
        return "The request has no valid Host header."
    if not _is_own_name(name):
        option = "server.allowedHosts" if st.get_option("server.allowedHosts") else "browser.serverAddress"
        return f"This app does not answer to {name!r}. If that is your server's name, start it with --{option}={name}"
    if origin is not None and not _is_trusted_origin(origin, host):
        return (
            f"A page at {origin!r} may not use the app at {host!r}. "
            "A proxy must pass the Host header on unchanged, or its address must be in --server.corsAllowedOrigins."
        )
    return None


def _is_own_name(name: str) -> bool:
    # Streamlit holds the websocket to this list alone, so a page served under any other name would never connect.
    if patterns := st.get_option("server.allowedHosts"):
        return any(fnmatchcase(name, pattern.strip().lower().rstrip(".")) for pattern in patterns)
    try:
        ipaddress.ip_address(name)  # DNS rebinding needs a name, so any address is safe
    except ValueError:
        own = ("localhost", st.get_option("server.address") or "", st.get_option("browser.serverAddress"))
        return name in {_hostname(address).rstrip(".") for address in own}
    return True


def _is_trusted_origin(origin: str, host: str) -> bool:
    """True only of origins that Streamlit accepts before it comes to its lookups."""
    if not st.get_option("server.enableCORS"):
        return True
    if not (name := _hostname(origin)):
        return False
    listed = (st.get_option("browser.serverAddress"), *st.get_option("server.corsAllowedOrigins"))
    return urlsplit(origin).netloc == host or name in {
        "localhost",
        "127.0.0.1",
        *map(_hostname, listed),
    }


def _hostname(address: str) -> str:
    """The host of a URL or of `host:port`, in lower case. Empty if it is malformed."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""


def open_browser() -> None:
    """Streamlit does this for a plain script, but not for an `st.App`."""
    if not st.get_option("server.headless"):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(_own_url(),), daemon=True).start()


def _own_url() -> str:
    name, bound = st.get_option("browser.serverAddress"), st.get_option("server.address")
    if name == "localhost" and bound and bound not in ("0.0.0.0", "::"):
        name = f"[{bound}]" if ":" in bound else bound
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{name}:{st.get_option('browser.serverPort')}/{st.get_option('server.baseUrlPath').strip('/')}"
