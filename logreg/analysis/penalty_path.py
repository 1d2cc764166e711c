"""Training and test loss of the exact optimum, against the penalty."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from logreg.analysis.slices import for_about
from logreg.analysis.terrain import optimum_test_loss
from logreg.data.dataset import Dataset
from logreg.model.solution import solve
from logreg.numerics.loss import Array
from logreg.settings import RULES

_LOW, _HIGH = RULES["l2"].control_range
PENALTIES = tuple(
    penalty
    for power in range(round(np.log10(_LOW)), round(np.log10(_HIGH)) + 1)
    for digit in (1, 3)
    if (penalty := float(f"{digit}e{power}")) <= _HIGH
)


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """One entry per penalty solved so far, in rising order. Losses leave out the penalty."""

    penalties: Array
    train_loss: Array
    test_loss: Array  # NaN without test rows

    @property
    def progress(self) -> float:
        return len(self.penalties) / len(PENALTIES)

    @property
    def finished(self) -> bool:
        return self.progress == 1

    @property
    def best_penalty(self) -> float | None:
        """The one with the lowest test loss, if there are test rows."""
        return None if np.isnan(self.test_loss).all() else float(self.penalties[self.test_loss.argmin()])


class PenaltyTracing:
    """A path in progress. Each `advance` solves for at least one more penalty."""

    def __init__(self, data: Dataset) -> None:
        self._remaining = _points(data)
        self._points: list[tuple[float, float, float]] = []

    def advance(self, seconds: float = inf) -> PenaltyPath:
        self._points += for_about(seconds, self._remaining)
        return PenaltyPath(*np.array(self._points).T)


def _points(data: Dataset) -> Iterator[tuple[float, float, float]]:
    for penalty in PENALTIES:
        best = solve(data, penalty)
        yield penalty, best.loss, optimum_test_loss(best)
