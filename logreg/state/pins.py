"""What is kept of a run for comparing it later. It holds no rows, so it keeps no dataset alive."""

from dataclasses import dataclass
from hashlib import sha256

from logreg.data.dataset import Choices
from logreg.data.encoder import Encoder
from logreg.data.target import Classes
from logreg.diagnosis.verdict import Verdict, diagnose
from logreg.model.run import Run
from logreg.numerics.loss import Array
from logreg.settings import PREPARING, TRAINING, Settings

MOST_PINS = 8


@dataclass(frozen=True, eq=False)
class Pin:
    settings: Settings
    choices: Choices
    classes: Classes
    encoder: Encoder
    split: bytes  # a digest of which rows were for training
    rows_per_step: int
    full_batch: bool
    steps: Array
    weights: Array
    train_loss: Array
    test_loss: Array
    verdict: Verdict | None  # None while it is training

    @property
    def rows_seen(self) -> Array:
        return self.steps * self.rows_per_step

    @property
    def columns(self) -> set[tuple[str, type]]:
        """Each column in use, and the kind that it was read as."""
        return {(column.name, type(column)) for column in self.encoder.columns}

    def repeats(self, other: "Pin") -> bool:
        """Whether both are the same run."""
        ours, theirs = (
            (pin.classes, pin.columns, pin.settings.but(batch_size=pin.rows_per_step).only(PREPARING + TRAINING))
            for pin in (self, other)
        )
        return ours == theirs


def pin_of(run: Run) -> Pin:
    data = run.data
    return Pin(
        run.settings,
        data.choices,
        data.classes,
        data.encoder,
        sha256(data.train_rows.tobytes()).digest(),
        run.rows_per_step,
        run.full_batch,
        run.steps,
        run.weights,
        run.train_loss,
        run.test_loss,
        diagnose(run).verdict if run.finished else None,
    )
