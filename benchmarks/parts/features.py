"""Every other feature through Python, on a small table and on long, wide, mostly-category and rare-class ones."""

from collections.abc import Callable, Iterator
from time import perf_counter

import pandas as pd

import logreg
from benchmarks import tables
from benchmarks.report import Reading
from logreg.diagnosis.cures import curing
from logreg.diagnosis.sweep import MAP_RATES, map_batch_sizes, sweeping
from logreg.documents.report import reporting
from logreg.documents.web_page import making_web_page
from logreg.export.predictions import listing, predictions
from logreg.export.spreadsheet import csv_bytes
from logreg.metrics.reasons import finding_reasons
from logreg.model.model import model_text
from logreg.numerics.penalty import NO_PENALTY
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from logreg.screens.model.effects import weighing_effects
from logreg.screens.model.predictors import finding_predictors
from logreg.screens.model.weight_table import tabulating_weights
from logreg.screens.tune.lasso_path import solving_lasso_path
from logreg.screens.tune.penalty_path import solving_penalties, training_penalties
from logreg.stage.hill import surveying
from logreg.state.source import StoredFile
from logreg.state.work_file import read_work, writing_work
from tests.decisions import decide
from tests.visits import with_upload


def measure() -> Iterator[Reading]:
    cases = {
        "1,000 x 10": tables.numbers(1000, 10),
        "300,000 x 20": tables.numbers(300_000, 20),
        "5,000 x 500": tables.numbers(5000, 500),
        "categories, 100,000 x 12": tables.categories(100_000, 12),
        "rare class, 200,000 x 10": tables.rare_class(200_000, 10),
    }
    for case, frame in cases.items():
        for feature, work in _features(frame).items():
            began = perf_counter()
            work()
            yield Reading(f"{case}: {feature}", perf_counter() - began, "s")


def _features(frame: pd.DataFrame) -> dict[str, Callable[[], object]]:
    """In the order of a visit, so that each pays only for what the earlier ones have not worked out."""
    data = logreg.prepare(frame)
    run, slow = logreg.train(data), logreg.train(data, learning_rate=1e-4)
    model, work = run.model, with_upload(frame).work
    work = work.using([name for name in frame if name != data.target])
    cells = completed(work.source.reading_cells())
    return {
        "prepare": lambda: logreg.prepare(frame),
        "train": lambda: logreg.train(data),
        "evaluate": lambda: logreg.evaluate(model, data).auc,
        "verdict, with its solve": lambda: logreg.diagnose(run),
        "cures": lambda: completed(curing(logreg.diagnose(slow))),
        "column profiles": lambda: completed(profiling(data)),
        "landscape": lambda: completed(surveying(logreg.diagnose(run).best, run.weights[0])),
        "penalty path": lambda: completed(training_penalties(data, run.settings)),
        "exact penalty path": lambda: completed(solving_penalties(data)),
        "train with L1": lambda: logreg.train(data, l1=0.001),
        "solve with L1": lambda: logreg.solve(data, l1=0.001),
        "L1 penalty path": lambda: completed(training_penalties(data, run.settings, "l1")),
        "exact L1 path": lambda: completed(solving_lasso_path(data, NO_PENALTY)),
        "map": lambda: completed(sweeping(data, run.settings, MAP_RATES, map_batch_sizes(data), estimate=True)),
        "ranking of columns": lambda: logreg.rank_columns(data),
        "decision": lambda: decide(model, data).reach,
        "rates and overlaps": lambda: completed(finding_predictors(data)),
        "list with reasons": lambda: completed(
            listing(decide(model, data), completed(finding_reasons(model, data)), cells)
        ),
        "effects": lambda: completed(weighing_effects(model, data)),
        "weight table": lambda: completed(tabulating_weights(model, data)),
        "predict": lambda: model.predict_proba(frame),
        "predictions as CSV": lambda: csv_bytes(predictions(model, frame)),
        "save and load": lambda: logreg.load_model(model_text(model).encode()),
        "report": lambda: completed(reporting(run, decide(model, data), "table.csv")),
        "work file, saved and opened": lambda: read_work(StoredFile("table.logreg", completed(writing_work(work)))),
        "web page": lambda: completed(making_web_page(work)),
    }
