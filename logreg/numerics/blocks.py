"""Passes through a table a block of rows at a time, with a pause after each block."""

from collections.abc import Callable

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable

_BLOCK_CELLS = 262_144  # a block is used twice while it is still in the processor's cache
_FEWEST_BLOCK_ROWS = 2048


def row_blocks(rows: Array) -> list[slice]:
    return blocks_of(len(rows), rows.shape[1])


def blocks_of(rows: int, terms: int) -> list[slice]:
    """A table without rows has one empty block."""
    size = max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // max(terms, 1))
    return [slice(first, first + size) for first in range(0, max(rows, 1), size)]


def summed(rows: Array, of_block: Callable[[slice], Array]) -> Resumable[Array]:
    first, *others = row_blocks(rows)
    total = of_block(first)
    yield None
    for part in others:
        total += of_block(part)
        yield None
    return total


def column_means(rows: Array) -> Resumable[Array]:
    return (yield from summed(rows, lambda part: rows[part].sum(axis=0))) / len(rows)


def column_spreads(rows: Array, means: Array) -> Resumable[Array]:
    """Standard deviations."""
    squares = yield from summed(rows, lambda part: np.square(rows[part] - means).sum(axis=0))
    return np.sqrt(squares / len(rows))


def of_chosen(rows: Array, chosen: Array, by_row: Callable[[Array], Array]) -> Resumable[Array]:
    """`by_row(rows[chosen])`, for a mask. The result is filled in place, because joining blocks is one long copy."""
    result, filled = np.empty((np.count_nonzero(chosen), *by_row(rows[:0]).shape[1:])), 0
    for part in row_blocks(rows):
        block = by_row(rows[part][chosen[part]])
        result[filled : filled + len(block)] = block
        filled += len(block)
        yield None
    return result
