"""What each column adds to those before it, on the training rows."""

from dataclasses import dataclass, replace
from functools import partial
from math import log
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.dataset import Dataset
from logreg.data.read_as import ReadAs
from logreg.metrics.evaluation import Evaluation
from logreg.metrics.forward_selection import ForwardSelection
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Progress, Resumable, completed, nested

_FEWEST_TO_DOMINATE = 3  # columns; of two, one is bound to do most of the work
_LOST_WITHOUT = 0.5  # the share of all that the columns add which goes with a dominant one
_TIMES_THE_NEXT = 2.0
_WORTH_ASKING = 0.1  # of the loss with no column


class RankedColumn(NamedTuple):
    name: str
    adds: float  # `drop` less terms / training rows, and at least 0
    drop: float  # in the training loss
    terms: int  # above degree 1, with its powers and its products with the columns before it
    auc: float  # of the exact fit to this column and those before it, on the judged rows; it decides nothing
    has_telling_word: bool = False

    def bic_charge(self, rows: int) -> float:
        """Most words of a text say nothing, and at BIC's price they would sink the few that do. Each pays AIC's."""
        return log(rows) + 2 * self.terms if self.has_telling_word else log(rows) * self.terms


@dataclass(frozen=True)
class Ranking:
    columns: tuple[RankedColumn, ...]  # in forward order; the first few while it is not finished
    training_rows: int
    finished: bool = False
    dominant: str | None = None  # the column without which most is lost; known only when finished

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> RankedColumn:
        return next(column for column in self.columns if column.name == name)

    @property
    def adds(self) -> pd.Series:
        return pd.Series([column.adds for column in self.columns], index=self.names, dtype=float, name="adds")

    @property
    def shares(self) -> pd.Series:
        """Each column's part of what they all add: the form in which `adds` is shown."""
        return self.adds / (self.adds.sum() or 1)

    @property
    def aucs(self) -> list[float]:
        """With one column, with two, and so on."""
        return [column.auc for column in self.columns]

    @property
    def kept(self) -> list[str]:
        """The first columns, as many as give the lowest BIC, and at least one."""
        rows = self.training_rows
        bic = np.cumsum([column.bic_charge(rows) - 2 * rows * column.drop for column in self.columns])
        return self.names[: int(bic.argmin()) + 1] if self.columns else []


def rank_columns(data: Dataset) -> pd.Series:
    """By column, in forward order: the drop in training loss that it adds, less terms / rows, and at least 0."""
    return completed(ranking_columns(data)).adds


def ranking_columns(data: Dataset) -> Resumable[Ranking]:
    """Remembered with the data. Its partial result is the ranking so far."""
    return data.cache.awaited(ranking_columns, lambda: _ranking(data.scaled))


def _ranking(data: Dataset) -> Resumable[Ranking]:
    names, rows = data.features, len(data.train.labels)
    selection = ForwardSelection(
        data.train.design, data.train.labels, [term.columns for term in data.encoder.terms], len(names)
    )
    ranking = Ranking((), rows)

    def progress() -> Progress:
        return Progress(len(ranking.columns) / (len(names) + 1), partial(replace, ranking))

    yield progress()
    before = None  # the weights of the columns so far
    for _ in names:
        added = yield from nested(selection.adding())
        scores = yield from data.judged.design.scoring(added.weights)
        adds = max(added.drop - added.terms / rows, 0.0)
        auc = Evaluation(scores, data.judged.labels).auc
        telling = yield from _has_telling_word(data, added.group, before)
        before = added.weights
        column = RankedColumn(names[added.group], adds, added.drop, added.terms, auc, telling)
        ranking = replace(ranking, columns=(*ranking.columns, column))
        yield progress()
    dominates = yield from _first_dominates(ranking, selection, names)
    return replace(ranking, finished=True, dominant=ranking.names[0] if dominates else None)


def _has_telling_word(data: Dataset, position: int, before: Array | None) -> Resumable[bool]:
    """By a score test at the extended BIC's price. The drop in loss cannot say, because rare words fit noise."""
    terms = [at for at, term in enumerate(data.encoder.terms) if term.columns == (position,)]
    if data.encoder.columns[position].kind is not ReadAs.TEXT or not terms:
        return False
    rows, labels = data.train
    residuals = labels - (labels.mean() if before is None else sigmoid((yield from data.train.design.scoring(before))))
    price = log(len(labels)) + 2 * log(len(terms))
    for term in terms:
        parts = (rows[:, term] - rows[:, term].mean()) * residuals
        if parts.sum() ** 2 > price * (parts @ parts):
            return True
        yield None
    return False


def _first_dominates(ranking: Ranking, selection: ForwardSelection, names: list[str]) -> Resumable[bool]:
    """Coming first is not enough, because the first takes the credit for all that it shares with others."""
    first, *others = ranking.columns
    if len(ranking.columns) < _FEWEST_TO_DOMINATE or first.adds < _TIMES_THE_NEXT * max(each.adds for each in others):
        return False
    with_none = yield from selection.loss_with([])
    if first.adds < _WORTH_ASKING * with_none:
        return False
    with_others = yield from selection.loss_with([at for at, name in enumerate(names) if name != first.name])
    charge = sum(each.terms for each in others) / ranking.training_rows
    return max(with_none - with_others - charge, 0) < (1 - _LOST_WITHOUT) * float(ranking.adds.sum())
