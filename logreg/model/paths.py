"""The weights of runs at many learning rates, trained together as one matrix."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.curvature import scoring_optimum
from logreg.model.run import steps_of
from logreg.model.solution import Solution
from logreg.model.start import starting_weights
from logreg.numerics.batches import steps_per_piece
from logreg.numerics.full_batch import (
    EstimatedGradients,
    Gradients,
    estimating_gradients,
    sample_size,
    steps_to_correct,
)
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.recording import steps_to_record, within_range
from logreg.numerics.resumable import Progress, Resumable
from logreg.settings import Settings

# Work is counted in rows that one model scores, for an even progress bar.
_STEP_ROWS = 100  # the fixed cost of a step
_ROUNDED_CELLS = 100_000
_MARGIN = 4  # on an error, which is itself an estimate
_LEAST_SAVING = 3  # times less work, for an estimate to be worth its doubt
_SLOW_WORK = 20_000_000  # for one rate; a whole row of the map then takes a second or more

Count = Callable[[float], Progress]  # adds to the work that is done


class Path(NamedTuple):
    weights: Array  # at each recorded step
    overflowed: bool
    error: float | None  # how far its last loss may be from the run's own; None if it is the run itself


def path_work(data: Dataset, iterations: int, batch_size: int, estimated: bool) -> int:
    if not estimated:
        return iterations * (batch_size + _STEP_ROWS)
    rows, terms = data.train.rows.shape
    return iterations * (sample_size(terms) + _STEP_ROWS) + len(steps_to_correct(iterations)) * rows


def worth_estimating(data: Dataset, iterations: int) -> bool:
    exact, estimated = (path_work(data, iterations, len(data.train_rows), each) for each in (False, True))
    return exact >= max(_SLOW_WORK, _LEAST_SAVING * estimated)


def training_paths(data: Dataset, settings: Settings, rates: Array, count: Count) -> Resumable[list[Path]]:
    rows = len(data.train_rows)
    size = min(settings.batch_size or rows, rows)
    return _following(data, settings, rates, _exact_gradients(data, settings) if size == rows else None, size, count)


def estimating_paths(best: Solution, settings: Settings, rates: Array, count: Count) -> Resumable[list[Path]]:
    """Of full-batch descent."""
    data, (_, scores) = best.data, (yield from scoring_optimum(best))
    dtype = data.for_descent[0].labels.dtype
    gradients = yield from estimating_gradients(data.train.objective(), _exact_gradients(data, settings), scores, dtype)
    yield from gradients.correcting(starting_weights(data, settings).astype(dtype)[None])
    return (yield from _following(data, settings, rates, gradients, sample_size(data.train.rows.shape[1]), count))


def _exact_gradients(data: Dataset, settings: Settings) -> Gradients:
    """Float32 takes half the time. An adaptive optimizer would magnify its rounding, and so would unscaled columns."""
    train = data.for_descent[0]
    tolerant = settings.standardize and not OPTIMIZERS[settings.optimizer].adaptive
    if tolerant and train.labels.dtype == np.float64 and train.rows.size >= _ROUNDED_CELLS:
        train = train.in_float32()
    return Gradients(train.design, train.labels)


def _following(
    data: Dataset,
    settings: Settings,
    rates: Array,
    gradients: Gradients | EstimatedGradients | None,
    step_rows: int,
    count: Count,
) -> Resumable[list[Path]]:
    iterations, penalised = settings.iterations, bool(settings.penalty.sharpness)
    estimate = gradients if isinstance(gradients, EstimatedGradients) else None
    recorded, corrected = frozenset(steps_to_record(iterations)), steps_to_correct(iterations)
    alive, errors = np.ones(len(rates), dtype=bool), np.zeros(len(rates))
    descent = steps_of(data, settings, rates, gradients)
    seen = [weights := next(descent).weights]
    piece, counted = steps_per_piece(step_rows * len(rates), weights.shape[1]), 0
    for number, step in zip(range(1, iterations + 1), descent, strict=False):
        if penalised:  # as in a single run, each model stops at its last step within range
            alive &= within_range(step.weights)
        weights = step.weights if not penalised or alive.all() else np.where(alive[:, None], step.weights, weights)
        if number in recorded:
            seen.append(weights)
        if estimate and number in corrected:
            # Descent slows as it goes, so an early error is a small lead or lag by the end.
            errors += (yield from estimate.correcting(weights)) * (number / iterations)
            yield count(len(rates) * len(data.train_rows))
        if number % piece == 0 or number == iterations:
            yield count((number - counted) * len(rates) * (step_rows + _STEP_ROWS))
            counted = number
    paths = np.stack(seen, axis=1, dtype=np.float64)
    return [
        Path(paths[at], not alive[at], float(_MARGIN * errors[at]) if estimate else None) for at in range(len(rates))
    ]
