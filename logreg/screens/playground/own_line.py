"""A line that the visitor drags, as a start for descent."""

from collections.abc import Sequence

import numpy as np

from logreg.data.dataset import Dataset
from logreg.numerics.loss import Array, logit, sigmoid
from logreg.stage.blocks import with_handles
from logreg.stage.controls import THRESHOLD_VALUES
from logreg.stage.projection import Plane
from logreg.stage.scene import Block

# In spreads of the rows. Flatter would lose the line, and separable rows have no best.
_FLATTEST, _STEEPEST = 0.01, 30.0
_HALVINGS = 18
_MOST_ROWS = 20_000


def draggable(drawn: Block, plane: Plane) -> Block:
    if plane.coordinates is None:
        return drawn
    if plane.kind == "curve":
        return with_handles(drawn, "line", ["Drag the curve"], height=THRESHOLD_VALUES)
    return with_handles(drawn, "line", ["Drag one end of the line", "Drag the other end of the line"])


def line_through(data: Dataset, plane: Plane, points: Sequence[Sequence[float]], threshold: float) -> Array | None:
    """The scaled weights with the lowest loss whose boundary passes through the points. None if these give no line.

    A single point stands for an upright line.
    """
    if plane.coordinates is None:
        return None
    (x, y), *others = points
    normal = np.array([others[0][1] - y, x - others[0][0]] if others else [1.0, 0.0])
    direction = np.r_[-normal @ (x, y), normal] @ plane.coordinates
    rows, labels = (each[:: -(-len(each) // _MOST_ROWS)] for each in data.scaled.train)
    distances, level = rows @ direction, float(logit(np.array(threshold)))
    if not (spread := distances.std()) > 0 or not np.isfinite(level):
        return None
    return level * plane.coordinates[0] + _best_steepness(distances / spread, labels, level) * direction / spread


def _best_steepness(distances: Array, labels: Array, level: float) -> float:
    """The loss is convex in it, so halving on the sign of the slope finds it. A negative one swaps the sides."""
    low, high = -_STEEPEST, _STEEPEST
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if (sigmoid(level + middle * distances) - labels) @ distances > 0 else (middle, high)
    return float(np.copysign(max(abs(low), _FLATTEST), low + high))
