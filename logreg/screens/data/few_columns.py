"""The score against the number of columns, and the offer to keep the few that matter."""

from math import isnan
from typing import NamedTuple

from logreg.metrics.ranking import Ranking
from logreg.phrases import count, counted, shortened
from logreg.screens.data.score import score_text

_LEAST_RANGE = 0.05  # so that a flat curve looks flat
_MOST_DOTS = 40


class CurvePoint(NamedTuple):
    x: float  # in percent, from the left
    y: float  # and from the top
    title: str
    kept: bool


class Curve(NamedTuple):
    points: list[CurvePoint]
    dots: list[CurvePoint]
    low: float
    high: float


def curve(ranking: Ranking, columns: int) -> Curve | None:
    """As far as the ranking has got. None if there is nothing to compare."""
    if columns < 2 or not (aucs := ranking.aucs) or any(map(isnan, aucs)):
        return None
    high = max(aucs)
    low = min(*aucs, high - _LEAST_RANGE)
    kept = len(ranking.kept) if ranking.finished else 0
    points = [
        CurvePoint(
            round(100 * at / (columns - 1), 2),
            round(100 * (high - column.auc) / (high - low), 2),
            f"{counted(at + 1, 'column')}, adding {shortened(column.name)}: {score_text(column.auc)}",
            at + 1 == kept,
        )
        for at, column in enumerate(ranking.columns)
    ]
    return Curve(points, [point for point in points if point.kept or columns <= _MOST_DOTS], low, high)


def few_sentence(ranking: Ranking) -> str:
    kept, aucs = len(ranking.kept), ranking.aucs
    if kept == len(aucs):
        return "Each column adds enough to be worth keeping."
    verb = "scores" if kept == 1 else "score"
    few, every = score_text(aucs[kept - 1]), score_text(aucs[-1])
    return f"{counted(kept, 'column')} {verb} {few}, against {every} for all {count(len(aucs))} (exact fits)."
