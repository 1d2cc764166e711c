"""The thresholds that the slider snaps to: whole percents, and ever finer steps towards 0 and 1."""

import numpy as np

from logreg.numerics.loss import Array, logit

_RARE = [0.0001, 0.0002, 0.0003, 0.0005, 0.0007, 0.001, 0.0015, 0.002, 0.0025, 0.003, 0.004, 0.005, 0.006, 0.008]
_LOW = np.array([*_RARE, 0.0125, 0.015, 0.025, 0.035, 0.045])
THRESHOLDS: Array = np.unique(np.r_[_LOW, np.arange(1, 100) / 100, 1 - _LOW].round(4))
THRESHOLD_SCORES: Array = logit(THRESHOLDS)


def threshold_position(threshold: float) -> int:
    """The position of the nearest threshold on the grid."""
    return int(np.abs(THRESHOLDS - threshold).argmin())


def threshold_text(threshold: float) -> str:
    return f"{100 * threshold:g}%"
