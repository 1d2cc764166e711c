"""What is predicted, and which of its values mean yes."""

from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import Any

import numpy as np

from logreg.data.choices import Choices
from logreg.data.numerals import Array
from logreg.data.table import Table
from logreg.data.target_values import TargetValues, is_coded, is_measurement, target_numbers, target_values
from logreg.data.target_words import BLANK, obvious_yes
from logreg.data.values import find_labels, label_counts, label_of
from logreg.errors import InputError
from logreg.phrases import examples


@dataclass(frozen=True)
class Classes:
    """The two sides of the target, in the user's words."""

    target: str
    positive: tuple[str, ...]  # the labels that mean yes; with a cut-off, the one label "≥ 25"
    yes: str  # "malignant", or "Outcome = 1" where the label alone says nothing
    no: str
    cutoff: float | None = None


def read_target(table: Table, choices: Choices) -> tuple[Classes, Array]:
    """The classes, and for each row 1 (yes), 0 (no) or -1 (set aside)."""
    target = choices.target or ""
    if choices.cutoff is not None:
        if choices.negative is not None:
            raise InputError(f"Give {target} a cut-off or the values that mean no, not both.")
        return _cut(target_numbers(table, choices), target, choices.cutoff)
    if choices.positive is None and is_measurement(table, choices):
        raise InputError(f"{target} is a measurement with many values. Choose a cut-off, or another column to predict.")
    values = target_values(table, choices)
    if len(values.sizes) < 2:
        raise nothing_to_tell_apart(target, values)

    yes, no = _sides(values, choices)
    sides = dict.fromkeys(yes, 1) | dict.fromkeys(no, 0)
    answers = np.array([*(sides.get(label, -1) for label in values.labels), -1], dtype=np.int8)
    not_yes, not_no = ([label for label in values.sizes if sides.get(label) != side] for side in (1, 0))
    classes = Classes(target, tuple(yes), _class_name(target, yes, not_yes), _class_name(target, no, not_no))
    return classes, answers[values.codes]


def nothing_to_tell_apart(target: str, values: TargetValues) -> InputError:
    holds = f"only one value, {examples(values.sizes)}" if values.sizes else "no values"
    return InputError(f"{target} has {holds}, so there is nothing to tell apart. Choose another column to predict.")


def _sides(values: TargetValues, choices: Choices) -> tuple[list[str], list[str]]:
    """The labels that mean yes, and those that mean no."""
    target, sizes = choices.target or "", values.sizes
    no = None if choices.negative is None else labels_named(choices.negative, values, target)
    if choices.positive is not None:
        yes = labels_named(choices.positive, values, target)
    elif no is not None and len(rest := [label for label in sizes if label not in no]) < 2:
        yes = rest
    elif not (yes := list(obvious_yes(sizes) or ())):
        raise InputError(
            f"{target} has {len(sizes):,} different values ({examples(sizes)}). Choose the ones that mean yes."
        )
    taken = set(yes)
    if no is None:
        no = [label for label in sizes if label not in taken]
    if both := [label for label in no if label in taken]:
        raise InputError(f"{examples(both)} cannot mean both yes and no. Choose each value of {target} only once.")
    if not yes or not no:
        raise InputError(f"Choose some, but not all, of the values of {target} to mean yes.")
    return yes, no


def labels_named(named: Any, values: TargetValues, target: str) -> list[str]:
    """The target's labels for a caller's values, which may be numbers or spelled another way."""
    wanted = [label_of(value) for value in (named if isinstance(named, list | tuple | set) else [named])]
    found = find_labels(wanted, values.labels)
    if (lost := ~np.isin(found, np.flatnonzero(label_counts(values.codes, values.labels)))).any():
        raise InputError(
            f"{target} has no value {examples([wanted[lost.argmax()]])}. Choose from: {examples(values.sizes, 10)}."
        )
    return [values.labels[at] for at in np.unique(found)]


def _cut(numbers: Array, target: str, cutoff: Any) -> tuple[Classes, Array]:
    if not isinstance(cutoff, Real) or not isfinite(cutoff):
        raise InputError(f"The cut-off for {target} must be a number, not {cutoff!r}.")
    gaps = np.isnan(numbers)
    if gaps.all():
        raise InputError(f"{target} holds no numbers, so a cut-off does not apply. Choose the values that mean yes.")
    low, high, cut = (float(each) + 0.0 for each in (np.nanmin(numbers), np.nanmax(numbers), cutoff))  # never -0
    if not low < cut <= high:
        raise InputError(
            f"A cut-off of {cut:.12g} puts every row on one side. Choose one above {low:.12g} and up to {high:.12g}, "
            f"the range of {target}."
        )
    classes = Classes(target, (f"≥ {cut:.12g}",), f"{target} ≥ {cut:.12g}", f"{target} < {cut:.12g}", cut)
    return classes, np.where(gaps, -1, numbers >= cut).astype(np.int8)


def _class_name(target: str, labels: list[str], others: list[str]) -> str:
    if labels == [BLANK]:
        return f"{target} is blank"
    if len(labels) > 4:
        if len(others) <= 4:
            return f"{target} ≠ {' or '.join(others)}"
        return f"{target} = {labels[0]} or {len(labels) - 1:,} others"
    name = " or ".join(labels)
    speaks = all(len(label) > 1 and label[0].isalpha() and not is_coded(label) for label in labels)
    return name if speaks else f"{target} = {name}"
