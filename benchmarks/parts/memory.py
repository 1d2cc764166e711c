"""The server's resident memory under long use, over its real websocket."""

import asyncio
from collections.abc import Iterator
from time import perf_counter

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.report import Reading
from benchmarks.visitor import visiting
from logreg.state.keeping import Keeper
from tests.browser.driving import served


def measure() -> Iterator[Reading]:
    # Closed tabs are kept up to a bound. A low one shows sooner whether the rest are let go.
    with served(environment={"LOGREG_MAX_KEPT_MEGABYTES": "20"}) as server:
        process = psutil.Process(server.process.pid)
        for case, work in (("2,000 slider moves", _moves), ("200 visitors who upload and leave", _comings_and_goings)):
            before, after = asyncio.run(work(server.address, process))
            yield Reading(f"Growth over {case}, from {before:.0f} MB", after - before, "MB")


def _megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


async def _moves(address: str, process: psutil.Process) -> tuple[float, float]:
    random, readings = np.random.default_rng(0), []
    async with visiting(address) as visitor:
        await visitor.upload("table.csv", tables.csv(tables.numbers(768, 8)))
        for moves in (200, 2000):  # the first few warm the server up
            for move in range(moves):
                await visitor.move(learning_rate=10 ** random.uniform(-5, 1), l2=10 ** random.uniform(-5, -1))
                if move % 50 == 0:
                    await visitor.rest(until=perf_counter() + 2)
            readings.append(_megabytes(process))
    return readings[0], readings[1]


async def _comings_and_goings(address: str, process: psutil.Process) -> tuple[float, float]:
    table, readings = tables.csv(tables.numbers(5_000, 20)), []
    for visitors in (30, 200):
        for _ in range(visitors):
            async with visiting(address) as visitor:
                await visitor.upload("table.csv", table)
                await visitor.move(learning_rate=0.1)
        await asyncio.sleep(2.5 * Keeper.round_seconds)
        readings.append(_megabytes(process))
    return readings[0], readings[1]
