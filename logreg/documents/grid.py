"""Which learning rates and batch sizes a web page holds. The grid grows a stop at a time, the most telling first."""

from collections.abc import Collection
from itertools import product
from math import inf, log
from typing import NamedTuple

from logreg.data.dataset import Dataset
from logreg.diagnosis.verdict import Diagnosis
from logreg.numerics.batches import pass_cells, step_cells
from logreg.numerics.round_numbers import ladder, rounded_down
from logreg.settings import RULES

_TELLING_FACTORS = (100, 1e-3, 1, 10, 0.1, 0.01, 200)  # times the usual rate
_FURTHER_SIZES = (4, 16, 64, 256)  # where there is one rate, and so room for them
_RATES_PER_SIZE = 3

# Work is counted in cells of the table that are read, not in seconds, so a busy server makes the same page.
_WORK_CELLS = 6e9
_WORK_RUNS = 6  # times the present run's own work, if that is more
_SCORING_PASSES = 60  # the cost of a run's curves and counts, in passes through the table
_SCENE_CELLS = 2e7


class Cell(NamedTuple):
    learning_rate: float
    batch_size: int | None


class Grid(NamedTuple):
    rates: tuple[float, ...]
    sizes: tuple[int | None, ...]

    @property
    def cells(self) -> list[Cell]:
        return [Cell(*each) for each in product(self.rates, self.sizes)]

    def in_order(self) -> "Grid":
        return Grid(tuple(sorted(self.rates)), tuple(sorted(self.sizes, key=lambda size: size or inf)))


def cell_of(data: Dataset, learning_rate: float, batch_size: int | None) -> Cell:
    """A batch of all rows has one spelling."""
    return Cell(learning_rate, batch_size if batch_size and batch_size < len(data.train_rows) else None)


def fullest_grid(present: Diagnosis, hidden: Collection[str]) -> Grid:
    """With the present settings first. A hidden slider stays where it is."""
    data, settings, usual = present.run.data, present.run.settings, present.usual_rate
    rate, size = cell_of(data, settings.learning_rate, settings.batch_size)
    telling = [rounded_down(usual * factor) for factor in _TELLING_FACTORS]
    between = sorted(ladder(min(telling), max(telling)), key=lambda each: abs(log(each / usual)))
    rule = RULES["learning_rate"]
    rates = [each for each in (*telling, *between) if rule.low <= each <= rule.high]
    wanted = (1, None, present.usual_batch_size, 32, 8, 2, *(_FURTHER_SIZES if "learning_rate" in hidden else ()))
    sizes = [cell_of(data, rate, each).batch_size for each in wanted]
    return Grid(
        tuple(dict.fromkeys([rate, *(() if "learning_rate" in hidden else rates)])),
        tuple(dict.fromkeys([size, *(() if "batch_size" in hidden else sizes)])),
    )


def growing_grids(fullest: Grid, data: Dataset, iterations: int) -> list[Grid]:
    """Each has one stop more than the one before. A stop that would cost too much work is passed over."""
    grids = [Grid(fullest.rates[:1], fullest.sizes[:1])]
    allowance = max(_WORK_CELLS, _WORK_RUNS * _work(grids[0], data, iterations))
    rates, sizes = list(fullest.rates[1:]), list(fullest.sizes[1:])
    while rates or sizes:
        grid = grids[-1]
        if rates and (not sizes or len(grid.rates) < _RATES_PER_SIZE * len(grid.sizes) - 1):
            grid = grid._replace(rates=(*grid.rates, rates.pop(0)))
        else:
            grid = grid._replace(sizes=(*grid.sizes, sizes.pop(0)))
        if _work(grid, data, iterations) <= allowance:
            grids.append(grid)
    return grids


def _work(grid: Grid, data: Dataset, iterations: int) -> float:
    rows, terms = data.train.rows.shape
    fixed = _SCENE_CELLS + _SCORING_PASSES * pass_cells(data.rows_in_use, terms)
    return len(grid.rates) * sum(fixed + iterations * step_cells(size or rows, terms) for size in grid.sizes)
