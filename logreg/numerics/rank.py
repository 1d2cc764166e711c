"""Which columns of a matrix add nothing to the columns before them."""

import numpy as np

from logreg.numerics.loss import Array

_NOTHING_NEW = 1e-11  # of a column's sum of squares; rounding leaves about 1e-15


def independent_columns(gram: Array) -> Array:
    """A mask of the columns to keep, from `rows.T @ rows`. Of two copies the first stays, as in R."""
    floor = _NOTHING_NEW * np.diag(gram)
    kept = np.zeros(len(gram), dtype=bool)
    factor = np.zeros_like(gram)  # Cholesky's, with an empty column for each one dropped
    for column in range(len(gram)):
        unexplained = gram[column:, column] - factor[column:, :column] @ factor[column, :column]
        if unexplained[0] > floor[column]:
            kept[column] = True
            factor[column:, column] = unexplained / np.sqrt(unexplained[0])
    return kept


def unseen_directions(gram: Array) -> Array:
    """As columns, the changes of weights that alter no score of the rows behind `gram`."""
    sizes, directions = np.linalg.eigh(gram)
    return directions[:, sizes <= _NOTHING_NEW * max(sizes[-1], 1e-300)]
