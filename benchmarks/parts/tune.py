"""The Tune page's calculations: the whole map on long tables, and the Penalty view on tables under 5,000 rows"""

from collections.abc import Iterator
from time import perf_counter

import logreg
from benchmarks import tables
from benchmarks.report import Reading
from logreg.diagnosis.sweep import MAP_RATES, map_batch_sizes, sweeping
from logreg.numerics.penalty import NO_PENALTY
from logreg.numerics.resumable import Resumable, completed
from logreg.screens.tune.lasso_path import solving_lasso_path
from logreg.screens.tune.penalty_path import solving_penalties, training_penalties


def measure() -> Iterator[Reading]:
    for case, frame in {
        "4,900 x 20": tables.numbers(4900, 20),
        "wide, 4,900 x 500": tables.numbers(4900, 500),
        "categories of 50 levels, 4,900 x 20": tables.categories(4900, 20, levels=50),
        "very wide, 4,900 x 1,000": tables.numbers(4900, 1000),
    }.items():
        data = logreg.prepare(frame)
        for kind in "l2", "l1":
            view = f"Penalty view, {kind.upper()}, {case}"
            seconds = _seconds(training_penalties(data, data.settings, kind))
            seconds += _seconds(solving_lasso_path(data, NO_PENALTY)) if kind == "l1" else 0
            yield Reading(view, seconds, "s", at_most=2)
            seconds += _seconds(solving_penalties(data, kind=kind))
            yield Reading(f"{view}, with Details", seconds, "s", at_most=2)
    for case, frame, target in (
        ("categories, 100,000 x 9", tables.categories(100_000, 9), 4),
        ("categories, 100,000 x 12", tables.categories(100_000, 12), 4),
        ("1,000,000 x 20", tables.numbers(1_000_000, 20), 10),
    ):
        data = logreg.prepare(frame)
        seconds = _seconds(sweeping(data, data.settings, MAP_RATES, map_batch_sizes(data), estimate=True))
        yield Reading(f"The map, {case}", seconds, "s", at_most=target)


def _seconds(work: Resumable[object]) -> float:
    began = perf_counter()
    completed(work)
    return perf_counter() - began
