"""A visitor without a browser: it asks the app's real server for what the stage, Data's table and Save ask for."""

import asyncio
import json
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.line import Line, Shown, connected
from benchmarks.prefetcher import Prefetcher

_RELEASE_SECONDS = 0.03  # as in stage/browser/link.js
_STAGE_WIDTH = 950  # pixels, in a window of 1280
_STAGE, _COLUMNS, _SAVE = "stage", "column_table", "save"
_ROWS_MARK = 'class="data-columns"'


class Wait(NamedTuple):
    began: float
    seconds: float
    is_move: bool
    was_held: bool  # the browser had the picture already, and so did not wait


class Visitor:
    def __init__(self, line: Line) -> None:
        self.line, self.prefetcher = line, Prefetcher(line, _STAGE_WIDTH)
        self.scene: dict[str, Any] = {}  # empty on a page without a stage
        self.described = ""  # the latest scene, or Data's table, as text with every name in it
        self.waits: list[Wait] = []  # for every request
        self._stage: Shown | None = None
        self._held: list[str] = []
        self._history_of: str | None = None
        self._numbers = count(1)

    async def open_page(self, query: str) -> None:
        await self.line.rerun()
        hello = {"query": query, "secret": None, "sameAddress": False, "hadFile": False, "travelled": 0}
        await self.line.trigger("tab", "hello", hello)
        self._look()

    async def go_to(self, page: str) -> None:
        await self.line.go_to(page)
        self._look()

    async def upload(self, name: str, content: bytes) -> None:
        await self.line.upload(name, content)
        self._look()

    async def move(self, **changes: Any) -> None:
        """Move the stage's controls, and wait for the answer."""
        await self._ask_stage(changes, resting=False)

    async def play(self) -> None:
        """Reach for Play, which asks for the run's history."""
        self._history_of = self.scene["run"]
        if self.scene["first_frame"]:
            await self.move()

    async def tick(self, column: int, used: bool) -> None:
        """Tick or untick a column on Data."""
        edit = {"action": "use", "column": column, "value": used, "number": next(self._numbers)}
        await self._ask(_COLUMNS, {"edits": [edit]})

    async def rest(self, until: float = inf) -> None:
        """Ask for what is still to come, as the browser does between moves."""
        resting = False
        while perf_counter() < until:
            if self.line.timers:
                fragment, seconds = next(iter(self.line.timers.items()))
                await asyncio.sleep(seconds)
                await self.line.rerun(fragment=fragment)
                self._look()
            elif _COLUMNS in self.line.shown and self.line.data_of(_COLUMNS)["waiting"]:
                await self._ask(_COLUMNS, {"edits": [], "at": perf_counter()})
            elif self.scene.get("more"):
                if self.scene["more"] == "at rest":
                    resting = True
                    await asyncio.sleep(min(self.scene["restSeconds"], until - perf_counter()))
                    if perf_counter() >= until:  # the next move calls the browser's timer off
                        return
                await self._ask_stage({}, resting)
            else:
                return

    async def save(self, label: str, until: float = inf) -> None:
        """Download an entry of the Save menu."""
        click, received = str(next(self._numbers)), 0
        while perf_counter() < until:
            wanted = {"label": label, "click": click, "received": received}
            request = {"id": str(next(self._numbers)), "options": {}, "clicks": [click], "wanted": wanted}
            await self.line.set_state(_SAVE, request=request)
            answer = self.line.data_of(_SAVE)["answer"]
            received += len(answer.get("content") or "")
            if "address" in answer:
                await self.line.fetch(answer["address"])
            if "refusal" in answer:
                self.line.errors.append(answer["refusal"])
            if "progress" not in answer:
                break
        await self.line.set_state(_SAVE, request=None)

    async def _ask_stage(self, changes: dict[str, Any], resting: bool) -> None:
        number = str(next(self._numbers))
        moves = [{"gesture": number, "changes": changes}] if changes else []
        token, was_held = self.prefetcher.take(changes) if changes else (None, False)
        if changes:
            self._history_of = None
        if was_held:
            await asyncio.sleep(_RELEASE_SECONDS)
        needs = {"held": self._held, "historyOf": self._history_of, "width": _STAGE_WIDTH, "prefetched": token}
        await self._ask(_STAGE, {"id": number, "moves": moves, "resting": resting, **needs}, was_held)
        if self.scene.get("answered") != number:
            self.line.errors.append("a request was not answered")

    async def _ask(self, name: str, request: dict[str, Any], was_held: bool = False) -> None:
        began = perf_counter()
        await self.line.trigger(name, "request", request)
        self.waits.append(Wait(began, perf_counter() - began, bool(request.get("moves")), was_held))
        self._look()

    def _look(self) -> None:
        stage = self.line.shown.get(_STAGE)
        if not stage:
            self.scene, self._held = {}, []
            self.described = self._table_on_show() if _COLUMNS in self.line.shown else ""
        elif stage is not self._stage:
            packed, self._held = zlib.decompress(stage.component.bytes), []
            self.described = packed[8 : 8 + int.from_bytes(packed[:8], "little")].decode().split("\n")[1]
            self.scene = json.loads(self.described, object_hook=self._hold)
        self._stage = stage
        self.prefetcher.receive(self.scene, self._held)

    def _table_on_show(self) -> str:
        """As in screens/data/widgets/columns.js, rows that are still to come keep their last content."""
        head, mark, rows = self.line.data_of(_COLUMNS)["markup"].partition(_ROWS_MARK)
        return head + mark + (self.described.partition(mark)[2] if rows.startswith(" data-pending") else rows)

    def _hold(self, part: dict[str, Any]) -> dict[str, Any]:
        if "buffer" in part:
            self._held.append(part["buffer"])
        return part


@asynccontextmanager
async def visiting(address: str, query: str = "") -> AsyncIterator[Visitor]:
    """A visitor who has opened the Playground. The query may name the view to show on each other page."""
    async with connected(address) as line:
        visitor = Visitor(line)
        await visitor.open_page(query)
        if line.errors:
            raise RuntimeError("The Playground opened with an error.")
        prefetching = asyncio.create_task(visitor.prefetcher.run())
        try:
            yield visitor
        finally:
            prefetching.cancel()
            with suppress(asyncio.CancelledError):
                await prefetching  # or its failure would pass unseen
