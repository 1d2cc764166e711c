"""The map of learning rate against batch size. All rates train together, as one matrix in the one loop."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from logreg.data.dataset import Dataset
from logreg.errors import InputError
from logreg.model.convergence import judge_convergence, probes
from logreg.model.curvature import curvature_of
from logreg.model.run import steps_of
from logreg.model.solution import solve_once
from logreg.numerics.loss import Array, log_losses, penalty_cost
from logreg.numerics.recording import steps_to_record, within_range
from logreg.numerics.resumable import for_about
from logreg.numerics.round_numbers import ladder
from logreg.settings import DEFAULTS, RULES, Settings

# Work is counted in rows that one model scores, for an even progress bar.
_STEP_ROWS = 100  # the fixed cost of a step
_JUDGING_PASSES = 20
_ALMOST = 0.999999
_LONG_BATCH = 30_000  # rows, from which a few rates at a time cost no more than all at once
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
    progress: float

    @property
    def finished(self) -> bool:
        return self.progress == 1

    def settings_at(self, rate: int, batch: int) -> Settings:
        """The run that a cell stands for."""
        return self.settings.but(learning_rate=self.learning_rates[rate], batch_size=self.batch_sizes[batch])


class Sweeping:
    """A sweep in progress. Each `advance` does a slice of the work."""

    def __init__(
        self, data: Dataset, settings: Settings, learning_rates: Iterable[float], batch_sizes: Iterable[int | None]
    ) -> None:
        self._data, self._settings = data.with_settings(settings), settings
        self._rates = tuple(map(RULES["learning_rate"].check, learning_rates))
        self._sizes = tuple(map(RULES["batch_size"].check, batch_sizes))
        if not self._rates or not self._sizes:
            raise InputError("Give at least one learning rate and one batch size.")
        shape = len(self._rates), len(self._sizes)
        self._loss, self._gap, self._zone = np.full(shape, np.nan), np.full(shape, np.nan), np.full(shape, "", object)
        self._work = self._fill()
        self._progress = 0.0

    @np.errstate(over="ignore", invalid="ignore")  # a model that has overflowed stays in the matrix, unread
    def advance(self, seconds: float = inf) -> Sweep:
        for progress in for_about(seconds, self._work):
            self._progress = progress
        cells = self._loss.copy(), self._gap.copy(), self._zone.copy()
        return Sweep(self._data, self._settings, self._rates, self._sizes, *cells, self._progress)

    def _fill(self) -> Iterator[float]:
        """Yields the share of the work that is done."""
        rows = len(self._data.train_rows)
        sizes = np.array([min(size or rows, rows) for size in self._sizes])
        distinct = np.unique(sizes)
        costs = self._settings.iterations * (distinct + _STEP_ROWS) + _JUDGING_PASSES * rows
        done, total = 0.0, float(costs.sum())
        for size in distinct.tolist():
            for rates in self._groups(size):
                for work in self._fill_cells(self._settings.but(batch_size=size), rates, sizes == size):
                    done += work / len(self._rates)
                    yield min(done / total, _ALMOST)
        yield 1.0

    def _groups(self, size: int) -> list[Array]:
        """Positions of the rates that train together. A slow row of the map fills in parts, the highest rates first."""
        positions = np.arange(len(self._rates))
        if size < _LONG_BATCH:
            return [positions]
        together = max(4, self._data.train.rows.shape[1] // 5)  # wide rows cost more to read than to use
        return np.array_split(positions[::-1], max(1, len(positions) // together))

    def _fill_cells(self, settings: Settings, positions: Array, columns: Array) -> Iterator[float]:
        """Train one batch size at the rates in these positions. Yields the work of each piece."""
        rates = np.array(self._rates)[positions]
        recorded = np.array(steps_to_record(settings.iterations))
        read = recorded[probes(recorded)].tolist()
        seen: dict[int, Array] = dict.fromkeys(read, np.empty(0))
        alive = np.ones(len(rates), dtype=bool)
        descent = steps_of(self._data, settings, rates)
        weights = seen[0] = next(descent).weights
        for number, step in zip(range(1, settings.iterations + 1), descent, strict=False):
            if settings.l2:  # as in a single run, each model stops at its last step within range
                alive &= within_range(step.weights)
            weights = (
                step.weights if not settings.l2 or alive.all() else np.where(alive[:, None], step.weights, weights)
            )
            if number in seen:
                seen[number] = weights
            yield len(rates) * (step.scores.shape[-1] + _STEP_ROWS)

        curvature = curvature_of(solve_once(self._data, settings.l2))
        paths = np.stack([seen[number] for number in read], axis=1, dtype=np.float64)
        for at, rate, path, finite in zip(positions, rates, paths, alive, strict=True):
            losses = log_losses(*self._data.for_descent[0], path)
            values = losses + penalty_cost(path, settings.l2)
            convergence = judge_convergence(
                self._data, settings.but(learning_rate=rate), curvature, path, values, not finite
            )
            cells = at, columns
            self._loss[cells], self._gap[cells], self._zone[cells] = losses[-1], convergence.gap, convergence.zone
            yield _JUDGING_PASSES * len(self._data.train_rows)


def map_batch_sizes(training_rows: int) -> tuple[int | None, ...]:
    """The rows of the Tune page's map. They include the default batch size wherever it is less than all rows."""
    sizes = (1, 2, 8, 32, 128, 512, 2048) if training_rows > 128 else (1, 2, 4, 8, 16, 32, 64)
    return *(size for size in sizes if size < training_rows), None


def sweep(
    data: Dataset,
    learning_rates: Iterable[float],
    batch_sizes: Iterable[int | None],
    iterations: int = DEFAULTS.iterations,
    l2: float = DEFAULTS.l2,
    seed: int = DEFAULTS.seed,
    optimizer: str = DEFAULTS.optimizer,
    start: Mapping[str, float] | None = None,
) -> Sweep:
    """Train every pair of a learning rate and a batch size. The other settings are those of `train`."""
    settings = data.settings.but(iterations=iterations, l2=l2, seed=seed, optimizer=optimizer, start=start)
    return Sweeping(data, settings, learning_rates, batch_sizes).advance()
