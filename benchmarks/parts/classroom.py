"""A class on one server's websocket, each with their own file, each changing something every two seconds."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from time import perf_counter

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.heavy import Heavy, heavy_visitors
from benchmarks.pupils import BLANKS, ERRORS, SIGHTS, Period, seated
from benchmarks.report import Reading
from benchmarks.visitor import visiting
from logreg.state.widgets.navigation import PAGES
from tests.browser.driving import served

_LONG_SECONDS, _SHORT_SECONDS = 20, 8
_GOAL_SECONDS = 0.5


def measure() -> Iterator[Reading]:
    heavy, faults = heavy_visitors(), Counter[str]()
    with served() as server:
        process = psutil.Process(server.process.pid)
        yield from asyncio.run(_on_the_playground(server.address, process, heavy, faults))
        yield from asyncio.run(_on_every_page(server.address, heavy, faults))
        yield from asyncio.run(_a_hundred(server.address, faults))
        yield from asyncio.run(_beside_many_terms(server.address))
        yield from (Reading(f"In all: {fault}", faults[fault], "", at_most=0) for fault in (ERRORS, SIGHTS, BLANKS))
        process.cpu_percent(0.5)
        yield Reading("Server's load after they have left", process.cpu_percent(2), "% of a core", at_most=5)


async def _on_the_playground(
    address: str, server: psutil.Process, heavy: dict[str, Heavy], faults: Counter[str]
) -> list[Reading]:
    async with seated(address, 30, ["Playground"]) as pupils:
        used = sum(server.cpu_times()[:2])
        period = await pupils.working(asyncio.sleep(_LONG_SECONDS))
        used = sum(server.cpu_times()[:2]) - used
        case = "Thirty on the Playground"
        readings = [
            *_waits(case, period, _GOAL_SECONDS),
            _traffic(case, period),
            Reading(f"{case}: moves whose picture had come ahead", 100 * period.held_share, "%"),
            Reading(f"{case}: the server's CPU for a move and what follows it", 1000 * used / len(period.moves), "ms"),
        ]
        for name, visitor in heavy.items():
            busy = asyncio.create_task(visitor.keep_busy(address, _SHORT_SECONDS))
            readings += _waits(f"The same beside {name}", await pupils.working(busy), _GOAL_SECONDS)
            faults[ERRORS] += len(busy.result())
        faults += pupils.faults()
    return readings


async def _on_every_page(address: str, heavy: dict[str, Heavy], faults: Counter[str]) -> list[Reading]:
    async with seated(address, 30, list(PAGES)) as pupils:
        case, period = "Thirty on all six pages", await pupils.working(asyncio.sleep(_LONG_SECONDS))
        busy = asyncio.gather(*(visitor.keep_busy(address, _SHORT_SECONDS) for visitor in heavy.values()))
        beside = await pupils.working(busy)
        faults += pupils.faults() + Counter({ERRORS: sum(map(len, busy.result()))})
    at_once = f"The same beside all {len(heavy)} heavy visitors at once"
    return [*_waits(case, period, _GOAL_SECONDS), _traffic(case, period), *_waits(at_once, beside)]


async def _a_hundred(address: str, faults: Counter[str]) -> list[Reading]:
    async with seated(address, 100, ["Playground"]) as pupils:
        case, period = "A hundred on the Playground", await pupils.working(asyncio.sleep(_SHORT_SECONDS))
        faults += pupils.faults()
    return [*_waits(case, period), _traffic(case, period)]


def _waits(case: str, period: Period, goal: float | None = None) -> list[Reading]:
    return [
        Reading(f"{case}: 95% of {len(waits):,} {what} answered in", float(np.quantile(waits, 0.95)), "s", at_most=goal)
        for what, waits in (("slider moves", period.moves), ("requests of any kind", period.requests))
    ]


def _traffic(case: str, period: Period) -> Reading:
    return Reading(f"{case}: sent to them all, on the wire", period.bytes_a_second / 1e6, "MB a second")


async def _beside_many_terms(address: str) -> list[Reading]:
    """One visitor asks for degree 6 on six columns, which is 924 terms. Another goes on moving a slider."""
    async with visiting(address) as heavy, visiting(address) as other:
        await heavy.upload("six.csv", tables.csv(tables.numbers(24_000, 6)))
        await heavy.rest(until=perf_counter() + 10)

        async def wait_for_verdict() -> tuple[float, float]:
            began = perf_counter()
            await heavy.move(degree=6)
            while heavy.scene["training"] or "Placing the rows" in heavy.described:
                await heavy.move()
            pictured = perf_counter() - began
            while "Checking" in heavy.described:
                await heavy.move()
            judged = perf_counter() - began
            await heavy.rest(until=perf_counter() + 5)  # the cures
            return pictured, judged

        waiting, random = asyncio.create_task(wait_for_verdict()), np.random.default_rng(0)
        while not waiting.done():
            await other.move(learning_rate=10 ** random.uniform(-2, 1))
            await asyncio.sleep(0.2)
        pictured, judged = waiting.result()
    case = "Degree 6 on 24,000 x 6"
    return [
        Reading(f"{case}: its picture", pictured, "s", at_most=4),
        Reading(f"{case}: its verdict", judged, "s"),
        Reading(f"{case}: another visitor's longest wait", max(wait.seconds for wait in other.waits), "s", at_most=1),
    ]
