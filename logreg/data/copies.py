"""Which rows are copies of each other, rather than different cases that happen to match."""

from collections.abc import Collection
from functools import partial
from math import sqrt

import numpy as np
import pandas as pd

from logreg.data.column_kind import AN_ID, ROW_NUMBER
from logreg.data.kinds import kind_of
from logreg.data.numerals import Array
from logreg.data.renaming import renamed_table
from logreg.data.table import Table
from logreg.data.values import as_numbers, holds_numbers

_LARGEST_SET = 0.05  # of the table
_DESPITE_IDS = 0.1  # of the table; fewer rows that match but for an ID or another column are different cases
_MOST_LABELS = 50  # of files or batches
_CELLS_COMPARED = 2_000_000  # in looking for rows that nearly match
_SAMPLE = 5000


def copy_numbers(table: Table, target: str, features: Collection[str]) -> Array | None:
    """For each row, the number of its set of copies. None if there are no more matches than chance would bring.

    One column, such as the file that a row came from, may hide copies, and so may any that the model does not see.
    Fewer columns are gone by only where that shows many more, so that ticking one seldom moves the test rows.
    """
    if table.names:  # names tell IDs from other columns, and a new one must not move the test rows
        in_file = {given: name for name, given in table.names}
        as_read = table.cache.get((copy_numbers, "as read"), lambda: renamed_table(table, in_file))
        return copy_numbers(as_read, in_file.get(target, target), [in_file.get(name, name) for name in features])
    unfit = {name: kind_of(table, name).unfit for name in table.frame.columns}
    written = [name for name in unfit if unfit[name] not in (AN_ID, ROW_NUMBER)]
    fit = [name for name in unfit if name == target or not unfit[name]]
    seen = [name for name in unfit if name == target or name in features]
    label = table.cache.get(_label_of_copies, lambda: _label_of_copies(table.frame, fit, target), version=target)
    unlabelled = [name for name in fit if name != label]
    numbers = table.cache.get(copy_numbers, lambda: _copy_numbers(table, written))
    views = ("fit", fit, [written]), ("unlabelled", unlabelled, [fit]), ("seen", seen, [written, fit, unlabelled])
    for view, names, tried in views:
        if names not in tried:
            hidden = table.cache.get((copy_numbers, view), partial(_hidden_copies, table, names, fit), version=names)
            if count_copies(hidden) >= count_copies(numbers) + _DESPITE_IDS * len(table.frame):
                numbers = hidden
    return numbers


def count_copies(numbers: Array | None) -> int:
    """The rows that repeat an earlier one."""
    return 0 if numbers is None else int((numbers != np.arange(len(numbers))).sum())


def _label_of_copies(frame: pd.DataFrame, names: list[str], target: str) -> str | None:
    """The column of few values that alone tells the most rows apart."""
    rows, halves = _sample_with_pairs(frame), (names[::2], names[1::2])
    # Rows that differ in one column match in all of the other half, which in most tables none do.
    if len(names) < 3 or not any(len(_matching_rows(frame, half, rows)[0]) for half in halves):
        return None
    columns = {name: _hashes(frame, name, rows) for name in names}
    whole: Array = np.add.reduce(list(columns.values()))
    left = {
        name: len(pd.unique(whole - column))
        for name, column in columns.items()
        if name != target and len(pd.unique(column)) <= _MOST_LABELS
    }
    label = min(left, key=left.__getitem__, default=None)
    return label if label and left[label] < len(pd.unique(whole)) else None


def _sample_with_pairs(frame: pd.DataFrame) -> Array:
    """With some ninety pairs, if a tenth of the rows are copies."""
    return _spread(np.arange(len(frame)), int(30 * sqrt(len(frame))))


def _hidden_copies(table: Table, names: list[str], fit: list[str]) -> Array | None:
    """Rows that match in `names`, unless they differ in most of what is known about them, as cars of one make do."""
    frame, rows = table.frame, np.arange(len(table.frame))
    if (
        not len(_matching_rows(frame, names, _sample_with_pairs(frame))[0])
        or (numbers := _copy_numbers(table, names)) is None
    ):
        return None
    copies = _spread(rows[numbers != rows], _SAMPLE)
    pairs = np.r_[copies, numbers[copies]]
    differing = sum(np.not_equal(*np.split(_hashes(frame, name, pairs), 2)).mean() > 0.1 for name in fit)
    return numbers if differing < len(fit) / 2 else None


def _copy_numbers(table: Table, names: list[str]) -> Array | None:
    frame = table.frame
    if not names or _match_by_chance_alone(frame, names):
        return None
    rows, hashes = _matching_rows(frame, names, np.arange(len(frame)))
    if not len(rows):
        return None
    _, first, sets, sizes = np.unique(hashes, return_index=True, return_inverse=True, return_counts=True)
    if sizes.max() > _LARGEST_SET * len(frame):
        return None
    numbers = np.arange(len(frame))
    numbers[rows] = rows[first][sets]
    copies = len(rows) - len(sizes)
    if copies < _DESPITE_IDS * len(frame) and any(_tells_apart(table, name) for name in set(frame).difference(names)):
        return None
    by_chance = _chance_matches(frame, names)
    return numbers if copies > 3 * by_chance + 4 * sqrt(by_chance) else None


def _tells_apart(table: Table, id_column: str) -> bool:
    """Numbers that merely count the rows do not: they may have been added after the copies."""
    cells = table.frame[id_column]
    return cells.is_unique and not (holds_numbers(cells) and np.ptp(as_numbers(cells)) + 1 == len(cells))


def _match_by_chance_alone(frame: pd.DataFrame, names: list[str]) -> bool:
    """Whether the columns are so coarse that, even if they were unrelated, a row would expect to have a twin."""
    twins, sample = float(len(frame)), _spread(np.arange(len(frame)), _SAMPLE)
    for name in names:
        twins *= _chance_of_a_match(_hashes(frame, name, sample))
        if twins < 2:
            return False
    return True


def _matching_rows(frame: pd.DataFrame, names: list[str], rows: Array) -> tuple[Array, Array]:
    """Those with a twin, and their hashes. In most tables none is left after the first few columns."""
    hashes = np.zeros(len(rows), np.uint64)
    for done, name in enumerate(sorted(names, key=lambda name: frame[name].dtype.kind != "f"), 1):
        hashes += _hashes(frame, name, rows)
        if done in (2, 4, 8, 16, len(names)):
            twinned = pd.Series(hashes).duplicated(keep=False).to_numpy()
            rows, hashes = rows[twinned], hashes[twinned]
            if not len(rows):
                break
    return rows, hashes


def _chance_matches(frame: pd.DataFrame, names: list[str]) -> float:
    """How many pairs would match by chance, going by those that differ in just one column.

    Unlike a product of each column's chances, this allows for columns that are related.
    """
    rows = _spread(np.arange(len(frame)), max(_SAMPLE, _CELLS_COMPARED // len(names)))
    columns = [_hashes(frame, name, rows) for name in names]
    whole: Array = np.add.reduce(columns)
    chances = [_chance_of_a_match(column) for column in columns]
    alike = _pairs(whole)
    from_near = [
        (_pairs(whole - column) - alike) * chance / (1 - chance)
        for column, chance in zip(columns, chances, strict=True)
        if chance < 0.9  # a column that hardly varies would multiply luck
    ]
    if_unrelated = len(rows) ** 2 / 2 * float(np.prod(chances))
    return max([if_unrelated, *from_near]) * (len(frame) / len(rows)) ** 2


def _hashes(frame: pd.DataFrame, name: str, rows: Array) -> Array:
    """Equal for equal cells among these rows, and unrelated to those of any other column."""
    cells = frame[name].iloc[rows]
    if holds_numbers(cells):
        values = as_numbers(cells) + 0.0  # never -0
    else:
        values = (cells.astype("str") if cells.dtype == object else cells).factorize()[0]
    return pd.util.hash_array(pd.util.hash_array(values) + np.uint64(frame.columns.get_loc(name)))


def _pairs(hashes: Array) -> float:
    sizes = np.unique(hashes, return_counts=True)[1]
    return float(sizes @ (sizes - 1) / 2)


def _chance_of_a_match(hashes: Array) -> float:
    return _pairs(hashes) / max(1, len(hashes) * (len(hashes) - 1) / 2)


def _spread(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
