"""From choosing a file to its first picture, in Chromium, each on a fresh server."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter

import pandas as pd
import psutil
from playwright.sync_api import Browser

from benchmarks import screen, tables
from benchmarks.report import Reading
from benchmarks.timing import highest_memory
from tests.browser.driving import Tab, served


def measure() -> Iterator[Reading]:
    with screen.chromium() as browser:
        yield from _upload(browser, "100,000 x 20", tables.numbers(100_000, 20), first=2, each=0.4)
        yield from _upload(browser, "5,000 x 500", tables.numbers(5_000, 500))
        yield from _upload(browser, "100,000 x 12, categories", tables.categories(100_000, 12))
        yield from _upload(browser, "200,000 x 10, rare class", tables.rare_class(200_000, 10))
        yield from _upload(browser, "1,000,000 x 20", tables.numbers(1_000_000, 20), first=15, peak=4)


def _upload(
    browser: Browser,
    case: str,
    frame: pd.DataFrame,
    first: float | None = None,
    each: float | None = None,
    peak: float | None = None,
) -> Iterator[Reading]:
    with TemporaryDirectory() as folder, served() as server, ThreadPoolExecutor() as pool:
        path = Path(folder) / "table.csv"
        frame.to_csv(path, index=False)
        tab = Tab(browser, server.address).ready()
        tab.page.set_default_timeout(120_000)
        process, done = psutil.Process(server.process.pid), Event()
        idle, highest = process.memory_info().rss, pool.submit(highest_memory, process, done)
        try:
            began = perf_counter()
            tab.sidebar.locator("input[type=file]").set_input_files(path)
            tab.shows(rows=len(frame))
            yield Reading(f"{case}: first picture", perf_counter() - began, "s", at_most=first)
            slider = tab.ready().slider("Learning rate")
            seconds = screen.seconds_to_picture(tab.page, slider, screen.NEW_RATE_DRAWN, presses=5, rest=2)
            yield Reading(f"{case}: a new setting", seconds, "s", at_most=each)
        finally:
            done.set()
        if peak:
            times = (highest.result() - idle) / (8 * frame.size)
            yield Reading(
                f"{case}: peak memory above the idle server", times, "times the table as float64", at_most=peak
            )
        tab.page.context.close()
