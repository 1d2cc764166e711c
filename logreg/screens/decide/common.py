"""What Decide's panels share: the threshold axis, and rates in words."""

from collections.abc import Sequence
from math import isnan
from typing import Any

import numpy as np

from logreg.metrics.evaluation import Counts
from logreg.metrics.intervals import Estimate
from logreg.metrics.thresholds import THRESHOLDS, threshold_position, threshold_text
from logreg.numerics.loss import Array
from logreg.phrases import UNDEFINED, percent, shortened
from logreg.stage.axes import axis
from logreg.stage.blocks import group, text
from logreg.stage.buffers import Buffer, numbers, words
from logreg.stage.scene import Block

PLACES: Array = np.arange(len(THRESHOLDS))  # across the page, thresholds are spaced as on the slider
ALL_PLACES = numbers(PLACES)
PLACE_NOW = numbers(PLACES, "threshold")
THRESHOLD_LABELS = words([*map(threshold_text, THRESHOLDS)])
_TICKS = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
MARGIN = {"l": 8, "r": 20, "t": 8, "b": 6}
RATE_NAMES = {
    "recall": "Real cases caught",
    "precision": "Flags that are right",
    "false_alarm_rate": "Others flagged",
    "flagged_share": "All cases flagged",
    "accuracy": "Right overall",
}
DIAGONAL = numbers([0.0, 1.0])


def steady_text(style: str, sentences: Sequence[str], announce: bool = False) -> Block:
    """One sentence for each threshold. The longest, unseen, holds the room, so nothing jumps during a drag."""
    return group(
        "steady", text(style, words(sentences, "threshold"), announce=announce), text(style, max(sentences, key=len))
    )


def threshold_axis() -> dict[str, Any]:
    ticks = {"tickvals": [threshold_position(tick) for tick in _TICKS], "ticktext": list(map(percent, _TICKS))}
    title = "← flag more      Threshold      flag fewer →"
    return axis(title, (0, len(PLACES) - 1), fixedrange=True, tickangle=0, **ticks)


def percents(shares: Array) -> Buffer:
    return words([*map(percent, shares.tolist())], "threshold")


def quoted(name: str) -> str:
    return f"“{shortened(name, 40)}”"


def in_currency(amount: str, currency: str) -> str:
    """A sign goes before the number, and a word or a code after it."""
    return f"{amount} {currency}" if currency[-1:].isalpha() else f"{currency}{amount}"


def at_each_threshold(counts: Counts) -> list[Counts]:
    return [Counts(*four) for four in zip(*(column.tolist() for column in vars(counts).values()), strict=True)]


def rate_with_interval(rate: Estimate) -> str:
    if isnan(rate.value):
        return UNDEFINED
    return percent(rate.value) + ("" if isnan(rate.low) else f" ({percent(rate.low)} to {percent(rate.high)})")
