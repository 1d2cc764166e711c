"""What is predicted, and which of its values mean yes."""

from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.choices import Choices
from logreg.data.numerals import Array, is_number
from logreg.data.origin import as_written, decimal_of
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.table import Table
from logreg.data.values import Labels, as_labels, as_numbers, find_labels, label_counts, label_of, sample_of
from logreg.errors import InputError
from logreg.phrases import examples

_YES = {"1", "1.0", "+1", "yes", "y", "true", "t", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "да", "是"}
_NO = {"0", "0.0", "-1", "no", "n", "false", "f", "nein", "non", "não", "falsch", "faux", "нет", "否"}
FEW_VALUES = 10


@dataclass(frozen=True)
class Classes:
    """The two sides of the target, in the user's words."""

    target: str
    positive: tuple[str, ...]  # the labels that mean yes; with a cut-off, the one label "≥ 25"
    yes: str  # "malignant", or "Outcome = 1" where the label alone says nothing
    no: str
    cutoff: float | None = None


def target_labels(frame: pd.DataFrame, name: str) -> list[str]:
    """The labels that a user may pick as yes: all but gaps and stray notes."""
    return list(class_sizes(as_labels(frame[name])))


def class_sizes(labelled: Labels) -> dict[str, int]:
    """The number of rows of each label, without those that stand for no answer or are stray notes."""
    sizes = dict(zip(labelled[1], label_counts(*labelled).tolist(), strict=True))
    rows = sum(sizes.values())
    answers = {label: size for label, size in sizes.items() if key_of(label) not in GAP_WORDS}
    coded = all(_is_coded(label) for label in answers)
    if len(answers) >= 2:
        # Beside mild and severe, None is an answer, and so is NA where it is as common as EU.
        smallest = min(answers.values())
        real = {
            label
            for label in sizes
            if key_of(label) == "none" or (key_of(label) == "na" and sizes[label] >= max(smallest, rows / 4))
        }
        sizes = {label: size for label, size in sizes.items() if label in answers or (label in real and not coded)}
    if not 2 < len(sizes) <= 2 + FEW_VALUES:
        return sizes
    codes = [label for label in sizes if _is_coded(label)]
    main = codes if len(codes) == 2 else sorted(sizes, key=lambda label: -sizes[label])[:2]
    others = [size for label, size in sizes.items() if label not in main]
    if any(label not in main for label in codes):
        return sizes
    if len(codes) == 2:
        stray = sum(others) <= max(1, 0.05 * rows)
    else:
        rare = min(max(1, 0.005 * rows), min(sizes[label] for label in main) / 4)
        stray = max(others) <= rare and sum(others) <= max(2, 0.02 * rows)
    return {label: size for label, size in sizes.items() if label in main} if stray else sizes


def _is_coded(label: str) -> bool:
    return key_of(label) in _YES or key_of(label) in _NO or is_number(label.rstrip("+"))


def obvious_yes(sizes: dict[str, int]) -> tuple[str, ...] | None:
    """1, yes, y or true, else the rarer of two values. None if the values do not make two sides."""
    yes = tuple(label for label in sizes if key_of(label) in _YES)
    no = [label for label in sizes if key_of(label) in _NO]
    if yes and no and len(yes) + len(no) == len(sizes) and (len(sizes) == 2 or not {"0", "-1"} <= set(no)):
        return yes
    if len(sizes) != 2:
        return None
    return yes if len(yes) == 1 and key_of(yes[0]) != "t" else (rarest(sizes),)


def rarest(sizes: dict[str, int]) -> str:
    """Of equally rare labels, the last: 2 before 1."""
    return min(reversed(sizes), key=lambda label: sizes[label])


def is_measurement(frame: pd.DataFrame, name: str) -> bool:
    """Whether the column has so many different numbers that a cut-off suits it better than a choice of values."""
    numbers = as_numbers(sample_of(frame[name]))
    known = numbers[~np.isnan(numbers)]
    return len(known) >= 0.8 * len(numbers) and len(np.unique(known)) > FEW_VALUES


def read_target(table: Table, choices: Choices) -> tuple[Classes, Array]:
    """The classes, and for each row 1 (yes), 0 (no) or -1 (set aside)."""
    target, positive, cutoff = choices.target or "", choices.positive, choices.cutoff
    frame = table.frame
    if cutoff is not None:
        return _cut(frame[target], target, cutoff)
    if positive is None and is_measurement(frame, target):
        raise InputError(f"{target} is a measurement with many values. Choose a cut-off, or another column to predict.")
    codes, labels = as_labels(frame[target])
    if len(labels) == 1:  # as in None and 1
        codes, labels = as_labels(as_written(frame[target], table.written, needed=True))
    sizes = class_sizes((codes, labels))
    if len(sizes) < 2:
        holds = f"only one value, {examples(sizes)}" if sizes else "no values"
        raise InputError(f"{target} has {holds}, so there is nothing to tell apart. Choose another column.")
    if positive is None and (positive := obvious_yes(sizes)) is None:
        raise InputError(
            f"{target} has {len(sizes):,} different values ({examples(sizes)}). Choose the ones that mean yes."
        )

    wanted = [label_of(value) for value in (positive if isinstance(positive, list | tuple | set) else [positive])]
    found = find_labels(wanted, labels)
    if (found < 0).any():
        raise InputError(
            f"{target} has no value {examples([wanted[found.argmin()]])}. Choose from: {examples(sizes, 10)}."
        )
    answers = np.array([*(0 if label in sizes else -1 for label in labels), -1], dtype=np.int8)
    answers[found] = 1
    yes, no = ([labels[at] for at in np.flatnonzero(answers == answer)] for answer in (1, 0))
    if not yes or not no:
        raise InputError(f"Choose some, but not all, of the values of {target} to mean yes.")
    return Classes(target, tuple(yes), _class_name(target, yes, no), _class_name(target, no, yes)), answers[codes]


def _cut(cells: pd.Series, target: str, cutoff: Any) -> tuple[Classes, Array]:
    if not isinstance(cutoff, Real) or not isfinite(cutoff):
        raise InputError(f"The cut-off for {target} must be a number, not {cutoff!r}.")
    numbers = as_numbers(cells, decimal_of(cells))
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
    if len(labels) > 4:
        if len(others) <= 4:
            return f"{target} ≠ {' or '.join(others)}"
        return f"{target} = {labels[0]} or {len(labels) - 1:,} others"
    name = " or ".join(labels)
    speaks = all(len(label) > 1 and label[0].isalpha() and not _is_coded(label) for label in labels)
    return name if speaks else f"{target} = {name}"
