"""Runs that are kept for comparison. A pin names a run, and a trace is what came of it. Neither holds a dataset."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from logreg.data.choices import Choices
from logreg.data.dataset import Dataset, build_dataset
from logreg.data.encoder import Encoder
from logreg.data.target import Classes
from logreg.diagnosis.verdict import Verdict, judging
from logreg.model.run import Run, training
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable, nested
from logreg.settings import Settings
from logreg.state.source import Source

MOST_PINS = 8


class Recipe(NamedTuple):
    """All that decides a run."""

    source: Source
    choices: Choices
    settings: Settings

    def is_same_run(self, other: "Recipe") -> bool:
        """Whether they differ in words at most: a name, or a doubt that has been settled."""
        if self.source is not other.source:
            return self.source.serial == other.source.serial
        one, another = (each.choices.but(class_names=(), confirmed=()) for each in (self, other))
        return (one, self.settings) == (another, other.settings)


class Pin(NamedTuple):
    number: int
    recipe: Recipe


@dataclass(frozen=True, eq=False)
class Trace:
    settings: Settings
    classes: Classes
    encoder: Encoder
    split: tuple[int, bytes]  # the table, and a digest of which of its rows were for training
    rows_per_step: int
    epochs_per_step: float
    full_batch: bool
    steps: Array
    weights: Array
    train_loss: Array
    test_loss: Array
    verdict: Verdict | None  # None until it is known

    @property
    def rows_seen(self) -> Array:
        return self.steps * self.rows_per_step

    @property
    def columns(self) -> set[tuple[str, type]]:
        """Each column in use, and the kind that it was read as."""
        return {(column.name, type(column)) for column in self.encoder.columns}


def trace_of(run: Run, verdict: Verdict | None = None, table_serial: int = 0) -> Trace:
    data = run.data
    return Trace(
        run.settings,
        data.classes,
        data.encoder,
        (table_serial, data.cache.get(trace_of, lambda: sha256(data.train_rows.tobytes()).digest())),
        run.rows_per_step,
        run.epochs_per_step,
        run.full_batch,
        run.steps,
        run.weights,
        run.train_loss,
        run.test_loss,
        verdict,
    )


def retracing(recipe: Recipe, at_hand: Dataset) -> Resumable[Trace]:
    """Train a run that was not seen to its end, on the dataset at hand if that has the same columns."""
    source, choices, settings = recipe
    same = at_hand.table is source.table and at_hand.choices == choices
    run = yield from training(at_hand if same else build_dataset(source.table, choices, settings), settings)
    diagnosis = yield from nested(judging(run))
    return trace_of(run, diagnosis.verdict, source.serial)
