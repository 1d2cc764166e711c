"""Training a dataset by gradient descent."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from typing import Literal

import numpy as np

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.model.convergence import has_converged
from logreg.model.model import Model
from logreg.model.start import starting_weights
from logreg.numerics.batches import batches, steps_per_piece
from logreg.numerics.descent import Step, descend, descend_along
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS, Optimizer
from logreg.numerics.recording import History, Recorder, within_range
from logreg.numerics.resumable import Resumable, completed
from logreg.settings import DEFAULTS, Settings

_BATCHES_PER_PASS = 8
_DEFAULT_BATCH_SIZES = (128, 256, 512, 1024)


@dataclass(frozen=True, eq=False)
class Run(History):
    """A history with what it was made from. Step 0 is before any update."""

    data: Dataset
    settings: Settings

    @cached_property
    def model(self) -> Model:
        judge = partial(
            has_converged, self.data, self.settings, self.steps, self.weights, self.train_loss, self.overflowed
        )
        return Model(self.data.encoder, self.weights[-1], self.data.classes, self.settings, judge=judge)

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.settings.optimizer]

    @property
    def objective(self) -> Array:
        """What descent minimises, at each recorded step: the training loss plus the penalty."""
        return self.settings.penalty.added_to(self.train_loss, self.weights)

    @property
    def overflowed(self) -> bool:
        """Whether the weights outgrew the computer's numbers, which ended the run early."""
        return self.finished and bool(self.steps[-1] < self.settings.iterations)

    @property
    def rows_per_step(self) -> int:
        return min(self.settings.batch_size or len(self.data.train_rows), len(self.data.train_rows))

    @property
    def epochs_per_step(self) -> float:
        return self.rows_per_step / len(self.data.train_rows)

    @property
    def full_batch(self) -> bool:
        return self.rows_per_step == len(self.data.train_rows)


def training(data: Dataset, settings: Settings) -> Resumable[Run]:
    """Bad settings are refused at once. Every pause offers the unfinished run, with step 0 at least."""
    data = data.with_settings(settings)
    starting_weights(data, settings)
    return _training(data, settings)


def untrained(data: Dataset, settings: Settings) -> Run:
    """Step 0 alone."""
    progress = next(training(data, settings))
    assert progress and progress.so_far
    return progress.so_far()


def finding_last_losses(data: Dataset, settings: Settings) -> Resumable[tuple[float, float]]:
    """The training and test loss at which the run ends. On a long table its curves would be most of the work."""
    data = data.with_settings(settings)
    train_cases, test_cases = data.for_descent
    rows, terms = train_cases.rows.shape
    piece = steps_per_piece(min(settings.batch_size or rows, rows), terms)
    descent, last = islice(_steps_within_range(data, settings), settings.iterations + 1), deque[Step](maxlen=1)
    for _ in range(0, settings.iterations + 1, piece):
        with np.errstate(over="ignore"):  # the step that outgrows the numbers is worked out before it can be refused
            last.extend(islice(descent, piece))
        yield None
    train_loss = yield from train_cases.objective().losses(last[0].weights[None])
    test_loss = yield from test_cases.objective().losses(last[0].weights[None])
    return float(train_loss[0]), float(test_loss[0])


def _steps_within_range(data: Dataset, settings: Settings) -> Iterator[Step]:
    descent = steps_of(data, settings)
    if settings.learning_rate * settings.penalty.sharpness > 1:  # only then can the weights grow geometrically
        return takewhile(lambda step: within_range(step.weights), descent)
    return descent


def _training(data: Dataset, settings: Settings) -> Resumable[Run]:
    descent, (train_cases, test_cases) = _steps_within_range(data, settings), data.for_descent
    recorder = Recorder(descent, settings.iterations, train_cases.objective(), test_cases.objective(), data.drawn)

    def run(finished: bool = False) -> Run:
        return Run(**vars(recorder.history(finished)), data=data, settings=settings)

    yield from recorder.recording(run)
    return run(finished=True)


def train(
    data: Dataset,
    learning_rate: float = DEFAULTS.learning_rate,
    iterations: int = DEFAULTS.iterations,
    batch_size: int | Literal["auto"] | None = "auto",
    l2: float = DEFAULTS.l2,
    seed: int = DEFAULTS.seed,
    optimizer: str = DEFAULTS.optimizer,
    start: Mapping[str, float] | Literal["guess", "random"] | None = None,
    l1: float = DEFAULTS.l1,
    decay: float = DEFAULTS.decay,
) -> Run:
    """Run gradient descent. `start` gives weights by term, in the file's units, or is "guess" or "random"."""
    settings = data.settings.but(
        learning_rate=learning_rate,
        iterations=iterations,
        batch_size=default_batch_size(data) if batch_size == "auto" else batch_size,
        l2=l2,
        l1=l1,
        decay=decay,
        seed=seed,
        optimizer=optimizer,
        start=start,
    )
    return completed(training(data, settings))


def default_batch_size(data: Dataset) -> int:
    """It grows with the table, because scaling makes a rare category huge, and a small batch then jitters."""
    wanted = 0 if data.table.built_in else len(data.train_rows) / _BATCHES_PER_PASS
    return next((size for size in _DEFAULT_BATCH_SIZES if size >= wanted), _DEFAULT_BATCH_SIZES[-1])


def steps_of(
    data: Dataset,
    settings: Settings,
    learning_rates: Array | None = None,
    gradients: Callable[[Array], Array] | None = None,
) -> Iterator[Step]:
    """The endless descent that these settings describe.

    Given `learning_rates`, one model for each, together. Given the loss's `gradients`, it takes no batches.
    """
    rows, labels = data.for_descent[0]
    weights = starting_weights(data, settings).astype(labels.dtype)
    rate: float | Array = settings.learning_rate
    if learning_rates is not None:
        weights, rate = np.tile(weights, (len(learning_rates), 1)), learning_rates.astype(labels.dtype)[:, None]
    how = rate, settings.penalty, OPTIMIZERS[settings.optimizer], settings.decay
    if gradients:
        return descend_along(weights, gradients, *how)
    return descend(weights, batches(rows, labels, settings.batch_size, settings.seed), *how)
