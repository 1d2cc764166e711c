"""The one rule for how a descent ended, shared by the verdict on a run and the map of settings."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.analysis.terrain import LOSS_AT_ZERO, Terrain
from logreg.data.dataset import Dataset
from logreg.numerics.loss import Array, log_loss, penalty_cost
from logreg.numerics.optimizers import MOMENTUM
from logreg.settings import Settings

Zone = Literal["too_slow", "good", "noisy", "overshooting"]

_OF_DROP = 0.02
_OF_SIGNAL = 0.1  # with a rare class the intercept alone makes nearly all of the drop
_OF_FLOOR = 0.005  # a difference too small to see, for data with next to no drop
_OF_SIGNAL_IF_SEPARABLE = 0.25  # a floor of zero is never reached

_ENDING = 0.3  # of the run
_RISE = 0.25  # of the gap
_SWING = 0.5  # of the gap; weights that only approach the optimum stay below one half
_INFLATED = 1.2

# Steps grow instead of shrinking once the learning rate times the curvature passes this.
# For RMSprop and Adam the rate is first divided by the size of the gradient.
STABILITY_EDGE = {"plain": 2, "momentum": 2 * (1 + MOMENTUM), "rmsprop": 2, "adam": 2 * (1 + MOMENTUM) / (1 - MOMENTUM)}
ADAPTIVE = ("rmsprop", "adam")


@dataclass(frozen=True)
class Ending:
    zone: Zone
    height: float  # the objective at the end, averaged over any wobble
    gap: float  # from there to the optimum, as a share of the drop from zero weights
    swinging: bool  # still going up and down at the end


def probes(steps: Array) -> Array:
    """The positions among recorded steps that the rule reads: the start, then the ending, then its last steps."""
    spread = np.searchsorted(steps, np.linspace((1 - _ENDING) * steps[-1], steps[-1], 8))
    closing = np.arange(len(steps))[-4 if len(steps) > 10 else -2 :]
    return np.r_[0, np.union1d(spread, closing)]


def tolerance(terrain: Terrain) -> float:
    """How far above the floor still counts as having arrived."""
    if terrain.perfect:
        return _OF_SIGNAL_IF_SEPARABLE * terrain.signal
    return max(min(_OF_DROP * (LOSS_AT_ZERO - terrain.floor), _OF_SIGNAL * terrain.signal), _OF_FLOOR * terrain.floor)


def judge(
    data: Dataset, settings: Settings, terrain: Terrain, weights: Array, heights: Array, overflowed: bool
) -> Ending:
    """Place a descent in a zone, from its weights and its objective at the `probes`."""
    start, ending = heights[0], heights[1:]
    rises = np.flatnonzero(np.diff(ending) > 0)
    height = float(max(ending[rises[0] :].mean(), (ending[-1] + terrain.floor) / 2) if len(rises) else ending[-1])
    height = float(ending[-1]) if overflowed else height
    excess = max(height - terrain.floor, 0)
    gap = excess / max(LOSS_AT_ZERO - terrain.floor, tolerance(terrain) / _OF_DROP * (not terrain.perfect))
    if overflowed:
        return Ending("overshooting", height, gap, swinging=True)
    if excess <= tolerance(terrain):
        return Ending("good", height, gap, swinging=False)

    # Weights that circle the optimum can hold the loss level; their average then does far better than they do.
    rows, labels = data.for_descent[0]
    centre = weights[1:].mean(axis=0)
    scores = rows @ centre.astype(rows.dtype)
    swing = ending.mean() - log_loss(scores, labels) - penalty_cost(centre, settings.l2)
    rise = (ending - np.minimum.accumulate(ending)).max()
    swinging = bool(rise > _RISE * excess or swing > _SWING * (ending.mean() - terrain.floor))
    climbed = height - start > _RISE * excess
    start_size = _size(rows @ weights[0].astype(rows.dtype)) if weights[0].any() else 0
    flung = _size(scores) > _INFLATED * max(terrain.score_size, start_size)
    if not (swinging or climbed or flung):
        return Ending("too_slow", height, gap, swinging)
    sampled = settings.batch_size is not None and settings.batch_size < len(rows)
    noisy = sampled and not _unstable_on_all_rows(settings, terrain, excess)
    return Ending("noisy" if noisy else "overshooting", height, gap, swinging)


def stable_rate(optimizer: str, terrain: Terrain) -> float:
    """Above this rate, plain descent or momentum cannot rest at the optimum, even with all rows."""
    return STABILITY_EDGE[optimizer] / terrain.sharpness


def _unstable_on_all_rows(settings: Settings, terrain: Terrain, excess: float) -> bool:
    """Whether larger batches would be no cure."""
    if settings.optimizer not in ADAPTIVE:
        return settings.learning_rate > stable_rate(settings.optimizer, terrain)
    # These keep every weight swinging by about this much, however small the gradient.
    reach = settings.learning_rate / STABILITY_EDGE[settings.optimizer]
    return terrain.even_sharpness * reach**2 / 2 > max(tolerance(terrain), _RISE * excess)


def _size(scores: Array) -> float:
    return float(np.sqrt(np.mean(np.square(scores, dtype=np.float64))))
