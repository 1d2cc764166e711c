"""Factoring a Gram matrix, `rows.T @ rows`, when it is rank deficient or its columns are nearly collinear."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logreg.numerics.blocks import row_blocks, summed
from logreg.numerics.design import Design
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable

# basis -> the Gram matrix of `rows @ basis`; None for the rows as they are
Gram = Callable[[Array | None], Resumable[Array]]

_BLURRED = 1e-11  # of a column's sum of squares: below this, rounding in a Gram matrix may hide what is there
_WELL_CONDITIONED = 1e8
_NO_CHANGE = 1e-10  # of a score, for a unit change of weights
_SMALL_BLOCK = 64


def inverse_root(gram_in: Gram, wanted: Array, floor: float) -> Resumable[Array]:
    """An upper triangular `root` such that `root @ root.T` inverts the Gram matrix on the wanted columns.

    A column is left empty if the earlier ones explain all but `floor` of its sum of squares, so the first copy stays.
    """
    gram = yield from gram_in(None)
    if not wanted.all():
        gram *= np.outer(wanted, wanted)
    sizes = gram.diagonal()
    root = inverse_cholesky(gram, _BLURRED * sizes)
    inflation = sizes @ np.square(root)
    if np.count_nonzero(inflation) == np.count_nonzero(sizes) and inflation.max() < _WELL_CONDITIONED:
        return root
    yield None
    # A Gram matrix loses half the digits. A rough root pulls the columns apart, and a second look wins them back.
    rough = inverse_cholesky(gram + np.diag(_BLURRED * sizes), np.zeros(len(gram)))
    yield None
    fine = inverse_cholesky((yield from gram_in(rough)), floor * sizes * rough.diagonal() ** 2)
    yield None
    filled = fine.diagonal() != 0
    fine[:, filled] = rough @ fine[:, filled]
    return fine


def null_space(rows: Array) -> Resumable[Array]:
    """As orthonormal columns, the changes of weights that alter no score of these rows."""
    gram = yield from Design(rows).gram()
    floor = _BLURRED * gram.trace()
    if inverse_cholesky(gram, np.full(len(gram), floor)).diagonal().all():
        return np.empty((len(gram), 0))
    yield None
    sizes, directions = np.linalg.eigh(gram)
    yield None
    clear = sizes > floor
    seen, suspects = directions[:, clear], directions[:, ~clear]
    leaked = yield from summed(rows, lambda part: rows[part].T @ (rows[part] @ suspects))
    suspects -= seen @ (seen.T @ leaked / sizes[clear, None])  # undoes the Gram's rounding
    triangle: Any = np.empty((0, suspects.shape[1]))
    for part in row_blocks(rows):
        triangle = np.linalg.qr(np.vstack([triangle, rows[part] @ suspects]), mode="r")
        yield None
    _, changes, mixes = np.linalg.svd(triangle)
    return suspects @ mixes[np.count_nonzero(changes > _NO_CHANGE * np.sqrt(len(rows))) :].T


def inverse_cholesky(gram: Array, floors: Array) -> Array:
    """By halves, so that the work is matrix products. A column whose pivot is not above its floor is left empty."""
    alive = gram.diagonal() > floors
    if not alive.all():
        root = np.zeros_like(gram)
        if alive.any():
            root[np.ix_(alive, alive)] = inverse_cholesky(gram[np.ix_(alive, alive)], floors[alive])
        return root
    if len(gram) <= _SMALL_BLOCK:
        try:
            factor = np.linalg.cholesky(gram, upper=True)
            if len(gram) == 1 or (factor.diagonal() ** 2 > floors).all():
                return np.linalg.inv(factor)
        except np.linalg.LinAlgError:
            pass  # halving finds the column at fault
    half = len(gram) // 2
    root = np.zeros_like(gram)
    root[:half, :half] = first = inverse_cholesky(gram[:half, :half], floors[:half])
    explained = first.T @ gram[:half, half:]
    root[half:, half:] = second = inverse_cholesky(gram[half:, half:] - explained.T @ explained, floors[half:])
    root[:half, half:] = -first @ (explained @ second)
    return root
