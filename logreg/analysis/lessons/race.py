"""An S-curve set by hand, against a run on the same single column."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logreg.model.run import Run
from logreg.numerics.loss import Array, log_loss

_TIE = 0.0005  # too small to show in a loss of three decimals


@dataclass(frozen=True, eq=False)
class Race:
    run: Run
    weight: float  # in the file's units
    bias: float

    def scores(self, values: Array | float) -> Array:
        return self.weight * np.asarray(values) + self.bias

    @cached_property
    def values(self) -> Array:
        data = self.run.data
        return data.encoder.read(data.table.frame.iloc[data.train_rows])[0]

    @cached_property
    def loss(self) -> float:
        return float(log_loss(self.scores(self.values), self.run.data.train.labels))

    @property
    def overtaken_at(self) -> int | None:
        """The first step at which the run has the lower loss. None is a tie."""
        ahead = self.run.steps[self.run.train_loss < self.loss - _TIE]
        return int(ahead[0]) if len(ahead) else None

    def rival_scores(self, values: Array) -> Array:
        """(recorded steps, values)"""
        return self.run.weights @ self.run.data.encoder.expand([values]).T
