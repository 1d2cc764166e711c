"""Which column is most likely the one to predict."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

import numpy as np
import pandas as pd

from logreg.data.choices import AUTO, Choices
from logreg.data.column_kind import CONSTANT, EMPTY, ROW_NUMBER
from logreg.data.counts import found_counts, names_any_count
from logreg.data.kinds import kind_of, labels_of
from logreg.data.table import Table
from logreg.data.target import nothing_to_tell_apart
from logreg.data.target_names import Likeness, likeness, names_a_count, names_a_flag, names_sex
from logreg.data.target_values import FEW_VALUES, FEWEST_OF_A_CLASS, TargetValues, is_measurement, target_values
from logreg.data.target_words import is_tick, obvious_yes, plain_yes, ranked_numbers, says_no, says_yes
from logreg.data.trials import likely_successes
from logreg.data.values import holds_numbers
from logreg.errors import InputError

_NO_VALUES = TargetValues(np.empty(0, np.int32), [], {})


def likely_target(table: Table, choices: Choices) -> str:
    """The first column that passes its test, in the order of the rules below. InputError if there is no good guess."""
    if successes := likely_successes(table, choices):
        return successes
    if choices.trials not in (AUTO, None):
        raise InputError(f"Choose the column that counts the successes among {choices.trials}.")
    taken = {choices.counts, choices.hold_out_by}
    names = [name for name in table.frame.columns if name not in taken and not _counts_cases(table, name)]
    columns = _Candidates(table)
    if not names or not columns.hold_cases():
        raise _nothing_to_predict()
    levels = {name: likeness(name) for name in names}
    by_name = sorted(names, key=levels.__getitem__)[::-1]

    def named(least: Likeness, among: list[str] = by_name) -> list[str]:
        return [name for name in among if levels[name] >= least]

    def usual(among: list[str]) -> list[str]:
        return [name for name in among if not names_sex(name)]

    last, first = _at_end(table, names[::-1]), _at_end(table, names)
    rules: list[tuple[list[str], Callable[[str], bool]]] = [
        (named(Likeness.SURE) + named(Likeness.HINT, last) + named(Likeness.STRONG), columns.has_two_sides),
        (named(Likeness.SURE) + named(Likeness.STRONG, last), columns.has_few_values),
        (named(Likeness.SURE) + named(Likeness.STRONG, last), columns.refuse_if_one_valued),
        (usual(last), columns.has_two_sides),
        (named(Likeness.STRONG), columns.refuse_if_one_valued),
        (named(Likeness.HINT), columns.has_two_sides),
        (named(Likeness.HINT, last), columns.has_few_values),
        (named(Likeness.HINT, last), columns.refuse_if_one_valued),
        (usual(first), columns.has_two_sides),
        (named(Likeness.HINT), columns.has_few_values),
        (names[-1:], columns.refuse_if_one_answer),
        (named(Likeness.SURE), columns.can_be_split),
        # A file without a header has only its order to say what is predicted.
        (names[-1:] * (table.options.header_row == 0), columns.has_few_values),
        (last * (not any(map(columns.has_few_values, named(Likeness.GROUP)))), columns.has_two_sides),
        (usual(names[::-1]), columns.has_two_sides),
        (named(Likeness.GROUP), columns.has_few_values),
        (names[::-1], columns.has_two_sides),
        (named(Likeness.HINT), columns.can_be_split),
        (names[::-1], columns.is_scale_or_few),
        (names[::-1], columns.can_be_split),
    ]
    for candidates, passes in rules:
        if (found := next(filter(passes, candidates), None)) is not None:
            return found
    raise _nothing_to_predict()


def possible_targets(table: Table) -> tuple[str, ...]:
    """The columns that a user could choose where no guess is made."""
    names, columns = table.frame.columns, _Candidates(table)
    return tuple(filter(columns.can_be_split, names)) if len(names) > 1 and columns.hold_cases() else ()


def _nothing_to_predict() -> InputError:
    return InputError(
        "There is nothing to predict: no column holds answers that repeat, such as yes and no, or a measurement. "
        "Give a table with a row for each case and a column for the outcome."
    )


def _counts_cases(table: Table, name: str) -> bool:
    """Freq or n. Under a name such as total or patients, only if the other columns form a grid."""
    if names_a_count(name):
        return True
    names = table.frame.columns
    if len(names) < 3 or not names_any_count(name):
        return False
    others = names.drop(name)
    found = (found_counts(table, Choices(other)) for other in dict.fromkeys(others[[0, -1]]))
    return any(each and each.name == name for each in found)


def _at_end(table: Table, names: list[str]) -> list[str]:
    """The first of these, and the first that is not an ID, a date or the like."""
    return [names[0], next((name for name in names if not kind_of(table, name).unfit), names[0])]


class _Candidates:
    """Tests of a table's columns as targets."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._sizes = cache(lambda name: _sizes_if_few(table, name))

    def hold_cases(self) -> bool:
        """Whether any column is regular. In a letter that was cut at its commas or spaces, words match only by luck."""
        return any(map(self._is_regular, self._table.frame.columns))

    def _is_regular(self, name: str) -> bool:
        cells = self._table.frame[name]
        filled = cells.count()
        if kind_of(self._table, name).numeric and filled > len(cells) / 2:
            return True
        sizes = self._sizes(name)
        if sum(sizes.values()) == len(cells) and sizes:  # a table of a few rows needs a plain outcome
            balanced = len(sizes) == 2 and min(sizes.values()) > 1
            if balanced or likeness(name) >= Likeness.WEAK or any(map(says_yes, plain_yes(sizes))):
                return True
        return filled >= 2 * max(FEWEST_OF_A_CLASS, len(labels_of(self._table, name)[1]))

    def has_few_values(self, name: str) -> bool:
        return bool(self._sizes(name))

    def has_two_sides(self, name: str) -> bool:
        return obvious_yes(self._sizes(name)) is not None

    def is_scale_or_few(self, name: str) -> bool:
        if self.has_few_values(name):
            return not kind_of(self._table, name).unfit
        return not kind_of(self._table, name).unfit and is_measurement(self._table, Choices(name))

    def can_be_split(self, name: str) -> bool:
        if self.has_few_values(name):
            return True
        unfit = kind_of(self._table, name).unfit
        if unfit in ("", ROW_NUMBER) and is_measurement(self._table, Choices(name)):
            return True
        values = _NO_VALUES if unfit else _values(self._table, name)
        return len(values.sizes) >= 2 and _repeat(values.sizes) and not values.ticked

    def refuse_if_one_valued(self, name: str) -> bool:
        """Predicting some other column instead would be to invent the question."""
        if _may_have_few(self._table.frame[name]):
            values = _values(self._table, name)
            if len(values.sizes) == 1 or kind_of(self._table, name).unfit in (CONSTANT, EMPTY):
                raise nothing_to_tell_apart(name, values)
        return False

    def refuse_if_one_answer(self, name: str) -> bool:
        """A column of nothing but yes, or nothing but no, looks like an outcome, unless it is named as a filter."""
        if names_a_flag(name) or not _may_have_few(self._table.frame[name]):
            return False
        labels = _values(self._table, name).sizes
        return any(says_yes(label) or says_no(label) for label in labels) and self.refuse_if_one_valued(name)


def _values(table: Table, name: str) -> TargetValues:
    with suppress(InputError):
        return target_values(table, Choices(name))
    return _NO_VALUES


def _may_have_few(cells: pd.Series) -> bool:
    first = cells.iloc[:300]
    if holds_numbers(first):
        return len(np.unique(first.to_numpy(np.float64, na_value=np.nan))) <= 4 * FEW_VALUES
    return len(pd.unique(first.astype("str"))) <= 4 * FEW_VALUES


def _sizes_if_few(table: Table, name: str) -> dict[str, int]:
    """The rows of each value, or nothing if the column has many values or they are not classes."""
    if not _may_have_few(table.frame[name]):
        return {}
    values = _values(table, name)
    sizes = values.sizes
    if not 2 <= len(sizes) <= FEW_VALUES:
        return {}
    if values.ticked:  # one remark beside a table is no outcome
        marked = is_tick(values.labels[0]) and sizes[values.labels[0]] > 1
        return sizes if likeness(name) >= Likeness.WEAK or (marked and not _is_beside_table(table, name)) else {}
    # In a tiny table nothing need repeat. Nor does anything in the pieces of a letter, which are words, with gaps.
    tiny = sum(sizes.values()) == len(values.codes) and (ranked_numbers(sizes) or plain_yes(sizes) or likeness(name))
    return sizes if _repeat(sizes) or (tiny and all(label.count(" ") < 3 for label in sizes)) else {}


def _is_beside_table(table: Table, name: str) -> bool:
    return bool(table.options.header_row) and name.startswith("column ")


def _repeat(sizes: dict[str, int]) -> bool:
    return sum(sizes.values()) >= 1.5 * len(sizes)
