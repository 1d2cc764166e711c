"""Which of a case's columns most raise its probability."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Progress, Resumable

_MOST_ROWS = 20_000
WEAKEST = 0.05  # in log odds; less is no reason worth giving


@dataclass(frozen=True, eq=False)
class Reasons:
    """A value is a reason as far as both the model and the column's own observed rates say that it raises the odds.

    Where columns overlap, a weight can be inflated or turned round, and the observed rates then do not back it.
    """

    model: Model
    means: Array  # of each term in the training rows
    alone: Array  # each term's weight when its column is the only one
    owners: Array  # (terms, columns): a product is shared between its columns

    def strongest(self, matrix: Array, most: int) -> Array:
        """For each encoded case, the positions of the columns, strongest first. -1 where there are no more."""
        centred = matrix - self.means
        strength = np.minimum((centred * self.model.weights) @ self.owners, (centred * self.alone) @ self.owners)
        strength = np.pad(strength, ((0, 0), (0, most)))
        order = np.argsort(-strength, axis=1, kind="stable")[:, :most]
        return np.where(np.take_along_axis(strength, order, axis=1) >= WEAKEST, order, -1)


def finding_reasons(model: Model, data: Dataset) -> Resumable[Reasons]:
    """`model` must have been fitted on `data`."""
    terms, columns = model.encoder.terms, model.encoder.columns
    owners = np.zeros((len(terms), len(columns)))
    for at, term in enumerate(terms):
        owners[at, list(term.columns)] = 1 / max(len(term.columns), 1)
    size = len(data.train_rows)
    sample = np.random.default_rng(0).choice(size, min(size, _MOST_ROWS), replace=False)
    labels, rate = data.train.labels[sample], data.train.labels.mean()
    response = (labels - labels.mean()) / (rate * (1 - rate))  # so that a least-squares fit is about in log odds
    means, alone = data.train.rows.mean(axis=0), np.zeros(len(terms))
    for at in range(len(columns)):
        yield Progress(at / len(columns))
        own = np.flatnonzero(owners[:, at] == 1)
        block = data.train.rows[np.ix_(sample, own)]
        block -= block.mean(axis=0)
        lengths = np.linalg.norm(block, axis=0)
        lengths[lengths == 0] = 1
        block /= lengths
        alone[own] = np.linalg.lstsq(block.T @ block, block.T @ response, rcond=1e-10)[0] / lengths
    return Reasons(model, means, alone, owners)
