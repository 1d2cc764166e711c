"""Round numbers on a log scale, such as 1, 2, 5, 10, 20."""

from collections.abc import Sequence
from math import floor, log10

_USUAL_DIGITS = (1, 2, 5)


def ladder(low: float, high: float, digits: Sequence[float] = _USUAL_DIGITS) -> tuple[float, ...]:
    """Each of `digits` times each power of ten, from `low` to `high`."""
    powers = range(floor(log10(low)), floor(log10(high)) + 2)
    # Through text, because 3 * 10.0**-1 is not 0.3.
    return tuple(rung for power in powers for digit in digits if low <= (rung := float(f"{digit}e{power}")) <= high)


def rounded_down(number: float) -> float:
    return ladder(number / 10, number * (1 + 1e-8))[-1]


def nearest_round(number: float) -> float:
    return min(ladder(number / 10, number * 10), key=lambda rung: abs(log10(rung / number)))
