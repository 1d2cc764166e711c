"""The map of learning rate against batch size. All rates train together, as one matrix in the one loop."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from logreg.data.dataset import Dataset
from logreg.diagnosis.generalization import can_overfit, judging_generalization, tests_worse
from logreg.errors import InputError
from logreg.model.convergence import Convergence, judging_convergence, probes, tolerance
from logreg.model.curvature import Curvature, measuring_curvature
from logreg.model.paths import Count, Path, estimating_paths, path_work, training_paths, worth_estimating
from logreg.model.run import Run, default_batch_size
from logreg.model.solution import Solution, solving
from logreg.model.start import starting_weights
from logreg.numerics.loss import Array
from logreg.numerics.recording import steps_to_record
from logreg.numerics.resumable import Progress, Resumable, completed, nested
from logreg.numerics.round_numbers import ladder
from logreg.settings import DEFAULTS, RULES, Settings

_JUDGING_PASSES = 20
_QUOTED_SHARE = 0.02  # a loss is quoted to two digits
_ALMOST = 0.999999
_LONG_BATCH = 30_000  # rows, from which a few rates at a time cost no more than all at once
_MAP_BATCH_SIZES = (1, 2, 8, 32, 128, 512, 2048), (1, 4, 16, 64, 256, 1024, 4096)
_SMALL_MAP_BATCH_SIZES = 1, 2, 4, 8, 16, 32, 64
MAP_RATES = ladder(*RULES["learning_rate"].control_range)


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
    estimated: Array  # whether its steps were estimated from a sample of the rows. Its losses are over all of them
    progress: float

    @property
    def finished(self) -> bool:
        return self.progress == 1


def sweeping(
    data: Dataset,
    settings: Settings,
    learning_rates: Iterable[float],
    batch_sizes: Iterable[int | None],
    estimate: bool = False,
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
    overfits, steady, estimated = np.zeros((3, *shape), bool)
    return _filling(
        Sweep(data, settings, rates, sizes, loss, gap, zone, overfits, steady, estimated, progress=0.0), estimate
    )


def _filling(grid: Sweep, estimate: bool) -> Resumable[Sweep]:
    rows, iterations = len(grid.data.train_rows), grid.settings.iterations
    sizes = np.array([min(size or rows, rows) for size in grid.batch_sizes])
    estimate = estimate and worth_estimating(grid.data, iterations)
    plan = {size: estimate and size == rows for size in np.unique(sizes).tolist()}
    work = sum(path_work(grid.data, iterations, *row) + _JUDGING_PASSES * rows for row in plan.items())
    done, total = 0.0, work * len(grid.learning_rates)

    def count(work: float) -> Progress:
        nonlocal done
        done += work
        share = min(done / total, _ALMOST)
        return Progress(share, partial(_snapshot, grid, share))

    yield count(0)
    for size, estimated in plan.items():
        yield from _ignoring_overflow(_filling_row(grid, size, sizes == size, estimated, count))
    return _snapshot(grid, 1.0)


def _snapshot(grid: Sweep, progress: float) -> Sweep:
    cells: dict[str, Any] = {
        name: values.copy() for name, values in vars(grid).items() if isinstance(values, np.ndarray)
    }
    return replace(grid, **cells, progress=progress)


def _groups(positions: Array, size: int, data: Dataset) -> list[Array]:
    """Of the rates that train together. A slow row of the map fills in parts, the highest rates first."""
    if not len(positions):
        return []
    if size < _LONG_BATCH:
        return [positions]
    together = max(4, data.train.rows.shape[1] // 5)  # wide rows cost more to read than to use
    return np.array_split(positions[::-1], max(1, len(positions) // together))


def _ignoring_overflow(work: Resumable[None]) -> Resumable[None]:
    """A model that has overflowed stays in the matrix, unread. NumPy is silenced only while a piece runs."""
    with suppress(StopIteration):
        while True:
            with np.errstate(over="ignore", invalid="ignore"):
                progress = next(work)
            yield progress


def _filling_row(grid: Sweep, size: int, columns: Array, estimate: bool, count: Count) -> Resumable[None]:
    """Train and judge one batch size at every rate."""
    data, settings = grid.data, grid.settings.but(batch_size=size)
    rates, left = np.array(grid.learning_rates), np.arange(len(grid.learning_rates))
    best = yield from nested(solving(data, settings.penalty))
    if estimate:
        doubtful = []
        for at, path in enumerate((yield from estimating_paths(best, settings, rates, count))):
            if not (yield from _filling_cell(grid, (at, columns), best, settings.but(learning_rate=rates[at]), path)):
                doubtful.append(at)
            yield count(_JUDGING_PASSES * len(data.train_rows))
        left = left[doubtful]
    for group in _groups(left, size, data):
        paths = yield from training_paths(data, settings, rates[group], count)
        for at, path in zip(group, paths, strict=True):
            yield from _filling_cell(grid, (at, columns), best, settings.but(learning_rate=rates[at]), path)
            yield count(_JUDGING_PASSES * len(data.train_rows))


def _filling_cell(
    grid: Sweep, cell: tuple[int, Array], best: Solution, settings: Settings, path: Path
) -> Resumable[bool]:
    """False, with the cell left empty, if an estimate's error could change what the map says of a calm run."""
    steps, curvature = np.array(steps_to_record(settings.iterations)), (yield from measuring_curvature(best))
    weights = path.weights[probes(steps)]
    losses = yield from grid.data.for_descent[0].objective().losses(weights)
    values = settings.penalty.added_to(losses, weights)
    convergence = yield from judging_convergence(grid.data, settings, curvature, weights, values, path.overflowed)
    calm = convergence.zone in ("good", "too_slow")
    if calm and path.error and path.error > _harmless_error(convergence, curvature):
        return False
    if calm and can_overfit(best):
        grid.overfits[cell] = yield from _overfitting(best, settings, steps, path.weights, losses[-1])
    grid.loss[cell], grid.gap[cell], grid.zone[cell] = losses[-1], convergence.gap, convergence.zone
    # With separable classes, a wild run can land far down the endless slope, and so be good.
    grid.steady[cell] = convergence.zone == "too_slow" or (calm and not best.perfect)
    grid.estimated[cell] = path.error is not None
    return True


def _harmless_error(calm: Convergence, curvature: Curvature) -> float:
    """In the loss: too little to change the zone, or the figure that is quoted for a slow run."""
    to_border = abs(calm.value - curvature.floor - tolerance(curvature))
    return min(to_border, _QUOTED_SHARE * calm.value) if calm.zone == "too_slow" else to_border


def _overfitting(best: Solution, settings: Settings, steps: Array, path: Array, last_loss: float) -> Resumable[bool]:
    """By the verdict's own rule. That needs both loss curves, so a look at the last step comes first."""
    train, test = (cases.objective() for cases in best.data.for_descent)
    if not tests_worse((yield from test.losses(path[-1:]))[0], last_loss):
        return False
    train_loss, test_loss = (yield from train.losses(path)), (yield from test.losses(path))
    run = Run(steps, path, train_loss, test_loss, train_loss, (), True, best.data, settings)
    return (yield from judging_generalization(run, best, optimum_test_loss=np.nan)).overfits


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
    estimate: bool = False,
) -> Sweep:
    """Train every pair of a learning rate and a batch size. The other settings are those of `train`.

    With `estimate`, as on the Tune page, full-batch runs on a long table are estimated, which is far quicker.
    """
    settings = data.settings.but(
        iterations=iterations, l2=l2, l1=l1, decay=decay, seed=seed, optimizer=optimizer, start=start
    )
    return completed(sweeping(data, settings, learning_rates, batch_sizes, estimate))
