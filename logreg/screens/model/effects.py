"""What goes with a change in one column, in its own units, while the others stay at their typical values."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.data.columns import Column, NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.encoder import Encoder
from logreg.data.token_columns import TokenColumn
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Resumable
from logreg.screens.model.reliability import Reliability, judging_changes
from logreg.screens.model.what_if import plain_value

_MOST_ROWS = 20_000  # plenty for choosing a round step


@dataclass(frozen=True)
class Contrast:
    """Moving a typical case to another value of one column."""

    value: float | str
    probability: float
    reliability: Reliability


@dataclass(frozen=True, eq=False)
class Effect:
    model: Model
    position: int  # among the model's columns
    probability: float  # of the typical case
    changes: tuple[Contrast, ...]  # a number's round step and its being missing; each other category; each token alone

    @property
    def column(self) -> Column:
        return self.model.encoder.columns[self.position]

    @property
    def headline(self) -> Contrast:
        """A number's step, or else the largest of the changes that are most reliable."""
        if isinstance(self.column, NumberColumn):
            return self.changes[0]
        return max(self.changes, key=lambda each: (each.reliability.rank, abs(each.probability - self.probability)))

    def reliability_at(self, value: float | str) -> Reliability:
        """Of the change to this value, as the file would hold it. Any other counts as the headline."""
        return next((each for each in self.changes if each.value == value), self.headline).reliability

    def collinear_at(self, value: float | str) -> bool:
        """A category can be collinear at one value alone, as "no internet" is when it repeats in several columns."""
        return self.reliability_at(value).grade == "collinear"

    @property
    def dropped(self) -> bool:
        """Whether an L1 penalty has set the weights of all its terms to zero."""
        own = [self.position in term.columns for term in self.model.encoder.terms]
        return bool(self.model.settings.l1) and not self.model.weights[own].any()

    def probabilities_at(self, values: Array) -> Array:
        """Of a typical case with each of these values, as the encoder reads them."""
        return sigmoid(self.model.scores(typical_but(self.model.encoder, [(self.position, each) for each in values])))


def weighing_effects(model: Model, data: Dataset) -> Resumable[list[Effect]]:
    """For each column that varies in the training rows."""
    columns = model.encoder.columns
    moves = []
    for at, column in enumerate(columns):
        moves += [(at, value) for value in _compared(column, data)]
        yield None
    with_typical = [(0, columns[0].typical), *moves]

    scores = model.scores(typical_but(model.encoder, with_typical))
    scaled = typical_but(data.scaled.encoder, with_typical)
    reliabilities = yield from judging_changes(
        data, [at for at, _ in moves], scaled[1:] - scaled[0], scores[1:] - scores[0]
    )
    typical, *probabilities = sigmoid(scores).tolist()

    changes: dict[int, list[Contrast]] = {}
    for (at, value), probability, reliability in zip(moves, probabilities, reliabilities, strict=True):
        changes.setdefault(at, []).append(Contrast(plain_value(columns[at], value), probability, reliability))
    return [Effect(model, at, typical, tuple(found)) for at, found in changes.items()]


def _compared(column: Column, data: Dataset) -> list[Any]:
    """The values to compare with the typical one."""
    if isinstance(column, TokenColumn):
        return list(column.each_alone())
    if not isinstance(column, NumberColumn):
        return [level for level in range(len(column.levels)) if level != column.typical]
    cells = column.read(data.table.frame[column.name].iloc[data.train_rows])
    return [*_one_step_on(column, cells[~np.isnan(cells)]), *[np.nan] * column.missing_term]


def _one_step_on(column: NumberColumn, cells: Array) -> list[float]:
    """From the typical value, or nothing if there is no other."""
    least, most = cells.min(), cells.max()
    if ((cells == least) | (cells == most)).all():
        return [end for end in (most, least) if end != column.typical][:1]

    # Quantiles keep a stray value from setting the step.
    low, lower, upper, high = np.quantile(cells[:: len(cells) // _MOST_ROWS + 1], [0.01, 0.25, 0.75, 0.99])
    if low == high:
        low, high = least, most
    room_above, room_below = high - column.typical, column.typical - low
    step = column.round_step(min((upper - lower) / 2 or (high - low) / 4, max(room_above, room_below) / 2))
    if (cells == np.rint(cells)).all():
        step = max(step, 1)
    return [column.typical + (step if step <= room_above or room_above >= room_below else -step)]


def typical_but(encoder: Encoder, moves: list[tuple[int, float]]) -> Array:
    """The matrix of typical cases, each with one column moved to another value."""
    values = [np.full(len(moves), column.typical) for column in encoder.columns]
    for row, (at, value) in enumerate(moves):
        values[at][row] = value
    return encoder.expand(values)
