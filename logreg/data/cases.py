"""The cases that a table's rows stand for: one each, or as many as a column of counts or of trials says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg.data.choices import AUTO, Choices
from logreg.data.count_cells import cannot_count, counts_in, mostly_numbers
from logreg.data.counts import counts_column
from logreg.data.numerals import Array
from logreg.data.renaming import checked_name
from logreg.data.spelling import key_of
from logreg.data.table import Table
from logreg.data.target import Classes, read_target
from logreg.data.trials import are_opposites, trials_column
from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.phrases import brief, count

_CELLS_OF_A_CASE = 20  # what its position, its answer and its scores take, however few the terms


@dataclass(frozen=True, eq=False)
class CaseIndex:
    """Every case with an answer, in file order."""

    classes: Classes
    rows: Array  # its position in the frame, repeated where a row stands for many
    answers: Array  # 1 or 0
    row_answers: Array  # by row of the frame: -1 if it is set aside; with trials, 1 if any succeeded
    counts: str | None = None  # the columns that were used
    trials: str | None = None

    @property
    def repeated(self) -> bool:
        return bool(self.counts or self.trials)

    @property
    def noun(self) -> str:
        return "case" if self.repeated else "row"


def index_cases(table: Table, choices: Choices) -> CaseIndex:
    cases, given = _usually_named(table, choices), dict(choices.class_names)
    yes, no = (given.get(name, name) for name in (cases.classes.yes, cases.classes.no))
    return cases if yes == no else replace(cases, classes=replace(cases.classes, yes=yes, no=no))


def named_classes(usual: Classes, names: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """What `Choices.class_names` holds for these names of yes and no."""
    if isinstance(names, str) or len(names) != 2:
        raise InputError('Give two names for the classes, with yes first, as in ("leaves", "stays").')
    pairs = [
        (old, new if new == old else checked_name(new)) for old, new in zip((usual.yes, usual.no), names, strict=True)
    ]
    if key_of(pairs[0][1]) == key_of(pairs[1][1]):
        raise InputError(f"Both classes would be called “{pairs[0][1]}”. Type another name.")
    return tuple((old, new) for old, new in pairs if old != new)


def _usually_named(table: Table, choices: Choices) -> CaseIndex:
    if trials := trials_column(table, choices):
        return _of_trials(table, choices, trials)
    classes, answers = read_target(table, choices)
    if not (name := counts_column(table, choices)):
        rows = np.flatnonzero(answers >= 0)
        return CaseIndex(classes, rows, answers[rows], answers)
    sizes = np.nan_to_num(_whole_numbers(table, name, choices))
    return _repeated(classes, sizes * (answers == 1), sizes * (answers == 0), answers, name, None)


def _of_trials(table: Table, choices: Choices, name: str) -> CaseIndex:
    target = choices.target or ""
    if choices.counts not in (None, AUTO):
        raise InputError("Choose a column of counts or a column of trials, not both.")
    yes, other = _whole_numbers(table, target, choices), _whole_numbers(table, name, choices)
    opposite = are_opposites(target, name)
    no = other if opposite else other - yes
    if (no < 0).any():
        at = int((no < 0).argmax())
        raise InputError(
            f"In row {at + 1:,}, {target} is {count(yes[at])} but {name} is only {count(other[at])}. "
            "There cannot be more successes than trials."
        )
    blank = np.isnan(yes + no)
    classes = Classes(target, (target,), target, name if opposite else f"not {target}")
    answers = np.where(blank, -1, yes > 0).astype(np.int8)
    return _repeated(classes, np.where(blank, 0, yes), np.where(blank, 0, no), answers, None, name)


def _repeated(
    classes: Classes, yes: Array, no: Array, answers: Array, counts: str | None, trials: str | None
) -> CaseIndex:
    """`yes` and `no` hold each row's number of such cases."""
    total, most = yes.sum() + no.sum(), LIMITS.cells // _CELLS_OF_A_CASE
    if total > most:
        raise InputError(
            f"Going by {counts or trials}, this table stands for {brief(total)} cases, over the limit of {most:,}. "
            "Keep fewer rows, or divide the counts by the same number."
        )
    for sizes, name in ((yes, classes.yes), (no, classes.no)):
        if not sizes.any():
            raise InputError(f"Going by {counts or trials}, no case is “{name}”, so there is nothing to tell apart.")
    sizes = np.column_stack([yes, no]).astype(np.intp).ravel()
    places = np.repeat(np.arange(len(sizes)), sizes)
    return CaseIndex(classes, places // 2, (places % 2 == 0).astype(np.int8), answers, counts, trials)


def _whole_numbers(table: Table, name: str, choices: Choices) -> Array:
    """With NaN where the count is not known."""
    if not mostly_numbers(table, name):
        raise InputError(f"{name} holds text, so it cannot count cases. Choose a column of whole numbers.")
    numbers = counts_in(table, name, choices)
    if (bad := cannot_count(numbers)).any():
        at = int(bad.argmax())
        raise InputError(
            f"{name} is {numbers[at]:.12g} in row {at + 1:,}, so it cannot count cases. "
            "A count is a whole number, 0 or more."
        )
    return numbers
