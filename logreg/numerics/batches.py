"""Which rows each step learns from."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from logreg.numerics.loss import Array

Batch = tuple[Array | None, Array, Array]  # positions in the table (None for all of it), rows, labels

_GATHER_CELLS = 32_768  # copying many small batches at once costs far less than one by one
_SHUFFLE_ROWS = 8192  # and so does shuffling many short passes
_SHORT_ROW = 64
_STEP_CELLS = 10_000  # the fixed cost of a step
_SIGMOID_CELLS = 10
_PIECE_CELLS = 4_000_000  # a few milliseconds


def pass_cells(rows: int, terms: int) -> int:
    """The work of scoring these rows, counted in cells of the table, so that it needs no clock."""
    return rows * (terms + _SIGMOID_CELLS)


def step_cells(batch_rows: int, terms: int) -> int:
    return _STEP_CELLS + pass_cells(batch_rows, terms)


def steps_per_piece(batch_rows: int, terms: int) -> int:
    """How many steps to take between two pauses."""
    return max(1, _PIECE_CELLS // step_cells(batch_rows, terms))


def batches(rows: Array, labels: Array, size: int | None, seed: int) -> Iterator[Batch]:
    """Endless full batches, from a seeded reshuffle of each pass, in the precision of the labels."""
    if size is None or size >= len(rows):
        # Products with short rows run twice as fast when the table is stored column by column.
        yield from repeat(
            (None, np.asarray(rows, labels.dtype, order="F" if rows.shape[1] < _SHORT_ROW else "K"), labels)
        )
        return
    at_once = max(1, _GATHER_CELLS // (size * rows.shape[1]))
    for shuffled in _shuffled(len(rows), size, np.random.default_rng(seed)):
        for first in range(0, len(shuffled), at_once):
            positions = shuffled[first : first + at_once]
            gathered = rows.take(positions, axis=0).astype(labels.dtype, copy=False)
            yield from zip(positions, gathered, labels.take(positions), strict=True)


def _shuffled(count: int, size: int, random: np.random.Generator) -> Iterator[Array]:
    """A few passes at a time, as (batches, size) positions. What a pass leaves over opens the next."""
    passes = np.tile(np.arange(count), (max(1, _SHUFFLE_ROWS // count), 1))
    left_over = np.empty(0, dtype=np.intp)
    while True:
        order = np.concatenate([left_over, random.permuted(passes, axis=1).ravel()])
        for seam in range(len(left_over), len(order), count):
            if carried := seam % size:
                _put_last(order[seam - carried : seam], order[seam : seam + size], count)
        whole = len(order) - len(order) % size
        yield order[:whole].reshape(-1, size)
        left_over = order[whole:]


def _put_last(carried: Array, opening: Array, count: int) -> None:
    """Move carried rows to the end of a pass's opening, so that no row is twice in the batch that two passes share."""
    is_carried = np.zeros(count, dtype=bool)
    is_carried[carried] = True
    opening[:] = opening[is_carried[opening].argsort(kind="stable")]
