"""What the rows say about each column: its rank, its observed rates, and the columns that it overlaps."""

from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.metrics.ranking import Ranking, ranking_columns
from logreg.numerics.resumable import Progress, Resumable
from logreg.screens.model.observed import Observed, observing
from logreg.screens.model.overlap import families, measuring_overlap


@dataclass(frozen=True, eq=False)
class Predictors:
    ranking: Ranking  # as far as it has got
    observed: dict[str, Observed]
    overlap: pd.DataFrame
    yes: str  # the class that the rates are of
    yes_rate: float
    cases: int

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
    return with_ranking((yield from ranking_columns(data)))  # which is remembered by now
