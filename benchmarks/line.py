"""A line to the app that does what Streamlit's own script does in a browser, and counts the bytes that cross it."""

import asyncio
import gzip
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.BidiComponent_pb2 import BidiComponent
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

_PATIENCE_SECONDS = 120
_KEPT_RUNS = 2  # Streamlit's global.maxCachedMessageAge
_BOUNDARY = "----VisitorFormBoundary7MA4YWxkTrZu0gW"


class Shown(NamedTuple):
    component: BidiComponent
    fragment: str


class _CountingSocket(ClientConnection):
    """It offers compression, as a browser does, and counts beneath it."""

    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


class Line:
    def __init__(self, address: str, http: requests.Session, socket: _CountingSocket) -> None:
        self.shown: dict[str, Shown] = {}  # the page's components, by name
        self.timers: dict[str, float] = {}  # the fragments that ask to be run again, and after how many seconds
        self.errors: list[str] = []
        self._address, self._http, self._socket = address, http, socket
        self._session = self._page = self._uploader = ""
        self._pages: dict[str, str] = {}
        self._runs = self._fetched = 0
        self._kept: dict[str, tuple[ForwardMsg, int]] = {}  # large messages, and the run that last used each

    @property
    def received(self) -> int:
        return self._socket.received + self._fetched

    async def go_to(self, page: str) -> None:
        self._page = self._pages[page]
        await self.rerun()

    async def trigger(self, name: str, event: str, value: object) -> None:
        """As a component's `setTriggerValue`."""
        component, fragment = self.shown[name]
        events = json.dumps([{"event": event, "value": value}])
        state = WidgetState(id=_make_trigger_id(component.id, "events"), json_trigger_value=events)
        await self.rerun(state, fragment=fragment)

    async def set_state(self, name: str, **state: object) -> None:
        """As a component's `setStateValue`."""
        component, fragment = self.shown[name]
        await self.rerun(WidgetState(id=component.id, json_value=json.dumps(state)), fragment=fragment)

    def data_of(self, name: str) -> dict[str, Any]:
        return json.loads(self.shown[name].component.json)

    async def post(self, path: str, value: object) -> dict[str, Any]:
        """With JSON both ways."""
        return json.loads(await self.fetch(path, "POST", json.dumps(value).encode()) or "{}")

    async def fetch(self, path: str, method: str = "GET", body: bytes = b"") -> bytes:
        """Written out, so that the bytes are counted and no thread is needed."""
        url = urlsplit(f"{self._address}/{path}")
        head = f"{method} {url.path} HTTP/1.0\r\nHost: {url.netloc}\r\nAccept-Encoding: gzip"
        reader, writer = await asyncio.open_connection(url.hostname, url.port)
        with closing(writer):
            writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
            answer = await reader.read()
        self._fetched += len(answer)
        headers, _, content = answer.partition(b"\r\n\r\n")
        if not re.match(rb"HTTP/\S+ 2", headers):
            self.errors.append(f"{path} answered {headers[:40]!r}")
            return b""
        return gzip.decompress(content) if b"content-encoding: gzip" in headers else content

    async def upload(self, name: str, content: bytes) -> None:
        asking = BackMsg(file_urls_request=FileURLsRequest(file_names=[name], session_id=self._session))
        await self._socket.send(asking.SerializeToString())
        urls = (await self._receive_until("file_urls_response")).file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        state = WidgetState(id=self._uploader)
        state.file_uploader_state_value.uploaded_file_info.add(name=name, file_id=urls.file_id, file_urls=urls)
        await self.rerun(state)

    def _put(self, path: str, name: str, content: bytes) -> None:
        """requests would copy a large file several times, and hold up this process's other visitors."""
        head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = b"".join([head.encode(), content, f"\r\n--{_BOUNDARY}--\r\n".encode()])
        headers = {
            "X-Xsrftoken": self._http.cookies["_streamlit_xsrf"] or "",
            "Content-Type": f"multipart/form-data; boundary={_BOUNDARY}",
        }
        self._http.put(self._address + path, body, headers=headers).raise_for_status()

    async def rerun(self, *changed: WidgetState, fragment: str = "") -> None:
        message = BackMsg()
        message.rerun_script.page_script_hash = self._page
        message.rerun_script.fragment_id = fragment
        message.rerun_script.widget_states.widgets.extend(changed)
        message.rerun_script.cached_message_hashes.extend(self._kept)
        await self._socket.send(message.SerializeToString())
        while (await self._receive_until("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        self._runs += 1
        self._kept = {
            key: (kept, run)
            for key, (kept, run) in self._kept.items()
            if self._runs - run <= _KEPT_RUNS or (fragment and kept.delta.fragment_id != fragment)
        }

    async def _receive_until(self, kind: str) -> ForwardMsg:
        while True:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            if message.ref_hash:
                message = self._kept[message.ref_hash][0]
            if message.metadata.cacheable:
                self._kept[message.hash] = message, self._runs
            self._take_in(message)
            if message.WhichOneof("type") == kind:
                return message

    def _take_in(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self._session = message.new_session.initialize.session_id
                self.shown, self.timers = {}, {}
            case "navigation":
                self._page = message.navigation.page_script_hash
                self._pages = {page.page_name: page.page_script_hash for page in message.navigation.app_pages}
            case "auto_rerun":
                self.timers[message.auto_rerun.fragment_id] = message.auto_rerun.interval
            case "stop_auto_rerun":
                stopped = message.stop_auto_rerun.fragment_ids
                self.timers = {fragment: wait for fragment, wait in self.timers.items() if fragment not in stopped}
            case "delta":
                element = message.delta.new_element
                self._uploader = element.file_uploader.id or self._uploader
                if element.HasField("exception"):
                    self.errors.append(element.exception.message)
                if name := element.bidi_component.component_name:
                    self.shown[name] = Shown(element.bidi_component, message.delta.fragment_id)


@asynccontextmanager
async def connected(address: str) -> AsyncIterator[Line]:
    with requests.Session() as http:
        http.headers["Connection"] = "close"  # the server may close an idle connection just as it is used again
        await asyncio.to_thread(http.get, f"{address}/_stcore/health")
        stream = f"ws{address.removeprefix('http')}/_stcore/stream"
        patience: dict[str, Any] = {"open_timeout": _PATIENCE_SECONDS, "ping_interval": None}
        async with connect(stream, max_size=None, proxy=None, create_connection=_CountingSocket, **patience) as socket:
            assert isinstance(socket, _CountingSocket)
            yield Line(address, http, socket)
