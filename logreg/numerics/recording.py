"""Keeps a few hundred steps of a descent, with their exact losses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from logreg.numerics.batches import pass_cells, step_cells, steps_per_piece
from logreg.numerics.descent import Step
from logreg.numerics.loss import Array, log_loss
from logreg.numerics.objective import Objective
from logreg.numerics.resumable import Progress, Resumable, completed, nested

_RECORDED = 220
CLOSING_STEPS = 12  # kept one after another, so that the end of a run shows any zigzag as it is
_LOSS_CELLS = 8_000_000  # rows times steps that are scored together
_PASSES_BETWEEN_SCORINGS = 4  # the least work of descent for which one more pass, to show progress, is worth it
_WAITING_CELLS = 16_384  # scoring many small batches at once costs far less than one by one


@lru_cache(maxsize=64)
def steps_to_record(iterations: int) -> tuple[int, ...]:
    """Every early step, then ever wider gaps, then the closing steps."""
    if iterations <= _RECORDED:
        return tuple(range(iterations + 1))
    steps, end = [0], iterations - CLOSING_STEPS
    while (left := _RECORDED - CLOSING_STEPS - len(steps)) > 0:
        even_growth = (steps[-1] + 1) * (((end + 1) / (steps[-1] + 1)) ** (1 / (left + 1)) - 1)
        gap = max(1, int(even_growth))
        steps.append(steps[-1] + gap - (gap % 2 == 0))  # an even gap would stay on one side of a zigzag
    return (*steps, *range(end, iterations + 1))


def within_range(weights: Array) -> Array:
    """Whether a model's weights are small enough for their scores and squares to be finite."""
    return np.abs(weights).max(axis=-1) < np.finfo(weights.dtype).max ** 0.4


@dataclass(frozen=True, eq=False)
class History:
    """One entry per recorded step. Losses leave out the penalty."""

    steps: Array
    weights: Array
    train_loss: Array
    test_loss: Array  # NaN without test rows
    batch_loss: Array
    batch_rows: tuple[Array | None, ...]  # the watched training rows in each step's batch; None for all rows
    finished: bool


class Recorder:
    """Draws steps from a descent until `iterations`, or until the descent ends."""

    def __init__(
        self, descent: Iterator[Step], iterations: int, train: Objective, test: Objective, watched: Array
    ) -> None:
        self._descent = enumerate(descent)
        self._iterations = iterations
        self._due = frozenset(steps_to_record(iterations))
        self._train, self._test, self._watched = train, test, watched
        self._scored_at_once = max(8, _LOSS_CELLS // len(train.rows))
        self._latest: tuple[int, Step]
        self._steps: list[int] = []
        self._weights: list[Array] = []
        self._waiting: list[tuple[Array, Array]] = []  # scores and labels whose batch loss is yet to be worked out
        self._batch_loss: list[float] = []
        self._batch_rows: list[Array | None] = []
        self._train_loss: list[float] = []
        self._test_loss: list[float] = []

    def recording(self, so_far: Callable[[], object]) -> Resumable[None]:
        """Every pause offers `so_far`. The first comes once step 0 is in the history."""
        self._take(1)
        completed(self._scoring())
        batch_rows, terms = len(self._latest[1].scores), self._train.terms
        piece = steps_per_piece(batch_rows, terms)
        patience = _PASSES_BETWEEN_SCORINGS * pass_cells(len(self._train.rows), terms) / step_cells(batch_rows, terms)
        scored_at, ended = 0, False
        while not ended:
            progress = Progress(self._latest[0] / self._iterations, so_far)
            yield progress
            ended = self._take(piece)
            if ended or self._scoring_is_due() or self._latest[0] - scored_at >= patience:
                scored_at = self._latest[0]
                yield from nested(self._scoring(), progress)

    def history(self, finished: bool) -> History:
        """Of the steps whose losses are known."""
        known = len(self._train_loss)
        return History(
            np.array(self._steps[:known]),
            np.array(self._weights[:known], dtype=np.float64),
            np.array(self._train_loss),
            np.array(self._test_loss),
            np.array(self._batch_loss[:known]),
            tuple(self._batch_rows[:known]),
            finished,
        )

    @np.errstate(over="ignore")  # the step that outgrows the numbers is worked out before it can be refused
    def _take(self, count: int) -> bool:
        """Take at most this many steps, and say whether the run has ended."""
        taken = 0
        for number, step in islice(self._descent, count):
            self._latest, taken = (number, step), taken + 1
            if number in self._due:
                self._record(number, step)
                if number == self._iterations or self._scoring_is_due():
                    return number == self._iterations
        if taken < count and self._latest[0] not in self._due:
            self._record(*self._latest)
        return taken < count

    def _scoring_is_due(self) -> bool:
        return len(self._steps) - len(self._train_loss) >= self._scored_at_once

    def _record(self, number: int, step: Step) -> None:
        positions, _, labels = step.batch
        self._steps.append(number)
        self._weights.append(step.weights)
        self._waiting.append((step.scores, labels))
        self._batch_rows.append(None if positions is None else positions[self._watched[positions]])
        if len(self._waiting) * len(labels) >= _WAITING_CELLS:
            self._score_batches()

    def _score_batches(self) -> None:
        if self._waiting:
            scores, labels = map(np.array, zip(*self._waiting, strict=True))
            self._batch_loss.extend(log_loss(scores, labels).tolist())
            self._waiting.clear()

    def _scoring(self) -> Resumable[None]:
        self._score_batches()
        done = len(self._train_loss)
        models = np.array(self._weights[done:])
        if not len(models):
            return
        full_batch = self._batch_rows[0] is None
        train_loss = self._batch_loss[done:] if full_batch else (yield from self._train.losses(models)).tolist()
        test_loss = yield from self._test.losses(models)
        self._train_loss.extend(train_loss)
        self._test_loss.extend(test_loss.tolist())
