"""The regularisation path: the training and test loss at each penalty, of the visitor's own run or of the exact fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.run import finding_last_losses
from logreg.model.solution import PathSolver, scoring_test_rows
from logreg.numerics.loss import Array
from logreg.numerics.penalty import NO_PENALTY, ElasticNet
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.numerics.round_numbers import ladder
from logreg.settings import RULES, Settings

PENALTIES = (0.0, *ladder(*RULES["l2"].control_range, digits=(1, 3)))
KINDS = {"l2": "L2", "l1": "L1"}  # by setting


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """One entry per penalty tried so far, in rising order. Losses leave out the penalty."""

    kind: str  # the setting that varies
    penalties: Array
    train_loss: Array
    test_loss: Array  # NaN without test rows
    progress: float

    @property
    def finished(self) -> bool:
        return self.progress == 1

    @property
    def best_penalty(self) -> float | None:
        """The one with the lowest test loss, if there are test rows."""
        return None if np.isnan(self.test_loss).all() else float(self.penalties[self.test_loss.argmin()])


def training_penalties(data: Dataset, settings: Settings, kind: str = "l2") -> Resumable[PenaltyPath]:
    """Each point is the very run that choosing its penalty gives."""
    return _tracing(kind, PENALTIES, lambda penalty: finding_last_losses(data, settings.but(**{kind: penalty})))


def solving_penalties(data: Dataset, others: ElasticNet = NO_PENALTY, kind: str = "l2") -> Resumable[PenaltyPath]:
    """From the strongest to the weakest, as with none there may be no fit. The other kind stays as in `others`."""
    solver = PathSolver(data)

    def losses(penalty: float) -> Resumable[tuple[float, float]]:
        best = yield from solver.solving(replace(others, **{kind: penalty}))
        return best.loss, (yield from scoring_test_rows(best))

    return _tracing(kind, PENALTIES[:0:-1], losses)


def _tracing(
    kind: str, penalties: Sequence[float], losses: Callable[[float], Resumable[tuple[float, float]]]
) -> Resumable[PenaltyPath]:
    """Pauses offer the path so far, once it has a point."""
    points: list[tuple[float, float, float]] = []

    def path() -> PenaltyPath:
        tried, train_loss, test_loss = np.array(sorted(points)).T
        return PenaltyPath(kind, tried, train_loss, test_loss, len(points) / len(penalties))

    for penalty in penalties:
        so_far = Progress(len(points) / len(penalties), path if points else None)
        points.append((penalty, *(yield from nested(losses(penalty), so_far))))
    return path()
