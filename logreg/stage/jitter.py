"""Jitter and axis ranges, so that dots can be told apart."""

import numpy as np

from logreg.numerics.loss import Array

_TAIL_PERCENT = 2.5
_REACH = 0.5  # how far beyond the bulk a range may stretch, as a share of the bulk's width
_CROWDED = 0.03  # the share of all dots on one value from which they are spread out
_NEAR = 0.05  # of the picture's width and height
_PILE = 0.06  # the share of all dots near one dot from which they hide each other
_WITNESSES = 300


def readable_range(values: Array) -> tuple[float, float]:
    """From the least to the greatest value, unless a long tail would squash the rest into a corner."""
    least, low, high, most = np.percentile(values, [0, _TAIL_PERCENT, 100 - _TAIL_PERCENT, 100]).tolist()
    if least == most:
        half = max(1, abs(least) * 1e-6)
        return least - half, most + half
    reach = _REACH * (high - low or np.inf)
    if most - least <= high - low + 2 * reach:
        return least, most
    return (least if low - least <= reach else low - reach / 5), (most if most - high <= reach else high + reach / 5)


def jitter(count: int, seed: int) -> Array:
    """From -1 to 1. Not from the plain seed, which may have generated the table too and would put dots on a slant."""
    return np.random.default_rng([seed, 0xD075]).uniform(-1, 1, count)


def jittered(values: Array, width: float, seed: int) -> Array:
    """Crowded ties are spread a little, but never as far as the usual next value."""
    distinct, which, counts = np.unique(values.round(12), return_inverse=True, return_counts=True)
    gap = np.median(np.diff(distinct)) if len(distinct) > 1 else width
    amount = np.clip(0.33 * gap, 0.012 * width, 0.2 * width)
    crowded = counts[which] >= max(3, _CROWDED * len(values))
    return values + crowded * amount * jitter(len(values), seed)


def fanned_out(across: Array, up: Array, low: float, high: float) -> Array:
    """`up`, with piles of dots spread between `low` and `high`: the larger the pile, the further."""
    places = across / (np.ptp(across) or 1) + 1j * up / (high - low or 1)
    witnesses = places[:: -(-len(places) // _WITNESSES)]
    near = (np.abs(places[:, None] - witnesses) < _NEAR).sum(axis=1)
    pile = (near - 3) / len(witnesses)  # a handful is no pile, however small the table
    reach = (high - low) * np.clip(1.5 * (pile - _PILE), 0, 0.3)
    bottom, top = np.maximum(up - reach, low), np.minimum(up + reach, high)
    return bottom + (top - bottom) * (jitter(len(up), seed=2) + 1) / 2
