"""A run's losses and weights at every step, to hold against another program's."""

from itertools import islice, takewhile

import numpy as np
import pandas as pd

from logreg.model.run import Run, steps_of
from logreg.numerics.batches import steps_per_piece
from logreg.numerics.loss import Array
from logreg.numerics.recording import within_range
from logreg.numerics.resumable import Progress, Resumable, nested

_MOST_STEPS = 100_000
_MOST_WEIGHTS = 2_000_000  # in the file
_MOST_SCORES = 2_000_000_000  # each step's loss is of every row
_SCORED_AT_ONCE = 256


def last_unbroken_step(run: Run) -> int:
    """The history has every step up to this one, and after it only those that the run recorded."""
    rows = len(run.data.train.rows) + len(run.data.test.rows)
    return min(int(run.steps[-1]), _MOST_STEPS, _MOST_WEIGHTS // run.weights.shape[1], _MOST_SCORES // rows)


def run_history(run: Run) -> Resumable[pd.DataFrame]:
    """A run keeps only a few hundred steps, so it is trained again. Step 0 is before any update."""
    data, last = run.data, last_unbroken_step(run)
    descent = takewhile(within_range, (step.weights for step in islice(steps_of(data, run.settings), last + 1)))
    train, test = (cases.objective() for cases in data.for_descent)
    piece = min(_SCORED_AT_ONCE, steps_per_piece(run.rows_per_step, run.weights.shape[1]))
    blocks: list[Array] = []
    while len(weights := np.array(list(islice(descent, piece)))):
        progress = Progress(len(blocks) * piece / (last + 1))
        yield progress
        train_loss = yield from nested(train.losses(weights), progress)
        test_loss = yield from nested(test.losses(weights), progress)
        blocks.append(np.column_stack([train_loss, test_loss, weights]))
    later = run.steps > last
    table = np.vstack([*blocks, np.column_stack([run.train_loss, run.test_loss, run.weights])[later]])
    steps = np.r_[np.arange(len(table) - later.sum()), run.steps[later]]
    return _with_headers(run, steps, table[:, 0], table[:, 1], table[:, 2:])


def _with_headers(run: Run, steps: Array, train_loss: Array, test_loss: Array, weights: Array) -> pd.DataFrame:
    columns = {"step": steps, "training loss": train_loss}
    if run.settings.penalty:
        columns["training loss plus penalty"] = run.settings.penalty.added_to(train_loss, weights)
    if len(run.data.test.rows):
        columns["test loss"] = test_loss
    kind = "scaled weight" if run.settings.standardize else "weight"
    headers = [f"{kind}: {term}" for term in run.data.encoder.term_names]
    return pd.concat([pd.DataFrame(columns), pd.DataFrame(weights, columns=headers)], axis=1)
