"""Thirty visitors on one server's websocket, each with their own file, each moving a slider every two seconds."""

import asyncio
from collections.abc import Iterator
from time import perf_counter

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.report import Reading
from benchmarks.visitor import Visitor, visiting
from tests.browser.driving import served

_VISITORS = 30
_MOVES = 15
_PAUSE_SECONDS = 2


def measure() -> Iterator[Reading]:
    with served() as server:
        yield from asyncio.run(_lesson(server.address, "Thirty visitors", with_long_run=False))
        yield from asyncio.run(_lesson(server.address, "The same beside a very long run", with_long_run=True))
        yield from asyncio.run(_beside_many_terms(server.address))
        process = psutil.Process(server.process.pid)
        process.cpu_percent(0.5)
        yield Reading("Server's load after they have left", process.cpu_percent(2), "% of a core", at_most=5)


async def _lesson(address: str, case: str, with_long_run: bool) -> list[Reading]:
    seated = asyncio.Barrier(_VISITORS)
    long_run = asyncio.create_task(_run_for_ever(address)) if with_long_run else None
    visitors, moves, leaks = zip(
        *await asyncio.gather(*(_pupil(address, n, seated) for n in range(_VISITORS))), strict=True
    )
    if long_run:
        long_run.cancel()
    faults = sum(leaks) + sum(len(visitor.errors) for visitor in visitors)
    every = np.concatenate([visitor.waits for visitor in visitors])
    return [
        Reading(f"{case}: 95% of slider moves answered in", np.quantile(moves, 0.95), "s", at_most=0.5),
        Reading(f"{case}: 95% of all requests answered in", np.quantile(every, 0.95), "s", at_most=0.5),
        Reading(f"{case}: errors, or sights of another's data", faults, "", at_most=0),
    ]


async def _pupil(address: str, number: int, seated: asyncio.Barrier) -> tuple[Visitor, list[float], int]:
    """The sliders go all over their range, so most runs do not converge and need their cures tried."""
    random, rows, own = np.random.default_rng(number), 700 + 10 * number, f"pupil {number}:"
    frame = tables.numbers(rows, 8).add_prefix(own).rename(columns={f"{own}outcome": "outcome"})
    moves, leaks = [], 0
    async with visiting(address) as visitor:
        await visitor.upload("table.csv", frame.to_csv(index=False).encode())
        await seated.wait()
        await asyncio.sleep(random.uniform(0, _PAUSE_SECONDS))
        for _ in range(_MOVES):
            next_move = perf_counter() + _PAUSE_SECONDS
            if random.random() < 0.7:
                moves.append(await visitor.move(learning_rate=10 ** random.uniform(-5, 2)))
            else:
                moves.append(await visitor.move(batch_size=int(2 ** random.integers(0, 11))))
            names = visitor.described
            leaks += visitor.scene["facts"]["rows"] != rows or not names.count("pupil ") == names.count(own) > 0
            await visitor.rest(until=next_move)
            await asyncio.sleep(next_move - perf_counter())
    return visitor, moves, leaks


async def _run_for_ever(address: str) -> None:
    async with visiting(address) as visitor:
        await visitor.upload("long.csv", tables.numbers(50_000, 20).to_csv(index=False).encode())
        await visitor.move(iterations=1_000_000, batch_size=None)
        await visitor.rest(until=perf_counter() + 600)


async def _beside_many_terms(address: str) -> list[Reading]:
    """One visitor asks for degree 6 on six columns, which is 924 terms. Another goes on moving a slider."""
    async with visiting(address) as heavy, visiting(address) as other:
        await heavy.upload("six.csv", tables.numbers(24_000, 6).to_csv(index=False).encode())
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
            await heavy.rest(until=perf_counter() + 10)  # the cures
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
        Reading(f"{case}: another visitor's longest wait", max(other.waits), "s", at_most=1),
    ]
