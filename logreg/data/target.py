"""What is predicted, and which of its values mean yes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.values import Array, as_labels, label_of
from logreg.errors import InputError

_TARGET_NAMES = {"target", "label", "class", "outcome", "y", "churn", "default", "diagnosis", "survived", "status"}
_YES = {"1", "yes", "y", "true"}
_SAYS_NOTHING = _YES | {"0", "no", "n", "false"}


@dataclass(frozen=True)
class Classes:
    """The two sides of the target, in the user's words."""

    target: str
    positive: tuple[str, ...]  # the labels that mean yes
    yes: str  # "malignant", or "Outcome = 1" where the label alone says nothing
    no: str


def guess_target(frame: pd.DataFrame) -> str:
    names = list(frame.columns)
    named = [name for name in names if name.lower() in _TARGET_NAMES]
    for name in [*named, names[-1], *names]:
        if frame[name].nunique() == 2:
            return name
    raise InputError("No column has exactly two values. Choose the column to predict, and which values mean yes.")


def read_target(frame: pd.DataFrame, target: str, positive: Any) -> tuple[Classes, Array]:
    """The classes, and for each row 1 (yes), 0 (no) or -1 (set aside)."""
    codes, labels = as_labels(frame[target])
    if len(labels) < 2:
        raise InputError(f"{target} has only one value, so there is nothing to tell apart. Choose another column.")
    if positive is None:
        if len(labels) > 2:
            raise InputError(f"{target} has {len(labels):,} different values. Choose the ones that mean yes.")
        rarer = labels[int(np.bincount(codes[codes >= 0]).argmin())]
        positive = next((label for label in labels if label.lower() in _YES), rarer)
    yes = [label_of(value) for value in (positive if isinstance(positive, list | tuple | set) else [positive])]
    no = [label for label in labels if label not in yes]
    if not yes or not no or not set(yes) <= set(labels):
        raise InputError(f"Choose some, but not all, of the values of {target} to mean yes.")
    answers = np.array([*(label in yes for label in labels), -1], dtype=np.int8)[codes]
    return Classes(target, tuple(yes), _class_name(target, yes), _class_name(target, no)), answers


def _class_name(target: str, labels: list[str]) -> str:
    name = " or ".join(labels)
    speaks = all(len(label) > 1 and label[0].isalpha() and label.lower() not in _SAYS_NOTHING for label in labels)
    return name if speaks else f"{target} = {name}"


def target_labels(frame: pd.DataFrame, name: str) -> list[str]:
    return as_labels(frame[name])[1]


def is_measurement(frame: pd.DataFrame, name: str) -> bool:
    return pd.api.types.is_numeric_dtype(frame[name]) and frame[name].nunique() > 10
