"""Making the web page: its time, its size and its longest piece, for every example and lesson, and for large tables"""

from collections.abc import Iterator
from itertools import pairwise
from time import perf_counter

from benchmarks import tables
from benchmarks.report import Reading
from logreg.data.examples import EXAMPLES
from logreg.documents.lesson_page import making_lesson_page
from logreg.documents.web_page import making_web_page
from logreg.numerics.resumable import Resumable
from logreg.screens.learn.lessons import LESSONS
from logreg.state.work import Work
from tests.visits import with_upload


def measure() -> Iterator[Reading]:
    yield from _worst("any example", *(making_web_page(Work.of_example(key)) for key in EXAMPLES))
    yield from _worst("any lesson", *map(making_lesson_page, LESSONS))
    for rows, columns in (7000, 19), (200_000, 20), (5000, 500):
        work = with_upload(tables.numbers(rows, columns)).work
        work = work.using([name for name in work.source.table.frame if name != work.data.target])
        yield from _worst(f"{rows:,} x {columns}", making_web_page(work))


def _worst(case: str, *pages: Resumable[str]) -> Iterator[Reading]:
    seconds, megabytes, piece = map(max, zip(*map(_made, pages), strict=True))
    yield Reading(f"{case}: time", seconds, "s", at_most=10)
    yield Reading(f"{case}: size", megabytes, "MB", at_most=8)
    yield Reading(f"{case}: longest piece", piece, "s", at_most=0.5)


def _made(page: Resumable[str]) -> tuple[float, float, float]:
    pauses = [perf_counter()]
    try:
        while True:
            next(page)
            pauses.append(perf_counter())
    except StopIteration as end:
        pauses.append(perf_counter())
        return pauses[-1] - pauses[0], len(end.value.encode()) / 1e6, max(b - a for a, b in pairwise(pauses))
