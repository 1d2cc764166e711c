"""The visitors who ask the most of a shared server: one of each kind."""

from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import NamedTuple

from benchmarks import tables
from benchmarks.visitor import Visitor, visiting


class Heavy(NamedTuple):
    file: bytes
    work: Callable[[Visitor, float], Awaitable[None]]  # after the upload, and up to a deadline

    async def keep_busy(self, address: str, seconds: float) -> list[str]:
        """One such visitor after another for so long, and their errors. An upload is always read to its end."""
        until, errors = perf_counter() + seconds, []
        while perf_counter() < until:
            async with visiting(address) as visitor:
                await visitor.upload("heavy", self.file)
                if not visitor.scene["status"]["hasFile"]:
                    errors.append("the file was refused")
                await self.work(visitor, until)
                errors += visitor.line.errors
        return errors


def heavy_visitors() -> dict[str, Heavy]:
    long = tables.csv(tables.numbers(100_000, 20))
    return {
        "a very long run": Heavy(tables.csv(tables.numbers(50_000, 20)), _moving(iterations=10**6, batch_size=None)),
        "degree 6 on 24,000 x 6": Heavy(tables.csv(tables.numbers(24_000, 6)), _moving(degree=6)),
        "an upload of 1,000,000 x 20": Heavy(tables.csv(tables.numbers(1_000_000, 20)), Visitor.rest),
        "a workbook of 100,000 x 20": Heavy(tables.workbook(tables.numbers(100_000, 20)), Visitor.rest),
        "the map on 100,000 x 20": Heavy(long, _opening("Tune")),
        "the ranking of 20,000 x 100": Heavy(tables.csv(tables.numbers(20_000, 100)), _opening("Data")),
        "predictions and a web page of 100,000 x 20": Heavy(long, _saving),
    }


def _moving(**changes: object) -> Callable[[Visitor, float], Awaitable[None]]:
    async def work(visitor: Visitor, until: float) -> None:
        await visitor.move(**changes)
        await visitor.rest(until)

    return work


def _opening(page: str) -> Callable[[Visitor, float], Awaitable[None]]:
    async def work(visitor: Visitor, until: float) -> None:
        await visitor.go_to(page)
        await visitor.rest(until)

    return work


async def _saving(visitor: Visitor, until: float) -> None:
    for label in ("Predictions", "Web page"):
        await visitor.save(label, until)
