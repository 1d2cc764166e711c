"""Which cases are held out, so that the test rows are new to the model."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.data.cases import CaseIndex
from logreg.data.choices import AUTO, Choices
from logreg.data.copies import copy_numbers, count_copies
from logreg.data.numerals import Array
from logreg.data.split import has_both_classes, split_at_random, split_by_groups, split_by_time
from logreg.data.subjects import group_numbers, repeating_ids
from logreg.data.table import Table
from logreg.data.time_order import followed_dates, times_of
from logreg.errors import InputError
from logreg.settings import Settings

Method = Literal["random", "groups", "copies", "latest"]
_FEWEST_SUBJECTS = 3  # among the training rows; the spread between fewer says nothing


@dataclass(frozen=True, eq=False)
class HoldOut:
    is_test: Array  # by case
    wanted: Method
    column: str | None = None  # that of the groups or of the dates
    failed: bool = False  # a class would have been missing from a side, so the split is random
    subject_column: str | None = None  # set if intervals must allow for its repeated subjects
    subjects: Array | None = None  # by row of the frame
    copies: int = 0  # rows that repeat another, if they are kept together

    @property
    def method(self) -> Method:
        return "random" if self.failed else self.wanted


def hold_out(
    table: Table, choices: Choices, settings: Settings, cases: CaseIndex, features: tuple[str, ...]
) -> HoldOut:
    method, column = _method(table, choices, cases, bool(settings.test_share))
    copies = copy_numbers(table, cases.classes.target, features) if method == "copies" else None
    if method == "copies" and copies is None:
        method = "random"
    share, seed, answers = settings.test_share, settings.split_seed, cases.answers
    is_test = None
    if share and method == "latest" and column:
        is_test = split_by_time(times_of(table, column)[cases.rows], share)
    elif share and method != "random":
        groups = group_numbers(table, column) if column else copies
        is_test = None if groups is None else split_by_groups(answers, groups[cases.rows], share, seed)
    failed = is_test is not None and not has_both_classes(answers, is_test)
    if is_test is None or failed:
        is_test = split_at_random(answers, share, seed)

    if name := subject_column(table, choices):
        subjects = group_numbers(table, name)
        sizes = np.bincount(subjects[cases.rows[~is_test]])
        if sizes.max() > 1 and np.count_nonzero(sizes) >= _FEWEST_SUBJECTS:
            return HoldOut(is_test, method, column, failed, name, subjects)
    return HoldOut(is_test, method, column, failed, copies=count_copies(copies))


def subject_column(table: Table, choices: Choices) -> str | None:
    """The column whose rows belong together. A plain random split takes every row to stand alone."""
    if choices.hold_out == "groups" and choices.hold_out_by:
        return choices.hold_out_by
    if choices.hold_out in ("random", "copies") or table.built_in:
        return None
    return next((name for name in repeating_ids(table) if name not in (choices.target, choices.hold_out_by)), None)


def _method(table: Table, choices: Choices, cases: CaseIndex, testing: bool) -> tuple[Method, str | None]:
    """The way to try: there may turn out to be no copies."""
    asked, column = choices.hold_out, choices.hold_out_by
    if column is not None and asked in (AUTO, "random", "copies"):
        raise InputError(f"Say how {column} picks the test rows: by its “groups”, or the “latest” by it.")
    if column == choices.target:
        raise InputError(f"{column} is what is predicted, so it cannot pick the test rows. Choose another column.")
    if asked == "groups":
        if not (column := subject_column(table, choices)):
            raise InputError("No ID repeats in this table. Choose the column whose groups stay together.")
        return "groups", column
    if asked == "latest":
        if not (column := column or _date_column(table, choices)):
            raise InputError("The rows follow no date. Choose the column that says which are the latest.")
        return "latest", column
    if asked == "random" or table.built_in:
        return "random", None
    if column := subject_column(table, choices):
        return "groups", column
    if asked == AUTO and testing and (column := _date_column(table, choices)):
        return "latest", column  # copies of a row share its date, and so its side
    return "copies" if testing and not cases.repeated else "random", None


def _date_column(table: Table, choices: Choices) -> str | None:
    return next((name for name in followed_dates(table) if name != choices.target), None)
