"""The reliability of a column's effect: collinearity, significance and separation."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.data.dataset import Dataset
from logreg.metrics.intervals import Z
from logreg.model.solution import solving
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import QuadraticPenalty
from logreg.numerics.resumable import Resumable
from logreg.numerics.sandwich import cluster_errors

Grade = Literal["collinear", "chance", "unsettled", "separating", "clear"]
_RANKS: dict[Grade, int] = {"collinear": 0, "chance": 1, "unsettled": 1, "separating": 2, "clear": 2}

# How many times the other columns multiply the variance of an effect (its variance inflation factor).
_OVERLAPPING = 10  # collinear, unless there are rows enough to fix its sign beyond doubt
_DETERMINED = 100
_BEYOND_DOUBT = 3  # standard errors
_RIDGE = 1e-9  # gives exactly redundant terms a huge variance where they would have none
_MOST_PARTNERS = 3


@dataclass(frozen=True)
class Reliability:
    """
    collinear   other columns nearly determine this one, so its sign is unstable
    chance      no effect at all would fit the rows too
    unsettled   the exact fit clearly goes the other way
    separating  the exact fit has no finite size for it
    """

    grade: Grade
    partners: tuple[str, ...] = ()  # the columns that it is most collinear with

    @property
    def rank(self) -> int:
        return _RANKS[self.grade]


def judging_changes(data: Dataset, columns: list[int], changes: Array, shifts: Array) -> Resumable[list[Reliability]]:
    """Each row of `changes` is what moving one of `columns` does to the scaled terms; `shifts`, to the score."""
    best = (yield from solving(data)).optimum
    (rows, labels), design = data.scaled.train, data.scaled.train.design
    ridge = _RIDGE * np.eye(rows.shape[1])
    gram = (yield from design.gram()) / len(rows) + ridge
    owned: list[list[int]] = [[] for _ in data.features]
    for at, term in enumerate(data.encoder.terms):
        for column in term.columns:
            owned[column].append(at)

    leaning = np.linalg.solve(gram, changes.T).T
    scores = yield from design.scoring(best.weights)
    hessian = (yield from Objective(design, labels, QuadraticPenalty(ridge)).hessian(scores)).total
    directions = np.linalg.solve(hessian, changes.T)
    if (subjects := data.subjects_of(data.train_rows)) is None:
        errors = np.sqrt(np.abs((changes * directions.T).sum(axis=1)) / len(rows))
    else:
        errors = yield from cluster_errors(rows, sigmoid(scores) - labels, subjects, directions, best.kept.sum())
    exact_shifts = changes @ best.weights
    runs_away = np.linalg.norm(changes @ best.runaway, axis=1) > 1e-5 * np.linalg.norm(changes, axis=1)
    inverses = {column: np.linalg.inv(gram[np.ix_(owned[column], owned[column])]) for column in set(columns)}

    reliabilities = []
    for at, column in enumerate(columns):
        yield None
        own = changes[at, owned[column]]
        joint, alone = changes[at] @ leaning[at], own @ inverses[column] @ own
        agrees, size = exact_shifts[at] * shifts[at] > 0, abs(exact_shifts[at])
        beyond_doubt = agrees and size > _BEYOND_DOUBT * errors[at]
        if joint > alone * (_DETERMINED if beyond_doubt else _OVERLAPPING):
            reliabilities.append(Reliability("collinear", _partners(data, owned, column, leaning[at])))
        elif runs_away[at]:
            reliabilities.append(Reliability("separating"))
        elif size <= Z * errors[at]:
            reliabilities.append(Reliability("chance"))
        else:
            reliabilities.append(Reliability("clear" if agrees else "unsettled"))
    return reliabilities


def _partners(data: Dataset, owned: list[list[int]], column: int, leaning: Array) -> tuple[str, ...]:
    """`leaning` is, up to a factor, the mix of scaled terms that comes nearest to cancelling this change."""
    squares = np.square(leaning).tolist()
    parts = np.array([sum(squares[at] for at in terms) for terms in owned])
    parts[column] = 0
    largest = np.argsort(-parts, kind="stable")[:_MOST_PARTNERS]
    return tuple(data.encoder.columns[at].name for at in largest if parts[at] > 0.02 * parts.max())
