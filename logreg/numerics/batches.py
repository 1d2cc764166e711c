"""Which rows each step learns from."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from logreg.numerics.loss import Array

Batch = tuple[Array | None, Array, Array]  # positions in the table (None for all of it), rows, labels

_GATHER_CELLS = 32_768  # copying many small batches at once costs far less than one by one
_SHORT_ROW = 64


def batches(rows: Array, labels: Array, size: int | None, seed: int) -> Iterator[Batch]:
    """Endless full batches, from a seeded reshuffle of each pass."""
    if size is None or size >= len(rows):
        # Products with short rows run twice as fast when the table is stored column by column.
        yield from repeat((None, np.asfortranarray(rows) if rows.shape[1] < _SHORT_ROW else rows, labels))
        return
    at_once = max(1, _GATHER_CELLS // (size * rows.shape[1]))
    for one_pass in _passes(len(rows), size, np.random.default_rng(seed)):
        for first in range(0, len(one_pass), at_once):
            positions = one_pass[first : first + at_once]
            yield from zip(positions, rows.take(positions, axis=0), labels.take(positions), strict=True)


def _passes(count: int, size: int, random: np.random.Generator) -> Iterator[Array]:
    """Each pass as (batches, size) positions. What is left over opens the next pass."""
    left_over = np.empty(0, dtype=np.intp)
    while True:
        order = random.permutation(count)
        if len(left_over):
            order = _after(left_over, order, size)
        whole = len(order) - len(order) % size
        yield order[:whole].reshape(-1, size)
        left_over = order[whole:]


def _after(left_over: Array, order: Array, size: int) -> Array:
    """Join two passes so that no row is twice in the batch that they share."""
    is_left_over = np.zeros(len(order), dtype=bool)
    is_left_over[left_over] = True
    head = order[:size]
    clashes = is_left_over[head]
    return np.concatenate([left_over, head[~clashes], head[clashes], order[size:]])
