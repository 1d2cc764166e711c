"""What goes with a change in one column, in its own units, while the others stay at their typical values."""

from dataclasses import dataclass

import numpy as np

from logreg.cache import cached_property
from logreg.data.columns import MISSING, Column, NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.encoder import Encoder
from logreg.data.token_columns import TokenColumn
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Resumable
from logreg.screens.model.reliability import Reliability, judging_changes
from logreg.screens.model.what_if import plain_value

_CURVE_POINTS = 60
_MOST_ROWS = 20_000  # plenty for choosing a round step and the ends of a picture


@dataclass(frozen=True)
class Change:
    """Moving a typical case to another value of one column."""

    value: float | str
    probability: float
    reliability: Reliability


@dataclass(frozen=True, eq=False)
class Effect:
    model: Model
    position: int  # among the model's columns
    probability: float  # of the typical case
    changes: tuple[Change, ...]  # one round step for a number; each other category for a category
    grid: Array  # where the picture is drawn: numbers that span the training rows, or positions of levels
    if_missing: Change | None = None  # for a number whose gaps have a term of their own

    @property
    def column(self) -> Column:
        return self.model.encoder.columns[self.position]

    @property
    def typical(self) -> float | str:
        return plain_value(self.column, self.column.typical)

    @property
    def headline(self) -> Change:
        """The largest of the changes that are most reliable."""
        return max(self.changes, key=self.weight_of)

    @property
    def importance(self) -> tuple[int, float]:
        """A column may matter more by being missing than by its values."""
        return max(self.weight_of(change) for change in (self.headline, self.if_missing) if change)

    def weight_of(self, change: Change) -> tuple[int, float]:
        return change.reliability.rank, abs(change.probability - self.probability)

    @property
    def continuous(self) -> bool:
        """False for a category, and for a number with two values, between which nothing lies."""
        return isinstance(self.column, NumberColumn) and len(self.grid) > 2

    def collinear_at(self, value: float | str) -> bool:
        """A category can be collinear at one value alone, as "no internet" is when it repeats in several columns."""
        changes = (*self.changes, self.if_missing)
        change = next((each for each in changes if each and each.value == value), self.headline)
        return change.reliability.grade == "collinear"

    def reliability_at(self, value: float) -> Reliability:
        """Of the change to a value as the encoder reads it. Any number counts as the round step."""
        plain = plain_value(self.column, value)
        changes = (*self.changes, self.if_missing)
        return next((each for each in changes if each and each.value == plain), self.headline).reliability

    def probabilities_at(self, values: Array) -> Array:
        """Of a typical case with each of these values, as the encoder reads them."""
        return sigmoid(self.model.scores(_typical_but(self.model.encoder, [(self.position, each) for each in values])))

    @cached_property
    def curve(self) -> tuple[list[float | str], Array]:
        """The column's values, and the probability of a typical case at each."""
        matrix = _typical_but(self.model.encoder, [(self.position, value) for value in self.grid])
        return [plain_value(self.column, value) for value in self.grid], sigmoid(self.model.scores(matrix))

    @property
    def turns(self) -> bool:
        """Whether a number's curve both rises and falls, by enough to see."""
        if self.model.encoder.degree == 1 or not isinstance(self.column, NumberColumn):
            return False
        moves = np.diff(self.curve[1])
        return bool(min(moves[moves > 0].sum(), -moves[moves < 0].sum()) > 0.05 * np.abs(moves).sum())


def weighing_effects(model: Model, data: Dataset) -> Resumable[list[Effect]]:
    """For each column that varies in the training rows: the most reliable first, then the largest."""
    columns = model.encoder.columns
    plans = []
    for column in columns:
        plans.append(_plan(column, column.read(data.table.frame[column.name].iloc[data.train_rows])))
        yield None
    moves = [(at, value) for at, (targets, _) in enumerate(plans) for value in targets]
    moves += [(at, np.nan) for at, each in enumerate(columns) if isinstance(each, NumberColumn) and each.missing_term]
    with_typical = [(0, columns[0].typical), *moves]

    scores = model.scores(_typical_but(model.encoder, with_typical))
    scaled = _typical_but(data.scaled.encoder, with_typical)
    reliabilities = yield from judging_changes(
        data, [at for at, _ in moves], scaled[1:] - scaled[0], scores[1:] - scores[0]
    )
    typical, *probabilities = sigmoid(scores).tolist()

    changes: dict[int, list[Change]] = {}
    if_missing = {}
    for (at, value), probability, reliability in zip(moves, probabilities, reliabilities, strict=True):
        change = Change(plain_value(columns[at], value), probability, reliability)
        if (
            change.value == MISSING and isinstance(columns[at], NumberColumn) and at in changes
        ):  # without other changes, it is the column's one effect
            if_missing[at] = change
        else:
            changes.setdefault(at, []).append(change)
    effects = [
        Effect(model, at, typical, tuple(found), plans[at][1], if_missing.get(at)) for at, found in changes.items()
    ]
    return sorted(effects, key=lambda each: each.importance, reverse=True)


def _plan(column: Column, cells: Array) -> tuple[list[float], Array]:
    """The values to compare with the typical one, and those to draw."""
    if isinstance(column, TokenColumn):
        alone = column.each_alone()
        return alone.tolist(), alone
    if not isinstance(column, NumberColumn):
        levels = np.arange(len(column.levels))
        return levels[levels != column.typical].tolist(), levels
    cells = cells[~np.isnan(cells)] if column.missing_term else cells
    least, most = cells.min(), cells.max()
    if ((cells == least) | (cells == most)).all():
        return [end for end in (most, least) if end != column.typical][:1], np.unique([least, most])

    # Quantiles keep a stray value from setting the step or stretching the picture.
    low, lower, upper, high = np.quantile(cells[:: len(cells) // _MOST_ROWS + 1], [0.01, 0.25, 0.75, 0.99])
    if low == high:
        low, high = least, most
    room_above, room_below = high - column.typical, column.typical - low
    step = column.round_step(min((upper - lower) / 2 or (high - low) / 4, max(room_above, room_below) / 2))
    if (cells == np.rint(cells)).all():
        step = max(step, 1)
    target = column.typical + (step if step <= room_above or room_above >= room_below else -step)
    return [target], np.linspace(min(low, target), max(high, target), _CURVE_POINTS)


def _typical_but(encoder: Encoder, moves: list[tuple[int, float]]) -> Array:
    """The matrix of typical cases, each with one column moved to another value."""
    values = [np.full(len(moves), column.typical) for column in encoder.columns]
    for row, (at, value) in enumerate(moves):
        values[at][row] = value
    return encoder.expand(values)
