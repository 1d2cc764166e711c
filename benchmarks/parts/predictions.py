"""Predictions for a file of 1,000,000 x 20, from the table as read to the bytes of the download"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from time import perf_counter

import psutil

import logreg
from benchmarks import tables
from benchmarks.report import Reading
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file
from logreg.export.spreadsheet import csv_bytes


def measure() -> Iterator[Reading]:
    frame = tables.numbers(1_000_000, 20)
    model = logreg.train(tables.for_training(frame[:10_000])).model
    table = read_second_file(csv_bytes(frame), model)
    process = psutil.Process()
    before = most = process.memory_info().rss
    began = perf_counter()
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(lambda: csv_bytes(predictions(model, table.frame, table.written)))
        while wait([writing], timeout=0.01).not_done:
            most = max(most, process.memory_info().rss)
    yield Reading("Time", perf_counter() - began, "s", at_most=3)
    yield Reading(
        f"More memory, with the file's {len(writing.result()) / 1e6:.0f} MB", (most - before) / 1e6, "MB", at_most=200
    )
