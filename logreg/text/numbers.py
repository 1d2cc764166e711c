"""Numbers as people read them."""

from decimal import Decimal
from math import isfinite, isnan

UNDEFINED = "undefined"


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
