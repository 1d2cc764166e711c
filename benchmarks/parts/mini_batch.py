"""1,000 steps of batch 32, with an exact loss curve of 200 points or more"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import afresh, race

_STEPS, _BATCH, _POINTS, _RATE = 1000, 32, 200, 0.02


def measure() -> Iterator[Result]:
    yield _compare("1,000 x 10", tables.numbers(1000, 10), 50)
    yield _compare("100,000 x 20", tables.numbers(100_000, 20), 15)
    yield _compare("wide, 5,000 x 500", tables.numbers(5000, 500))
    yield _compare("categories, 20,000 x 15", tables.categories(20_000, 15))
    yield _compare("rare class, 50,000 x 20", tables.rare_class(50_000, 20))


def _compare(case: str, frame: pd.DataFrame, target: float | None = None) -> Result:
    data = tables.for_training(frame)
    rows, labels = tables.for_peers(data)

    def ours() -> float:
        return logreg.train(afresh(data), _RATE, _STEPS, _BATCH).train_loss[-1]

    @config_context(assume_finite=True, skip_parameter_validation=True)  # type: ignore[untyped-decorator]
    def theirs() -> float:
        # It updates after each row, so the same step on a batch's mean needs the rate divided by the batch.
        model = SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=_RATE / _BATCH, shuffle=False)
        random, curve = np.random.default_rng(0), []
        for step in range(1, _STEPS + 1):
            batch = random.integers(len(rows), size=_BATCH)
            model.partial_fit(rows[batch], labels[batch], classes=[0, 1] if step == 1 else None)
            if step % (_STEPS // _POINTS) == 0:
                curve.append(log_loss(labels, model.predict_proba(rows)))
        return curve[-1]

    note = f"final loss {ours():.4f} against {theirs():.4f}"
    return race(case, ours, {"SGDClassifier.partial_fit": theirs}, target, note)
