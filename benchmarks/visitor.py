"""A visitor without a browser: it speaks to the app's real websocket as the stage does."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from time import perf_counter
from typing import Any

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

_REST_SECONDS = 0.25  # as in stage/browser/link.js
_PATIENCE_SECONDS = 120


class Visitor:
    def __init__(self, address: str, http: requests.Session, socket: ClientConnection) -> None:
        self.scene: dict[str, Any] = {}
        self.described = ""  # the latest scene as text, with every name in it
        self.errors: list[str] = []
        self.waits: list[float] = []  # seconds, for every request
        self._address, self._http, self._socket = address, http, socket
        self._session = self._page = self._uploader = self._tab = self._stage = self._fragment = ""
        self._held: list[str] = []
        self._numbers = count()

    async def open_page(self) -> None:
        await self._rerun()
        hello = {"query": "", "secret": None, "sameAddress": False, "hadFile": False, "travelled": 0}
        await self._rerun(_event(self._tab, "hello", hello))

    async def upload(self, name: str, content: bytes) -> None:
        asking = BackMsg(file_urls_request=FileURLsRequest(file_names=[name], session_id=self._session))
        await self._socket.send(asking.SerializeToString())
        urls = (await self._receive_until("file_urls_response")).file_urls_response.file_urls[0]
        token = {"X-Xsrftoken": self._http.cookies["_streamlit_xsrf"] or ""}
        url = self._address + urls.upload_url
        (
            await asyncio.to_thread(self._http.put, url, files={"file": (name, content)}, headers=token)
        ).raise_for_status()
        state = WidgetState(id=self._uploader)
        state.file_uploader_state_value.uploaded_file_info.add(name=name, file_id=urls.file_id, file_urls=urls)
        await self._rerun(state)

    async def move(self, **changes: Any) -> float:
        """Move sliders, and give the seconds until the new picture arrives."""
        return await self._request(changes, resting=False)

    async def rest(self, until: float) -> None:
        """Ask for what is still to come, as the browser does between moves."""
        resting = False
        while self.scene["more"] and perf_counter() < until:
            if self.scene["more"] == "at rest":
                resting = True
                await asyncio.sleep(_REST_SECONDS)
            await self._request({}, resting)

    async def _request(self, changes: dict[str, Any], resting: bool) -> float:
        number = str(next(self._numbers))
        moves = [{"gesture": number, "changes": changes}] if changes else []
        request = {"id": number, "moves": moves, "held": self._held, "whole": resting, "resting": resting}
        started = perf_counter()
        await self._rerun(_event(self._stage, "request", request), fragment=self._fragment)
        self.waits.append(perf_counter() - started)
        if self.scene["answered"] != request["id"]:
            self.errors.append("a request was not answered")
        return self.waits[-1]

    async def _rerun(self, *changed: WidgetState, fragment: str = "") -> None:
        message = BackMsg()
        message.rerun_script.page_script_hash = self._page
        message.rerun_script.fragment_id = fragment
        message.rerun_script.widget_states.widgets.extend(changed)
        await self._socket.send(message.SerializeToString())
        while (await self._receive_until("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass

    async def _receive_until(self, kind: str) -> ForwardMsg:
        while True:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            self._take_in(message)
            if message.WhichOneof("type") == kind:
                return message

    def _take_in(self, message: ForwardMsg) -> None:
        self._session = message.new_session.initialize.session_id or self._session
        self._page = message.navigation.page_script_hash or self._page
        element = message.delta.new_element
        self._uploader = element.file_uploader.id or self._uploader
        if element.HasField("exception"):
            self.errors.append(element.exception.message)
        if element.bidi_component.component_name == "tab":
            self._tab = element.bidi_component.id
        if element.bidi_component.component_name == "stage":
            self._stage, self._fragment = element.bidi_component.id, message.delta.fragment_id
            packed = element.bidi_component.bytes
            self.described = packed[8 : 8 + int.from_bytes(packed[:8], "little")].decode().split("\n")[1]
            self._held = []
            self.scene = json.loads(self.described, object_hook=self._hold)

    def _hold(self, part: dict[str, Any]) -> dict[str, Any]:
        if "buffer" in part:
            self._held.append(part["buffer"])
        return part


def _event(component: str, name: str, value: dict[str, Any]) -> WidgetState:
    events = json.dumps([{"event": name, "value": value}])
    return WidgetState(id=_make_trigger_id(component, "events"), json_trigger_value=events)


@asynccontextmanager
async def visiting(address: str) -> AsyncIterator[Visitor]:
    """A visitor who has opened the Playground."""
    with requests.Session() as http:
        http.headers["Connection"] = "close"  # the server may close an idle connection just as it is used again
        await asyncio.to_thread(http.get, f"{address}/_stcore/health")
        async with connect(f"ws{address.removeprefix('http')}/_stcore/stream", max_size=None, proxy=None) as socket:
            visitor = Visitor(address, http, socket)
            await visitor.open_page()
            if visitor.errors:
                raise RuntimeError("The Playground opened with an error.")
            yield visitor
