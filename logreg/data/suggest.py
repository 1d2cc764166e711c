"""What the app starts from for a new file or a newly picked target."""

import re

import numpy as np

from logreg.data.choices import Choices, check_names
from logreg.data.kinds import kind_of, labels_of, numbers_of
from logreg.data.spelling import key_of
from logreg.data.table import Table
from logreg.data.target import class_sizes, is_measurement, obvious_yes, rarest
from logreg.data.target_guess import any_two_valued, named_as_targets, sizes_if_few, two_valued_in_place
from logreg.data.term_budget import within_limits
from logreg.errors import InputError
from logreg.settings import DEFAULTS, Settings


def suggest_choices(table: Table, target: str | None = None, settings: Settings = DEFAULTS) -> Choices:
    """Choices that can be trained on with these settings, if the table allows any."""
    return within_limits(table, suggest_target(table, target), settings)


def with_target(table: Table, choices: Choices) -> Choices:
    """These choices, with a guess if they name no target."""
    target = choices.target or two_valued_in_place(table) or any_two_valued(table)
    if target is None:
        raise InputError("No column has exactly two values. Choose the column to predict, and which values mean yes.")
    return choices.but(target=target)


def suggest_target(table: Table, target: str | None = None) -> Choices:
    """The column to predict, unless it is given, and what counts as a yes."""
    target = target or _likely_target(table)
    check_names(table, Choices(target))
    if is_measurement(table.frame, target) and (kind := kind_of(table, target)).numeric:
        return Choices(target, cutoff=_middle(numbers_of(table, target, kind)))
    sizes = class_sizes(labels_of(table, target))
    if len(sizes) < 2:
        return Choices(target)  # preparing says why this will not do
    return Choices(target, _affirmed(sizes) or obvious_yes(sizes) or _likely_yes(sizes))


def _likely_target(table: Table) -> str:
    names = list(table.frame.columns)
    named = named_as_targets(table)
    # A file without a header has only its order to say what is predicted.
    placed = named + names[-1:] * (table.options.header_row == 0)
    return (
        two_valued_in_place(table)
        or next((name for name in placed if sizes_if_few(table, name)), None)
        or any_two_valued(table)
        or next((name for name in [*named, *names[::-1]] if _can_be_split(table, name)), names[-1])
    )


def _can_be_split(table: Table, name: str) -> bool:
    kind = kind_of(table, name)
    return not kind.unfit and (kind.numeric or bool(sizes_if_few(table, name)))


def _affirmed(sizes: dict[str, int]) -> tuple[str, ...]:
    """Of "fire" and "not fire", the first, however common it is."""
    denied = {re.sub(r"^(not|non|no)[ _-]?", "", key_of(label)) for label in sizes}
    return tuple(label for label in sizes if {key_of(label)} == denied)


def _likely_yes(sizes: dict[str, int]) -> tuple[str, ...]:
    """On a scale, anything above 0 (none), or else its upper half. Among names, the rarest that is not tiny."""
    labels = list(sizes)
    try:
        labels.sort(key=float)
    except ValueError:
        fewest = 0.05 * sum(sizes.values())
        ample = {label: size for label, size in sizes.items() if size >= fewest}
        return (rarest(ample) if ample else max(sizes, key=lambda label: sizes[label]),)
    below = np.cumsum([sizes[label] for label in labels])
    return tuple(labels[1:] if labels[0] == "0" else labels[1 + np.abs(below[:-1] - below[-1] / 2).argmin() :])


def _middle(numbers: np.ndarray) -> float:
    """The median, as one of the column's values, or the next one up if no row lies below it."""
    known = numbers[~np.isnan(numbers)]
    median = np.quantile(known, 0.5, method="higher")
    return float(median if median > known.min() else known[known > median].min())
