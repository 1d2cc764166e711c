"""What the rows say about each column: its rank, its observed rates, and the columns that it overlaps."""

from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.metrics.ranking import Ranking, ranking_columns
from logreg.model.model import Model
from logreg.model.solution import solving
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.screens.model.effects import typical_but
from logreg.screens.model.observed import Observed, observing
from logreg.screens.model.overlap import families, measuring_overlap

_CLEARLY_AGAINST = 0.2  # in log odds


@dataclass(frozen=True, eq=False)
class Predictors:
    ranking: Ranking  # as far as it has got
    observed: dict[str, Observed]
    overlap: pd.DataFrame
    yes: str  # the class that the rates are of
    yes_rate: float
    cases: int
    mixed_up: frozenset[str] = frozenset()  # columns whose rates go against the exact fit, owing to other columns

    @cached_property
    def families(self) -> list[list[str]]:
        return families(self.ranking.names, self.overlap)

    @cached_property
    def rates(self) -> dict[str, Observed]:
        """`observed`, told which bins an earlier column has too, as "no internet" is in many."""
        rates: dict[str, Observed] = {}
        seen: set[int] = set()
        for name in self.ranking.names:
            observed = self.observed[name]
            repeats = tuple(at for at, key in enumerate(observed.keys) if key in seen and at >= observed.ordered)
            rates[name] = replace(observed, repeats=repeats)
            seen.update(observed.keys)
        return rates


def finding_predictors(data: Dataset) -> Resumable[Predictors]:
    """Its partial result has the columns that are ranked so far."""
    observed = yield from observing(data)
    overlap = yield from measuring_overlap(data)
    yes = data.classes.yes

    def with_ranking(ranking: Ranking) -> Predictors:
        return Predictors(ranking, observed, overlap, yes, data.yes_rows / data.rows_in_use, data.rows_in_use)

    for progress in ranking_columns(data):
        so_far = progress and progress.so_far
        yield Progress(progress.share, partial(with_ranking, so_far())) if progress and so_far else None
    found = with_ranking((yield from ranking_columns(data)))  # which is remembered by now
    best = yield from nested(solving(data))
    # Weights that can grow for ever have no direction to go by.
    return found if best.separable else replace(found, mixed_up=_mixed_up(best.model, found.rates))


def _mixed_up(model: Model, rates: dict[str, Observed]) -> frozenset[str]:
    """Each column's two extreme bins are scored with the other columns typical."""
    columns = model.encoder.columns
    observed = (rates[column.name] for column in columns)
    moves = [(at, each.values[bin_]) for at, each in enumerate(observed) for bin_ in each.extremes]
    high, low = model.scores(typical_but(model.encoder, moves)).reshape(-1, 2).T
    return frozenset(column.name for column, gap in zip(columns, low - high, strict=True) if gap > _CLEARLY_AGAINST)
