"""Many passes of one-row descent, against compiled code"""

from collections.abc import Iterator

from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss

import logreg
from benchmarks import tables
from benchmarks.report import Result
from benchmarks.timing import afresh, race

_RATE = 0.002


def measure() -> Iterator[Result]:
    yield _compare(1000, 10, passes=100)
    yield _compare(20_000, 20, passes=5)


def _compare(count: int, columns: int, passes: int) -> Result:
    data = tables.for_training(tables.numbers(count, columns))
    rows, labels = tables.for_peers(data)
    peer = SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=_RATE, max_iter=passes, tol=None)

    def ours() -> float:
        return logreg.train(afresh(data), _RATE, passes * count, batch_size=1).train_loss[-1]

    note = f"final loss {ours():.4f} against {log_loss(labels, peer.fit(rows, labels).predict_proba(rows)):.4f}"
    case = f"{count:,} x {columns}, {passes} passes"
    return race(case, ours, {"SGDClassifier.fit": lambda: peer.fit(rows, labels)}, note=note)
