"""Numbers, counts, lists and long texts, as they stand in a sentence."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from math import isfinite, isnan
from typing import Any

UNDEFINED = "undefined"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def first_few(texts: Iterable[str], most: int) -> str:
    first = list(islice(texts, most + 1))
    return ", ".join(first[:most]) + ", …" * (len(first) > most)


def examples(values: Iterable[Any], most: int = 3) -> str:
    """The first few of a user's values, each in quotes and cut short."""
    return first_few((f"“{shortened(str(value))}”" for value in values), most)


def count(number: float) -> str:
    return f"{round(number):,}"


def percent(share: float) -> str:
    """Whole percents, but finer near the ends, so that a rare event is not 0% and a near miss is not 100%."""
    if isnan(share):
        return UNDEFINED
    nearest_end = min(abs(share), abs(1 - share))
    decimals = 0 if nearest_end >= 0.05 or nearest_end == 0 else 1 if nearest_end >= 0.001 else 2
    if 0 < nearest_end < 0.00005:
        return "under 0.01%" if share < 0.5 else "over 99.99%"
    return f"{share:.{decimals}%}".replace(".0%", "%")


def brief(number: float, digits: int = 3) -> str:
    """A few significant digits, with an exponent only where the zeros would be too many to count."""
    if not isfinite(number):
        return UNDEFINED if isnan(number) else "infinite"
    if number and not 1e-6 <= abs(number) < 1e12:
        return f"{number:.{digits - 1}e}"
    if abs(number) >= 10**digits:
        return count(number)
    return f"{Decimal(f'{number + 0.0:.{digits}g}'):,f}"


def loss_text(loss: float) -> str:
    return f"{loss:.3f}" if 0.001 <= loss < 10 else brief(loss, 2)


def signed(number: float, digits: int = 3) -> str:
    """With a real minus sign, for sums that are written out."""
    return brief(number, digits).replace("-", "−")


def added(number: float, digits: int = 3) -> str:
    return f"{'−' if number < 0 else '+'} {brief(abs(number), digits)}"
