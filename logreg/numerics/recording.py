"""Keeps a few hundred steps of a descent, with their exact losses, and lets the work be done in slices."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

import numpy as np

from logreg.numerics.descent import Step
from logreg.numerics.loss import Array, log_loss, log_losses

_RECORDED = 220
_CLOSING_STEPS = 12  # kept one after another, so that the end of a run shows any zigzag as it is
_LOSS_CELLS = 8_000_000  # rows times steps that are scored between two looks at the clock
_WAITING_CELLS = 16_384  # scoring many small batches at once costs far less than one by one


@lru_cache(maxsize=64)
def steps_to_record(iterations: int) -> tuple[int, ...]:
    """Every early step, then ever wider gaps, then the closing steps."""
    if iterations <= _RECORDED:
        return tuple(range(iterations + 1))
    steps, end = [0], iterations - _CLOSING_STEPS
    while (left := _RECORDED - _CLOSING_STEPS - len(steps)) > 0:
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
        self,
        descent: Iterator[Step],
        iterations: int,
        train: tuple[Array, Array],
        test: tuple[Array, Array],
        watched: Array,
    ) -> None:
        self._descent = enumerate(descent)
        self._iterations = iterations
        self._due = frozenset(steps_to_record(iterations))
        self._train, self._test, self._watched = train, test, watched
        self._scored_at_once = max(8, _LOSS_CELLS // len(train[1]))
        self._latest: tuple[int, Step] | None = None
        self._finished = False
        self._steps: list[int] = []
        self._weights: list[Array] = []
        self._waiting: list[tuple[Array, Array]] = []  # scores and labels whose batch loss is yet to be worked out
        self._batch_loss: list[float] = []
        self._batch_rows: list[Array | None] = []
        self._train_loss: list[float] = []
        self._test_loss: list[float] = []

    def advance(self, seconds: float) -> History:
        """Work for about this long. How the work is sliced changes no weight, and no loss beyond rounding."""
        if not self._finished:
            self._finished = self._step_until(perf_counter() + seconds)
            self._score_new_steps()
        return History(
            np.array(self._steps),
            np.array(self._weights, dtype=np.float64),
            np.array(self._train_loss),
            np.array(self._test_loss),
            np.array(self._batch_loss),
            tuple(self._batch_rows),
            self._finished,
        )

    @np.errstate(over="ignore")  # the step that outgrows the numbers is worked out before it can be refused
    def _step_until(self, deadline: float) -> bool:
        for number, step in self._descent:
            self._latest = number, step
            if number in self._due:
                self._record(number, step)
                if number == self._iterations:
                    return True
            if perf_counter() > deadline:
                return False
        if self._latest and self._latest[0] not in self._due:
            self._record(*self._latest)
        return True

    def _record(self, number: int, step: Step) -> None:
        positions, _, labels = step.batch
        self._steps.append(number)
        self._weights.append(step.weights)
        self._waiting.append((step.scores, labels))
        self._batch_rows.append(None if positions is None else positions[self._watched[positions]])
        if len(self._waiting) * len(labels) >= _WAITING_CELLS:
            self._score_batches()
        if len(self._steps) - len(self._train_loss) >= self._scored_at_once:
            self._score_new_steps()

    def _score_batches(self) -> None:
        if self._waiting:
            scores, labels = map(np.array, zip(*self._waiting, strict=True))
            self._batch_loss.extend(log_loss(scores, labels).tolist())
            self._waiting.clear()

    def _score_new_steps(self) -> None:
        self._score_batches()
        done = len(self._train_loss)
        models = np.array(self._weights[done:])
        if not len(models):
            return
        full_batch = self._batch_rows[0] is None
        self._train_loss.extend(self._batch_loss[done:] if full_batch else log_losses(*self._train, models))
        self._test_loss.extend(log_losses(*self._test, models) if len(self._test[1]) else [np.nan] * len(models))
