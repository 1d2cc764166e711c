"""Which columns tell much the same story."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from logreg.data.dataset import Dataset
from logreg.numerics.design import Design
from logreg.numerics.rank import inverse_cholesky
from logreg.numerics.resumable import Resumable

_OVERLAPPING = 0.64  # between two numbers, a correlation of 0.8
_MOST_CELLS, _FEWEST_ROWS = 1_000_000, 5000  # of the sample


def measuring_overlap(data: Dataset) -> Resumable[pd.DataFrame]:
    """For each pair of columns, the mean squared canonical correlation of their terms, less what chance would give."""
    terms = [term for term in data.encoder.terms[1:] if sum(power for _, power in term.powers) < 2]
    rows = data.scaled.train.rows[:, 1 : len(terms) + 1]
    rows = rows[:: 1 + len(rows) // max(_MOST_CELLS // len(terms), _FEWEST_ROWS)]
    covariance = (yield from Design(rows).gram()) / len(rows) - np.outer(rows.mean(axis=0), rows.mean(axis=0))
    owners = np.array([term.columns[0] for term in terms])
    columns = np.arange(len(data.features))
    ranks = np.zeros(len(columns))
    for column in columns:  # whiten each column's own terms
        own = np.flatnonzero(owners == column)
        root = inverse_cholesky(covariance[np.ix_(own, own)], np.full(len(own), 1e-9))
        covariance[:, own] = covariance[:, own] @ root
        covariance[own] = root.T @ covariance[own]
        ranks[column] = np.count_nonzero(root.diagonal())
        yield None
    summed = np.zeros((len(columns),) * 2)
    np.add.at(summed, np.ix_(owners, owners), np.square(covariance))
    shared = summed / np.minimum.outer(ranks, ranks).clip(1)
    by_chance = (np.maximum.outer(ranks, ranks) / len(rows)).clip(max=0.99)
    return pd.DataFrame((shared - by_chance) / (1 - by_chance), index=data.features, columns=data.features)


def families(ranked: Sequence[str], overlap: pd.DataFrame) -> list[list[str]]:
    """Each column goes behind the earlier leader that it overlaps most, or leads a family of its own."""
    places, shared = overlap.index.get_indexer(ranked), overlap.to_numpy()
    leaders: list[int] = []
    found: list[list[str]] = []
    for name, place in zip(ranked, places, strict=True):
        if leaders and shared[place, leaders].max() >= _OVERLAPPING:
            found[shared[place, leaders].argmax()].append(name)
        else:
            leaders.append(place)
            found.append([name])
    return found
