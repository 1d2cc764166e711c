"""The exact fit's weights as the L1 penalty grows, and the order in which they drop out."""

from dataclasses import dataclass, replace

import numpy as np

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.model.solution import PathSolver
from logreg.numerics.blocks import column_means, column_spreads, summed
from logreg.numerics.loss import Array
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.numerics.round_numbers import ladder
from logreg.settings import RULES
from logreg.stage.round_sliders import ROUND_DIGITS

_SPAN = 1000  # from the strongest penalty to the weakest, on scaled columns
_BEYOND_THE_FIRST = 15  # penalties that are shown below the one at which the first term drops out
_FAINTEST = 1e-9


@dataclass(frozen=True, eq=False)
class LassoPath:
    penalties: Array  # rising, to one that leaves no term
    weights: Array  # (penalties, terms) without the intercept, each times the spread of its term
    progress: float

    @cached_property
    def gone_at(self) -> Array:
        """By term, the position of the penalty from which its weight stays at zero."""
        return ((self.weights != 0) * np.arange(1, len(self.penalties) + 1)[:, None]).max(axis=0)

    @cached_property
    def order(self) -> list[int]:
        """The terms, from the last to drop out to the first."""
        last_weights = self.weights[self.gone_at - 1, np.arange(len(self.gone_at))]
        return np.lexsort((-np.abs(last_weights), -self.gone_at)).tolist()


def solving_lasso_path(data: Dataset, others: ElasticNet) -> Resumable[LassoPath]:
    """From the strongest penalty down, each fit starting at the one before. Pauses offer the path so far."""
    rows, labels = data.train
    means = yield from column_means(rows)
    spreads = (yield from column_spreads(rows, means))[1:]
    errors = labels.mean() - labels
    pulls = np.abs((yield from summed(rows, lambda part: errors[part] @ rows[part]))) / len(rows)
    penalties = _penalties(float(pulls[1:].max()), spreads)
    found: list[Array] = []

    def path(finished: bool = False) -> LassoPath:
        share = 1 if finished else len(found) / (len(penalties) + 1)
        return LassoPath(np.array(penalties[: len(found)][::-1]), np.array(found[::-1]), share)

    solver = PathSolver(data)
    for penalty in penalties:
        so_far = Progress(len(found) / len(penalties), path if len(found) > 1 else None)
        best = yield from nested(solver.solving(replace(others, l1=penalty)), so_far)
        found.append(best.weights[1:] * spreads)
        if len(found) > _BEYOND_THE_FIRST and found[-_BEYOND_THE_FIRST].all():
            break
    return path(finished=True)


def _penalties(strongest_pull: float, spreads: Array) -> list[float]:
    """The slider's round values, falling from the first that holds every weight at zero."""
    top = min(max(strongest_pull, _FAINTEST), RULES["l1"].high)
    varying = spreads[spreads > 1e-12 * spreads.max()]
    # Unscaled, a narrow term needs a large weight, and so drops out far sooner than a wide one.
    span = _SPAN * min(varying.max() / varying.min(), _SPAN) if len(varying) else _SPAN
    rungs = ladder(top / span, min(2 * top, RULES["l1"].high), ROUND_DIGITS)
    return list(rungs[: int(np.searchsorted(rungs, top)) + 1][::-1])
