"""Sliders for settings, with round values on a log scale. Their ranges come from `logreg.settings`."""

from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np

from logreg.numerics.round_numbers import ladder
from logreg.phrases import brief
from logreg.settings import RULES
from logreg.stage.blocks import slider
from logreg.stage.scene import Block

ROUND_DIGITS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


@cache
def round_stops(name: str) -> tuple[tuple[float, ...], tuple[str, ...]]:
    """Round values, about evenly spaced on a log scale, with their texts."""
    rule = RULES[name]
    low, high = rule.control_range
    stops = sorted({high, *(value for value in ladder(low, high, ROUND_DIGITS) if not (rule.whole and value % 1))})
    return tuple(stops), tuple(map(brief, stops))


def nearest(stops: Sequence[float], value: float) -> int:
    return int(np.abs(np.log(np.maximum(stops, 1e-99)) - log(max(value, 1e-99))).argmin())


def typeable(setting_slider: Block, value: float) -> Block:
    """A value that is typed into it may lie between its stops or beyond them, up to the setting's limits."""
    rule = RULES[setting_slider["name"]]
    return setting_slider | {
        "typed": {"value": value, "min": rule.low, "max": min(rule.high, 2**53), "whole": rule.whole}
    }


def round_slider(name: str, value: float, mark: tuple[float, str] | None = None) -> Block:
    stops, texts = round_stops(name)
    return typeable(
        slider(name, RULES[name].label, name, stops, texts, nearest(stops, value), brief(value, 6), mark), value
    )


def slider_from_none(name: str, value: float) -> Block:
    """For a setting that 0 turns off."""
    stops, texts = round_stops(name)
    position, shown = nearest((0, *stops), value), brief(value) if value else None
    return typeable(slider(name, RULES[name].label, name, (0, *stops), ("none", *texts), position, shown), value)
