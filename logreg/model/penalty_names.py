"""The penalty in words, and as a course's lambda and scikit-learn's C. Those two depend on the number of rows."""

from math import inf

from logreg.errors import InputError
from logreg.numerics.penalty import ElasticNet
from logreg.phrases import brief
from logreg.settings import RULES, Rule


def penalty_words(penalty: ElasticNet) -> str:
    """Such as "a penalty of 0.1", or "no penalty"."""
    parts = [
        f"{name} of {brief(size)}" for name, size in (("a penalty", penalty.l2), ("an L1 penalty", penalty.l1)) if size
    ]
    return " and ".join(parts) or "no penalty"


def course_lambda(penalty: ElasticNet, rows: int) -> float:
    """For the cost `mean loss + lambda / (2 * rows) * |w|^2`."""
    return penalty.l2 * rows


def scikit_learn_c(penalty: ElasticNet, rows: int) -> float:
    return 1 / ((penalty.l1 + penalty.l2) * rows) if penalty else inf


def l1_ratio(penalty: ElasticNet) -> float:
    """As scikit-learn has it."""
    return penalty.l1 / (penalty.l1 + penalty.l2) if penalty else 0.0


def typed_lambda(typed: str, rows: int) -> dict[str, float]:
    """The settings that it stands for. Nothing means no penalty."""
    return {"l2": Rule("Lambda", 0, RULES["l2"].high * rows).check(_number(typed, "lambda", 0)) / rows}


def typed_c(typed: str, penalty: ElasticNet, rows: int) -> dict[str, float]:
    """The settings that it stands for, with the same `l1_ratio`. Nothing means no penalty."""
    c, least = _number(typed, "C", inf), 1 / (RULES["l2"].high * rows)
    if not c >= least:
        raise InputError(f"C must be at least {brief(least, 2)}. For no penalty, type inf.")
    total, ratio = 1 / (c * rows), l1_ratio(penalty)
    return {"l2": total * (1 - ratio), "l1": total * ratio}


def _number(typed: str, name: str, if_empty: float) -> float:
    try:
        return float(typed) if typed.strip() else if_empty
    except ValueError:
        raise InputError(f"Type a number for {name}, such as 1 or 0.5.") from None
