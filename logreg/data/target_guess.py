"""Which column is most likely the one to predict."""

import numpy as np
import pandas as pd

from logreg.data.kinds import kind_of, labels_of
from logreg.data.spelling import words_of
from logreg.data.table import Table
from logreg.data.target import FEW_VALUES, class_sizes, obvious_yes
from logreg.data.values import holds_numbers

_SURE_NAMES = {"target", "label", "class", "classes", "classification", "outcome", "y", "response", "result"}
_LIKELY_NAMES = {
    *("churn", "churned", "exited", "attrition", "default", "defaulted", "diagnosis", "survived", "died", "death"),
    *("status", "fraud", "spam", "admit", "admitted", "approved", "purchased", "converted", "clicked", "passed"),
    *("disease", "species"),
}
_SELDOM_PREDICTED = {"sex", "gender", "male", "female"}


def named_as_targets(table: Table) -> list[str]:
    """The columns with a target-like name, likeliest first."""
    names = list(table.frame.columns)

    def likeness(name: str) -> int:
        words = words_of(name)
        if "marital" in words or "smoking" in words or "employment" in words:
            return 0
        whole = "".join(words)
        if whole in _SURE_NAMES - {"class", "y"} or (
            name == names[-1] and {whole, *words} & (_SURE_NAMES | _LIKELY_NAMES)
        ):
            return 3
        return (
            2 if whole in _SURE_NAMES | _LIKELY_NAMES else int(bool(set(words) & (_SURE_NAMES | _LIKELY_NAMES) - {"y"}))
        )

    return sorted(filter(likeness, reversed(names)), key=likeness, reverse=True)


def sizes_if_few(table: Table, name: str) -> dict[str, int]:
    """The rows of each value, or nothing if the column has many values."""
    first = table.frame[name].iloc[:300]
    distinct = (
        np.unique(first.to_numpy(np.float64, na_value=np.nan))
        if holds_numbers(first)
        else pd.unique(first.astype("str"))
    )
    if len(distinct) > 4 * FEW_VALUES:
        return {}
    sizes = class_sizes(labels_of(table, name))
    return sizes if 2 <= len(sizes) <= FEW_VALUES else {}


def two_valued_in_place(table: Table) -> str | None:
    """A two-valued column with a target-like name, else the last, else the first. IDs and dates are passed over."""
    names = list(table.frame.columns)
    ends = [
        next((name for name in order if not kind_of(table, name).unfit), order[0]) for order in (names[::-1], names)
    ]
    candidates = [*named_as_targets(table), names[-1], ends[0], names[0], ends[1]]
    return next((name for name in candidates if obvious_yes(sizes_if_few(table, name))), None)


def any_two_valued(table: Table) -> str | None:
    names = sorted(table.frame.columns, key=lambda name: name.casefold() not in _SELDOM_PREDICTED)
    return next((name for name in reversed(names) if obvious_yes(sizes_if_few(table, name))), None)
