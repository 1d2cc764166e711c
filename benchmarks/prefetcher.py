"""Asks for the scenes at a slider's other stops, as stage/browser/prefetch.js does. A gesture here is one move."""

import asyncio
from contextlib import suppress
from typing import Any

from benchmarks.line import Line
from logreg.stage.scene import Block, blocks_in

_UNAIMED_SECONDS = 1.0
_SOONEST_RETRY_SECONDS, _LATEST_RETRY_SECONDS = 0.1, 4.0
_FIRST_STOPS = 2


class Prefetcher:
    def __init__(self, line: Line, width: int) -> None:
        self.sliders: dict[str, Block] = {}
        self._line, self._width = line, width
        self._aimed = ""
        self._token: str | None = None
        self._buffers: list[str] = []
        self._stores: dict[str, list[Any]] = {}  # by slider, the stops whose scenes are held
        self._full: set[str] = set()
        self._delay: float | None = None  # until the next fetch
        self._changed = asyncio.Event()

    def aim(self, slider: str) -> None:
        self._aimed = slider
        self._fetch_after(0)

    def receive(self, scene: dict[str, Any], buffers: list[str]) -> None:
        """An empty scene stands for a page without a stage."""
        self.sliders = {block["name"]: block for block in blocks_in(scene.get("root")) if block["kind"] == "slider"}
        if (offered := scene.get("prefetch", {}).get("offered")) != self._token:
            self._token, self._buffers, self._stores, self._full = offered, buffers, {}, set()
        self._fetch_after(0 if self._aimed in self.sliders else _UNAIMED_SECONDS)

    def take(self, changes: dict[str, Any]) -> tuple[str | None, bool]:
        """The token that goes with this move, and whether its scene is held."""
        token, self._token = self._token, None
        held = len(changes) == 1 and all(value in self._stores.get(name, ()) for name, value in changes.items())
        return token, bool(token and held)

    async def run(self) -> None:
        retry = 0.0
        while True:
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._delay):
                    await self._changed.wait()
                continue
            self._delay = None
            name = self._aimed if self._aimed in self.sliders else next(iter(self.sliders), "")
            if self._token and name and name not in self._full:
                busy = await self._fetch(name) == "later"
                retry = min(2 * retry or _SOONEST_RETRY_SECONDS, _LATEST_RETRY_SECONDS) if busy else 0
                self._delay = retry

    async def _fetch(self, name: str) -> str | None:
        stores, full = self._stores, self._full  # of this token, which may have gone by the time of the answer
        wanted = {
            "token": self._token,
            "slider": name,
            "position": self.sliders[name]["position"],
            "width": self._width,
            "most": max(_FIRST_STOPS, 2 * len(stores.get(name, ()))),
            "held": None if name in stores else self._buffers,
        }
        if answer := await self._line.post("stage-scenes", wanted):
            stores.setdefault(name, []).extend(entry["values"][0] for entry in answer["store"]["entries"])
        if not answer.get("more"):
            full.add(name)
        return answer.get("more")

    def _fetch_after(self, seconds: float) -> None:
        self._delay = seconds
        self._changed.set()
