"""What one solve leaves to the next, along a path of penalties on the same rows."""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.working_hessian import WorkingHessian

STALE = 2.0  # a change of a score, which changes its row's curvature by at most exp(change)


@dataclass(eq=False)
class WarmStart:
    """A solver starts from what it finds here, and leaves its own in its place."""

    weights: Array | None = None
    under_l1: WorkingHessian | None = None
    of_loss: tuple[Array, Array] | None = None  # without L1: some scores, and the Hessian of the loss there


def drift(scores: Array, earlier: Array) -> float:
    return float(np.abs(scores - earlier).max())
