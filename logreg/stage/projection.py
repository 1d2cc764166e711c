"""A flat view of the model: where rows fall on it, and the few points whose scores fix the whole surface.

Over two columns the score is a polynomial, so its values at (degree + 1)² nodes give it everywhere, exactly. The
nodes go through the same transform as the rows. All weights here are on scaled columns: see `scaled_weights`.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.polynomial.chebyshev import chebpts2, chebvander

from logreg.data.columns import CategoryColumn, Column, NumberColumn
from logreg.data.dataset import Cases, Dataset
from logreg.data.split import sample_by_class
from logreg.data.token_columns import TokenColumn
from logreg.model.solution import solving
from logreg.numerics.loss import Array
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import Resumable
from logreg.stage.jitter import fanned_out, jitter, jittered, readable_range

GRID = 100
_OVERVIEW_L2 = 0.01  # the unpenalised optimum can point along a few odd rows, far from where descent goes
_OVERVIEW_WORK, _FEWEST_OVERVIEW_ROWS = 2 * 10**9, 2000  # multiplications for one Hessian
_POWER_ITERATIONS = 30


@dataclass(frozen=True, eq=False)
class PlaneAxis:
    column: str | None
    low: float
    high: float
    levels: tuple[str, ...]  # of a category, at 0, 1, 2, ...
    nodes: Array
    spread: Array  # (GRID, nodes): values at the nodes -> values on an even grid from low to high
    dots: Array  # where each drawn row goes; those beyond the range sit at its edge
    outside: Array
    ticks: tuple[tuple[float, str], ...] = ()  # places and labels, where the axis is not in the file's plain numbers

    @property
    def grid(self) -> Array:
        return np.linspace(self.low, self.high, GRID)


@dataclass(frozen=True, eq=False)
class Plane:
    kind: Literal["curve", "whole", "slice", "overview"]
    across: PlaneAxis
    up: PlaneAxis
    node_rows: Array  # (up nodes * across nodes, terms)
    held: tuple[Column, ...]  # in a slice, the other columns, each at its typical value
    coordinates: Array | None  # (3, terms): the weights that score 1, across and up; None unless lines are straight


@dataclass(frozen=True, eq=False)
class Dots:
    """The rows that pictures show."""

    positions: Array  # in the frame
    among_training: Array  # the positions, among the training rows, of the first dots; the rest are test rows
    rows: Array
    labels: Array


def scaled_weights(data: Dataset, weights: Array) -> Array:
    """Weights as trained, restated for scaled columns."""
    return weights if data.settings.standardize else data.scaled.encoder.from_file_units(weights)


def drawn_dots(data: Dataset) -> Dots:
    in_training, in_test = (np.flatnonzero(mask) for mask in np.split(data.drawn, [len(data.train_rows)]))
    train, test = data.scaled.train, data.scaled.test
    return Dots(
        np.r_[data.train_rows[in_training], data.test_rows[in_test]],
        in_training,
        np.r_[train.rows[in_training], test.rows[in_test]],
        np.r_[train.labels[in_training], test.labels[in_test]],
    )


def axis_columns(data: Dataset) -> list[str]:
    """Those that can be an axis. A cell of several words or answers has no one place on a line."""
    return [column.name for column in data.encoder.columns if not isinstance(column, TokenColumn)]


def finding_plane(data: Dataset, dots: Dots, pair: tuple[str, str] | None = None) -> Resumable[Plane]:
    """The view of two named columns, or else the one that shows the model best."""
    encoder = data.scaled.encoder
    columns = encoder.columns
    shown = [data.features.index(name) for name in pair or data.features]
    fits = pair or (len(columns) <= 2 and not all(isinstance(column, CategoryColumn) for column in columns))
    if not fits or not all(columns[at].name in axis_columns(data) for at in shown):
        overview = _overview(dots, (yield from _leading_direction(data.scaled)))
        return overview if encoder.degree == 1 else replace(overview, coordinates=None)

    values = encoder.read(data.table.frame.iloc[dots.positions])
    ranges = data.table.ranges
    across, *rest = (
        _column_axis(columns[at], values[at], encoder.degree, at, ranges.get(data.table.name_in_file(columns[at].name)))
        for at in shown
    )
    up = rest[0] if rest else _answer_axis(dots.labels)
    at_nodes = [np.full(len(across.nodes) * len(up.nodes), column.typical) for column in columns]
    for at, nodes in zip(shown, np.meshgrid(across.nodes, up.nodes), strict=False):
        column = columns[at]
        at_nodes[at] = column.from_linear(nodes.ravel()) if isinstance(column, NumberColumn) else nodes.ravel()
    held = tuple(column for at, column in enumerate(columns) if at not in shown)
    node_rows, straight = encoder.expand(at_nodes), encoder.degree == 1 and not (across.levels or up.levels)
    coordinates = _coordinates(node_rows, across, up) if straight else None
    return Plane("slice" if held else "whole" if rest else "curve", across, up, node_rows, held, coordinates)


def _coordinates(node_rows: Array, across: PlaneAxis, up: PlaneAxis) -> Array:
    """From the intercept and the terms that vary over the plane, so that held columns get no weight."""
    used = np.r_[True, np.ptp(node_rows[:, 1:], axis=0) > 0]
    x, y = (nodes.ravel() for nodes in np.meshgrid(across.nodes, up.nodes))
    coordinates = np.zeros((3, node_rows.shape[1]))
    coordinates[:, used] = np.linalg.lstsq(node_rows[:, used], np.c_[np.ones(len(x)), x, y])[0].T
    return coordinates


def _leading_direction(data: Dataset) -> Resumable[Array]:
    """A lightly penalised optimum. The first picture waits for it, so a table of many terms gives a sample."""
    rows, labels = data.train
    if len(rows) > (most := max(_OVERVIEW_WORK // rows.shape[1] ** 2, _FEWEST_OVERVIEW_ROWS)):
        sample = sample_by_class(labels, most // 2)
        data = replace(data, train=Cases(rows[sample], labels[sample]))
    return (yield from solving(data, ElasticNet(_OVERVIEW_L2))).weights


def _overview(dots: Dots, weights: Array) -> Plane:
    """Across: the score of these weights. Up: the largest variation that this score leaves."""
    centre = dots.rows.mean(axis=0)
    centred = dots.rows - centre
    to_across, along, across_row = _standardised(weights, centred)
    rest = centred - np.outer(along, across_row)
    direction = np.random.default_rng(0).normal(size=len(centre))
    for _ in range(_POWER_ITERATIONS):
        direction = rest.T @ (rest @ direction)
        direction /= np.linalg.norm(direction) or 1
    to_up, sideways, up_row = _standardised(direction - (across_row @ direction) * to_across, centred)
    one = np.eye(1, len(centre))[0]
    coordinates = np.array([one, *(to - (centre @ to) * one for to in (to_across, to_up))])
    across, up = _number_axis(None, along, 1, seed=0), _number_axis(None, sideways, 1, seed=1)
    up = replace(up, dots=fanned_out(across.dots, up.dots, up.dots.min(), up.dots.max()))
    x, y = (nodes.reshape(-1, 1) for nodes in np.meshgrid(across.nodes, up.nodes))
    return Plane("overview", across, up, centre + x * across_row + y * up_row, (), coordinates)


def _standardised(weights: Array, centred: Array) -> tuple[Array, Array, Array]:
    """The weights scaled so that their score has spread 1, that score, and how the average row changes along it."""
    spread = (centred @ weights).std()
    weights = weights / spread if spread > 1e-9 else np.zeros_like(weights)
    coordinate = centred @ weights
    return weights, coordinate, coordinate @ centred / len(centred)


def _column_axis(column: Column, values: Array, degree: int, seed: int, fixed: tuple[float, float] | None) -> PlaneAxis:
    if fixed and isinstance(column, NumberColumn) and not column.ticks(*fixed):
        return _spanning(column.name, *fixed, degree, values, np.zeros(len(values), dtype=bool))
    if isinstance(column, NumberColumn):
        along = _number_axis(column.name, column.to_linear(column.filled(values)), degree, seed)
        ticks = column.ticks(*column.from_linear(np.array([along.low, along.high])).tolist())
        return replace(along, ticks=tuple((float(column.to_linear(value)), label) for value, label in ticks))
    assert isinstance(column, CategoryColumn)
    count = len(column.levels)
    bands = np.minimum(np.linspace(0, count, GRID).astype(int), count - 1)
    dots = values + 0.36 * jitter(len(values), seed)
    inside = np.zeros(len(values), dtype=bool)
    return PlaneAxis(
        column.name, -0.5, count - 0.5, column.levels, np.arange(count), np.eye(count)[bands], dots, inside
    )


def _number_axis(name: str | None, values: Array, degree: int, seed: int) -> PlaneAxis:
    first, last = readable_range(values)
    dots = jittered(np.clip(values, first, last), last - first, seed)
    margin = 0.04 * (last - first)
    low, high = float(min(first, dots.min()) - margin), float(max(last, dots.max()) + margin)
    return _spanning(name, low, high, degree, dots, (values < first) | (values > last))


def _spanning(name: str | None, low: float, high: float, degree: int, dots: Array, outside: Array) -> PlaneAxis:
    nodes = chebpts2(degree + 1)
    spread = chebvander(np.linspace(-1, 1, GRID), degree) @ np.linalg.inv(chebvander(nodes, degree))
    return PlaneAxis(name, low, high, (), low + (nodes + 1) / 2 * (high - low), spread, dots, outside)


def _answer_axis(labels: Array) -> PlaneAxis:
    """With one column, up is the probability, and each row sits by its own answer."""
    dots = labels + 0.045 * jitter(len(labels), seed=1)
    return PlaneAxis(None, -0.09, 1.09, (), np.zeros(1), np.ones((GRID, 1)), dots, np.zeros(len(labels), dtype=bool))
