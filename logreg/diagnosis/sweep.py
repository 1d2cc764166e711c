"""The map of learning rate against batch size. All rates train together, as one matrix in the one loop."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from logreg.data.dataset import Dataset
from logreg.diagnosis.generalization import can_overfit, judging_generalization, tests_worse
from logreg.errors import InputError
from logreg.model.convergence import judging_convergence, probes
from logreg.model.curvature import measuring_curvature
from logreg.model.run import Run, default_batch_size, steps_of
from logreg.model.solution import Solution, solving
from logreg.model.start import starting_weights
from logreg.numerics.batches import steps_per_piece
from logreg.numerics.loss import Array
from logreg.numerics.recording import steps_to_record, within_range
from logreg.numerics.resumable import Progress, Resumable, completed, nested
from logreg.numerics.round_numbers import ladder
from logreg.settings import DEFAULTS, RULES, Settings

# Work is counted in rows that one model scores, for an even progress bar.
_STEP_ROWS = 100  # the fixed cost of a step
_JUDGING_PASSES = 20
_ALMOST = 0.999999
_LONG_BATCH = 30_000  # rows, from which a few rates at a time cost no more than all at once
_MAP_BATCH_SIZES = (1, 2, 8, 32, 128, 512, 2048), (1, 4, 16, 64, 256, 1024, 4096)
_SMALL_MAP_BATCH_SIZES = 1, 2, 4, 8, 16, 32, 64
MAP_RATES = ladder(*RULES["learning_rate"].control_range)

_Count = Callable[[float], Progress]  # adds to the work that is done


@dataclass(frozen=True, eq=False)
class Sweep:
    """Arrays are [rate, batch]. A cell that is still to come holds NaN and an empty zone."""

    data: Dataset
    settings: Settings
    learning_rates: tuple[float, ...]
    batch_sizes: tuple[int | None, ...]
    loss: Array  # the final training loss, without the penalty
    gap: Array
    zone: Array
    overfits: Array  # whether the run's verdict is "overfitting", which its zone does not tell
    steady: Array  # whether it ends calmly. Elsewhere rounding can decide the loss, so `train` may give another
    progress: float

    @property
    def finished(self) -> bool:
        return self.progress == 1


def sweeping(
    data: Dataset, settings: Settings, learning_rates: Iterable[float], batch_sizes: Iterable[int | None]
) -> Resumable[Sweep]:
    """Bad settings are refused at once. The first pause is a Progress, and every Progress offers the map so far."""
    data = data.with_settings(settings)
    rates = tuple(map(RULES["learning_rate"].check, learning_rates))
    sizes = tuple(map(RULES["batch_size"].check, batch_sizes))
    if not rates or not sizes:
        raise InputError("Give at least one learning rate and one batch size.")
    starting_weights(data, settings)
    shape = len(rates), len(sizes)
    loss, gap, zone = np.full(shape, np.nan), np.full(shape, np.nan), np.full(shape, "", object)
    overfits, steady = np.zeros((2, *shape), bool)
    return _filling(Sweep(data, settings, rates, sizes, loss, gap, zone, overfits, steady, progress=0.0))


def _filling(grid: Sweep) -> Resumable[Sweep]:
    rows, iterations = len(grid.data.train_rows), grid.settings.iterations
    sizes = np.array([min(size or rows, rows) for size in grid.batch_sizes])
    distinct = np.unique(sizes).tolist()
    costs = iterations * (np.array(distinct) + _STEP_ROWS) + _JUDGING_PASSES * rows
    done, total = 0.0, float(costs.sum()) * len(grid.learning_rates)

    def count(work: float) -> Progress:
        nonlocal done
        done += work
        share = min(done / total, _ALMOST)
        return Progress(share, partial(_snapshot, grid, share))

    yield count(0)
    for size in distinct:
        for positions in _groups(grid, size):
            yield from _ignoring_overflow(_filling_cells(grid, size, positions, sizes == size, count))
    return _snapshot(grid, 1.0)


def _snapshot(grid: Sweep, progress: float) -> Sweep:
    cells: dict[str, Any] = {
        name: values.copy() for name, values in vars(grid).items() if isinstance(values, np.ndarray)
    }
    return replace(grid, **cells, progress=progress)


def _groups(grid: Sweep, size: int) -> list[Array]:
    """Positions of the rates that train together. A slow row of the map fills in parts, the highest rates first."""
    positions = np.arange(len(grid.learning_rates))
    if size < _LONG_BATCH:
        return [positions]
    together = max(4, grid.data.train.rows.shape[1] // 5)  # wide rows cost more to read than to use
    return np.array_split(positions[::-1], max(1, len(positions) // together))


def _ignoring_overflow(work: Resumable[None]) -> Resumable[None]:
    """A model that has overflowed stays in the matrix, unread. NumPy is silenced only while a piece runs."""
    with suppress(StopIteration):
        while True:
            with np.errstate(over="ignore", invalid="ignore"):
                progress = next(work)
            yield progress


def _filling_cells(grid: Sweep, size: int, positions: Array, columns: Array, count: _Count) -> Resumable[None]:
    """Train and judge one batch size at the rates in these positions."""
    data, settings = grid.data, grid.settings.but(batch_size=size)
    rates = np.array(grid.learning_rates)[positions]
    steps = np.array(steps_to_record(settings.iterations))
    paths, alive = yield from _paths(data, settings, rates, steps.tolist(), count)
    best = yield from nested(solving(data, settings.penalty))
    read, at_risk = probes(steps), can_overfit(best)
    curvature = yield from measuring_curvature(best)
    objective = data.for_descent[0].objective(settings.penalty)
    for at, rate, whole_path, finite in zip(positions, rates, paths, alive, strict=True):
        path = whole_path[read]
        losses = yield from objective.losses(path)
        values = objective.penalty.added_to(losses, path)
        convergence = yield from judging_convergence(
            data, settings.but(learning_rate=rate), curvature, path, values, not finite
        )
        cells = at, columns
        grid.loss[cells], grid.gap[cells], grid.zone[cells] = losses[-1], convergence.gap, convergence.zone
        # With separable classes, a wild run can land far down the endless slope, and so be good.
        grid.steady[cells] = convergence.zone == "too_slow" or (convergence.zone == "good" and not best.perfect)
        if at_risk and convergence.zone in ("good", "too_slow"):
            grid.overfits[cells] = yield from _overfitting(best, settings, steps, whole_path, losses[-1])
        yield count(_JUDGING_PASSES * len(data.train_rows))


def _overfitting(best: Solution, settings: Settings, steps: Array, path: Array, last_loss: float) -> Resumable[bool]:
    """By the verdict's own rule. That needs both loss curves, so a look at the last step comes first."""
    train, test = (cases.objective() for cases in best.data.for_descent)
    if not tests_worse((yield from test.losses(path[-1:]))[0], last_loss):
        return False
    train_loss, test_loss = (yield from train.losses(path)), (yield from test.losses(path))
    run = Run(steps, path, train_loss, test_loss, train_loss, (), True, best.data, settings)
    return (yield from judging_generalization(run, best, optimum_test_loss=np.nan)).overfits


def _paths(
    data: Dataset, settings: Settings, rates: Array, read: list[int], count: _Count
) -> Resumable[tuple[Array, Array]]:
    """Each rate's weights at the steps to `read`, and whether they stayed within range."""
    seen: dict[int, Array] = dict.fromkeys(read, np.empty(0))
    alive, penalised = np.ones(len(rates), dtype=bool), bool(settings.penalty.sharpness)
    descent = steps_of(data, settings, rates)
    first = next(descent)
    weights = seen[0] = first.weights
    piece, counted = steps_per_piece(first.scores.size, weights.shape[1]), 0
    for number, step in zip(range(1, settings.iterations + 1), descent, strict=False):
        if penalised:  # as in a single run, each model stops at its last step within range
            alive &= within_range(step.weights)
        weights = step.weights if not penalised or alive.all() else np.where(alive[:, None], step.weights, weights)
        if number in seen:
            seen[number] = weights
        if number % piece == 0 or number == settings.iterations:
            yield count((number - counted) * (step.scores.size + len(rates) * _STEP_ROWS))
            counted = number
    return np.stack([seen[number] for number in read], axis=1, dtype=np.float64), alive


def map_batch_sizes(data: Dataset) -> tuple[int | None, ...]:
    """The rows of the Tune page's map. They include the default batch size wherever it is less than all rows."""
    rows, default = len(data.train_rows), default_batch_size(data)
    sizes = next(sizes for sizes in _MAP_BATCH_SIZES if default in sizes) if rows > default else _SMALL_MAP_BATCH_SIZES
    return *(size for size in sizes if size < rows), None


def sweep(
    data: Dataset,
    learning_rates: Iterable[float],
    batch_sizes: Iterable[int | None],
    iterations: int = DEFAULTS.iterations,
    l2: float = DEFAULTS.l2,
    seed: int = DEFAULTS.seed,
    optimizer: str = DEFAULTS.optimizer,
    start: Mapping[str, float] | Literal["guess", "random"] | None = None,
    l1: float = DEFAULTS.l1,
    decay: float = DEFAULTS.decay,
) -> Sweep:
    """Train every pair of a learning rate and a batch size. The other settings are those of `train`."""
    settings = data.settings.but(
        iterations=iterations, l2=l2, l1=l1, decay=decay, seed=seed, optimizer=optimizer, start=start
    )
    return completed(sweeping(data, settings, learning_rates, batch_sizes))
