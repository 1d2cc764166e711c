"""Cluster-robust standard errors, from the sandwich estimator."""

import numpy as np

from logreg.numerics.blocks import row_blocks
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable


def cluster_errors(rows: Array, residuals: Array, clusters: Array, directions: Array, terms: int) -> Resumable[Array]:
    """The error of each contrast of the weights, with the small-sample correction of Stata and statsmodels.

    A column of `directions` is a contrast times the inverse Hessian of the mean loss. `terms` were estimated.
    """
    order = np.argsort(clusters, kind="stable")
    starts = np.diff(clusters[order], prepend=-1) != 0
    squares, unfinished = np.zeros(directions.shape[1]), np.zeros(rows.shape[1])
    for part in row_blocks(rows):
        yield None
        # A cluster may go on in the next block, so the last sum is carried over as that block's first row.
        gradients = np.vstack([unfinished, rows[order[part]] * residuals[order[part], None]])
        sums = np.add.reduceat(gradients, np.flatnonzero(np.r_[True, starts[part]]))
        squares += np.square(sums[:-1] @ directions).sum(axis=0)
        unfinished = sums[-1]
    squares += np.square(unfinished @ directions)
    count, cases = np.count_nonzero(starts), len(rows)
    return np.sqrt(squares * count / (count - 1) * (cases - 1) / max(1, cases - terms)) / cases
