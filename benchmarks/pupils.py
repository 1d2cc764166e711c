"""A class of visitors, each with their own file, each changing something every two seconds."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle, islice
from time import perf_counter
from typing import NamedTuple

import numpy as np

from benchmarks import tables
from benchmarks.visitor import Visitor, visiting
from logreg.screens.model.what_if_fields import field_name

ERRORS, SIGHTS, BLANKS = "errors", "sights of another's data", "pictures without the visitor's own columns"
_PAUSE_SECONDS = 2
_COLUMNS = 8
_PLAYING_PAGES = ("Playground", "Learn")
_TRAINING_PAGES = (*_PLAYING_PAGES, "Tune")
_PLAYED_SHARE = 0.1  # of the runs
_VIEWS = "tune=map&decide=list&model=what-if&lesson=rate"


class Period(NamedTuple):
    """What a class met while it worked."""

    moves: list[float]  # seconds, for each move of a slider
    requests: list[float]  # for those and all other requests
    bytes_a_second: float
    held_share: float  # of the moves, whose picture the browser had already


class Pupil:
    def __init__(self, visitor: Visitor, number: int, page: str) -> None:
        self.visitor, self.page = visitor, page
        self.faults: Counter[str] = Counter()
        self._random, self._rows, self._own = np.random.default_rng(number), 700 + 10 * number, f"pupil {number}:"
        self._ticked, self._slider = True, ""

    async def sit_down(self) -> None:
        frame = tables.numbers(self._rows, _COLUMNS).rename(columns=lambda name: name.replace("measure", self._own))
        await self.visitor.upload("table.csv", frame.to_csv(index=False).encode())
        if self.page != "Playground":
            await self.visitor.go_to(self.page)
        await self.visitor.rest()  # a browser does not stop at the first answer, whose rows may still be being placed
        self._aim()

    async def work(self, stop: asyncio.Event) -> None:
        await asyncio.sleep(self._random.uniform(0, _PAUSE_SECONDS))
        while not stop.is_set():
            next_change = perf_counter() + _PAUSE_SECONDS
            await self._change()
            self._check()
            self._aim()
            if self.page in _PLAYING_PAGES and self._random.random() < _PLAYED_SHARE:
                await self.visitor.play()
            await self.visitor.rest(until=next_change)
            await asyncio.sleep(next_change - perf_counter())

    def _aim(self) -> None:
        """The pointer waits on the slider that moves next."""
        if self.page == "Model":
            self._slider = field_name(int(self._random.integers(_COLUMNS)))
        elif self.page in _TRAINING_PAGES:
            self._slider = "learning_rate" if self.page == "Learn" or self._random.random() < 0.7 else "batch_size"
        self.visitor.prefetcher.aim(self._slider)

    async def _change(self) -> None:
        """The sliders go all over their range, so most runs do not converge and need their cures tried."""
        visitor, random = self.visitor, self._random
        if self.page == "Data":
            self._ticked = not self._ticked
            await visitor.tick(0, self._ticked)
        elif self.page == "Decide":
            await visitor.move(threshold=round(random.uniform(0.05, 0.95), 2))
        else:
            slider = visitor.prefetcher.sliders[self._slider]
            others = [stop for at, stop in enumerate(slider["stops"]) if at != slider["position"]]
            await visitor.move(**{self._slider: others[random.integers(len(others))]})

    def _check(self) -> None:
        names, facts = self.visitor.described, self.visitor.scene.get("facts", {})
        other_rows = self.page != "Learn" and facts.get("rows", self._rows) != self._rows  # a lesson has its own table
        self.faults[SIGHTS] += other_rows or names.count("pupil ") != names.count(self._own)
        self.faults[BLANKS] += self.page in ("Playground", "Data", "Model") and self._own not in names


class Class:
    def __init__(self, pupils: Sequence[Pupil]) -> None:
        self.pupils = pupils

    async def working(self, meanwhile: Awaitable[object]) -> Period:
        """Everyone works until that has ended. Only what was asked for during it counts."""
        stop = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            for pupil in self.pupils:
                group.create_task(pupil.work(stop))
            began, received = perf_counter(), self._received()
            await meanwhile
            ended, received = perf_counter(), self._received() - received
            stop.set()
        waits = [wait for pupil in self.pupils for wait in pupil.visitor.waits if began <= wait.began <= ended]
        moves = [wait.seconds for wait in waits if wait.is_move]
        held = sum(wait.was_held for wait in waits) / len(moves)
        return Period(moves, [wait.seconds for wait in waits], received / (ended - began), held)

    def faults(self) -> Counter[str]:
        errors = Counter({ERRORS: sum(len(pupil.visitor.line.errors) for pupil in self.pupils)})
        return sum((pupil.faults for pupil in self.pupils), errors)

    def _received(self) -> int:
        return sum(pupil.visitor.line.received for pupil in self.pupils)


@asynccontextmanager
async def seated(address: str, size: int, pages: Sequence[str]) -> AsyncIterator[Class]:
    """Spread evenly over these pages. They all upload at once."""
    async with AsyncExitStack() as stack:
        visitors = await asyncio.gather(*(stack.enter_async_context(visiting(address, _VIEWS)) for _ in range(size)))
        pupils = [Pupil(visitors[at], at, page) for at, page in enumerate(islice(cycle(pages), size))]
        await asyncio.gather(*(pupil.sit_down() for pupil in pupils))
        yield Class(pupils)
