"""Predictions for 1,000,000 x 20: through Python to a file, and by both of the app's downloads in Chromium"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter

import pandas as pd
import psutil

import logreg
from benchmarks import screen, tables
from benchmarks.report import Reading
from benchmarks.timing import highest_memory
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file
from logreg.export.spreadsheet import csv_bytes, csv_pieces
from tests.browser.driving import Tab, served


def measure() -> Iterator[Reading]:
    frame = tables.numbers(1_000_000, 20)
    with TemporaryDirectory() as folder:
        cases = Path(folder) / "cases.csv"
        cases.write_bytes(csv_bytes(frame))
        yield from _through_python(frame[:10_000], cases)
        yield from _through_the_app(frame[:10_000], cases)
        yield from _through_the_save_menu(cases, len(frame))


def _through_python(training: pd.DataFrame, cases: Path) -> Iterator[Reading]:
    model = logreg.train(tables.for_training(training)).model
    table = read_second_file(cases.read_bytes(), model)

    def write() -> None:
        with cases.with_name("predictions.csv").open("wb") as file:
            file.writelines(csv_pieces(predictions(model, table.frame, table.written)))

    yield from _cost("Python, from the table as read to a file", write, psutil.Process())


def _through_the_app(training: pd.DataFrame, cases: Path) -> Iterator[Reading]:
    with screen.chromium() as browser, served() as server:
        tab, process = Tab(browser, server.address).ready(), psutil.Process(server.process.pid)
        tab.page.set_default_timeout(120_000)
        tab.upload(training).ready(rows=len(training)).go_to("Model")
        tab.main.get_by_role("radio", name="Predict a file").click()
        button = tab.settled().page.get_by_role("button", name="Download predictions")

        def upload() -> None:
            tab.main.locator("input[type=file]").set_input_files(cases)
            button.wait_for()

        def download() -> None:
            with tab.page.expect_download() as started:
                button.click()
            assert started.value.path().stat().st_size > cases.stat().st_size

        yield from _cost("The app, uploading, reading and scoring", upload, process, seconds=None, megabytes=None)
        tab.settled()
        yield from _cost("The app, from the click to the saved file", download, process)


def _through_the_save_menu(table: Path, rows: int) -> Iterator[Reading]:
    """This reads the uploaded file again, for its cells as they are written."""
    with screen.chromium() as browser, served() as server:
        tab = Tab(browser, server.address).ready()
        tab.page.set_default_timeout(120_000)
        tab.sidebar.locator("input[type=file]").set_input_files(table)
        tab.shows(rows=rows).ready().settled()

        def save() -> None:
            assert tab.save("Predictions").path().stat().st_size > table.stat().st_size

        yield from _cost("The Save menu, for the table itself", save, psutil.Process(server.process.pid))


def _cost(
    case: str,
    work: Callable[[], None],
    process: psutil.Process,
    seconds: float | None = 3,
    megabytes: float | None = 200,
) -> Iterator[Reading]:
    before, began, done = process.memory_info().rss, perf_counter(), Event()
    with ThreadPoolExecutor() as pool:
        highest = pool.submit(highest_memory, process, done)
        try:
            work()
        finally:
            done.set()
    yield Reading(f"{case}: time", perf_counter() - began, "s", at_most=seconds)
    yield Reading(f"{case}: more memory", (highest.result() - before) / 1e6, "MB", at_most=megabytes)
