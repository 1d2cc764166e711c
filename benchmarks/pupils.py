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
_VIEWS = "tune=map&decide=list&model=what-if&lesson=rate"


class Period(NamedTuple):
    """What a class met while it worked."""

    moves: list[float]  # seconds, for each move of a slider
    requests: list[float]  # for those and all other requests
    bytes_a_second: float


class Pupil:
    def __init__(self, visitor: Visitor, number: int, page: str) -> None:
        self.visitor, self.page = visitor, page
        self.faults: Counter[str] = Counter()
        self._random, self._rows, self._own = np.random.default_rng(number), 700 + 10 * number, f"pupil {number}:"
        self._ticked = True

    async def sit_down(self) -> None:
        frame = tables.numbers(self._rows, _COLUMNS).rename(columns=lambda name: name.replace("measure", self._own))
        await self.visitor.upload("table.csv", frame.to_csv(index=False).encode())
        if self.page != "Playground":
            await self.visitor.go_to(self.page)
        await self.visitor.rest()

    async def work(self, stop: asyncio.Event) -> None:
        await asyncio.sleep(self._random.uniform(0, _PAUSE_SECONDS))
        while not stop.is_set():
            next_change = perf_counter() + _PAUSE_SECONDS
            await self._change()
            self._check()
            await self.visitor.rest(until=next_change)
            await asyncio.sleep(next_change - perf_counter())

    async def _change(self) -> None:
        """The sliders go all over their range, so most runs do not converge and need their cures tried."""
        visitor, random = self.visitor, self._random
        if self.page == "Data":
            self._ticked = not self._ticked
            await visitor.tick(0, self._ticked)
        elif self.page == "Decide":
            await visitor.move(threshold=round(random.uniform(0.05, 0.95), 2))
        elif self.page == "Model":
            await visitor.move(**{field_name(int(random.integers(_COLUMNS))): random.uniform(0, 100)})
        elif self.page == "Learn" or random.random() < 0.7:
            await visitor.move(learning_rate=10 ** random.uniform(-5, 2))
        else:
            await visitor.move(batch_size=int(2 ** random.integers(0, 11)))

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
        return Period(moves, [wait.seconds for wait in waits], received / (ended - began))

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
