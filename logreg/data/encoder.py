"""The one stored transform from a file's rows to the model's matrix. It serves training, drawing and predicting."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import comb, prod

import numpy as np
import pandas as pd

from logreg.data.columns import LARGEST, Column, NumberColumn, fit_category_column, fit_number_column
from logreg.data.terms import Term, list_terms
from logreg.data.values import Array, holds_numbers
from logreg.errors import InputError
from logreg.limits import LIMITS

_BLOCK_ROWS = 8192


@dataclass(frozen=True)
class Encoder:
    columns: tuple[Column, ...]
    degree: int
    centres: tuple[float, ...]  # per term; all 0 and 1 with scaling off
    spreads: tuple[float, ...]

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return list_terms(self.columns, self.degree)

    @cached_property
    def term_names(self) -> list[str]:
        return [term.name for term in self.terms]

    def read(self, frame: pd.DataFrame) -> list[Array]:
        """Each column's values, matched by name and with gaps filled: numbers, or positions of levels."""
        missing = [column.name for column in self.columns if column.name not in frame.columns]
        if missing:
            raise InputError(f"The model needs {', '.join(missing)}, which this table lacks. Add or rename it.")
        return [column.read(frame[column.name]) for column in self.columns]

    def irregular(self, frame: pd.DataFrame) -> pd.Series:
        """For each row, what had to be filled in, or ""."""
        return frame[[column.name for column in self.columns]].isna().any(axis=1).map({True: "gap", False: ""})

    def expand(self, values: Sequence[Array]) -> Array:
        """The (cases, terms) matrix for values as `read` gives them."""
        matrix = _unscaled_terms(self.columns, self.terms, values)
        return self._scale_in_place(matrix)

    def encode(self, frame: pd.DataFrame) -> Array:
        return self.expand(self.read(frame))

    def _scale_in_place(self, matrix: Array) -> Array:
        matrix -= np.array(self.centres)
        matrix /= np.array(self.spreads)
        return matrix

    @cached_property
    def to_file_units(self) -> Array:
        """The matrix that turns weights as trained into weights on the file's own numbers."""
        position_of = {term.powers: at for at, term in enumerate(self.terms) if term.level is None}
        numbers = {at: column for at, column in enumerate(self.columns) if isinstance(column, NumberColumn)}
        matrix = np.zeros((len(self.terms),) * 2)
        for at, term in enumerate(self.terms):
            if term.level:
                matrix[at, at] = 1
                continue
            # Multiply out ((x - centre) / spread) ** n for each factor, by the binomial theorem.
            for lowered in product(*(range(exponent + 1) for _, exponent in term.powers)):
                pairs = list(zip(term.powers, lowered, strict=True))
                matrix[position_of[tuple((column, k) for (column, _), k in pairs if k)], at] = prod(
                    comb(n, k) * (-numbers[column].centre) ** (n - k) / numbers[column].spread ** n
                    for (column, n), k in pairs
                )
        matrix[0] -= self.centres
        return matrix / self.spreads

    def from_file_units(self, coefficients: Array) -> Array:
        """Weights as trained, for one model or for a row of coefficients per model."""
        return np.linalg.solve(self.to_file_units, coefficients.T).T


def fit_encoder(
    training: pd.DataFrame, categorical: Collection[str], degree: int, standardize: bool, rows_in_use: int
) -> tuple[Encoder, Array]:
    """The encoder for all columns of these training rows, and their matrix."""
    columns = tuple(
        fit_number_column(name, cells, standardize)
        if holds_numbers(cells) and name not in categorical
        else fit_category_column(name, cells)
        for name, cells in training.items()
    )
    count = len(list_terms(columns, degree))
    if rows_in_use * (count - 1) > LIMITS.cells:
        raise InputError(
            f"{rows_in_use:,} rows times {count - 1:,} terms is more than the limit of {LIMITS.cells:,}. "
            "Use fewer columns, fewer rows or a lower degree."
        )
    encoder = Encoder(columns, degree, (0.0,) * count, (1.0,) * count)
    matrix = _unscaled_terms(columns, encoder.terms, encoder.read(training))
    if not standardize:
        if max(matrix.max(), -matrix.min()) > LARGEST:
            raise InputError("These powers are too large to compute with. Scale the columns or lower the degree.")
        return encoder, matrix
    centres = matrix.mean(axis=0)
    variances = np.einsum("ij,ij->j", matrix, matrix) / len(matrix) - centres**2
    spreads = np.sqrt(np.where(variances > 1e-12, variances, 1))
    encoder = replace(encoder, centres=(0.0, *centres[1:].tolist()), spreads=tuple(spreads.tolist()))
    return encoder, encoder._scale_in_place(matrix)


def _unscaled_terms(columns: Sequence[Column], terms: Sequence[Term], values: Sequence[Array]) -> Array:
    matrix = np.empty((len(values[0]), len(terms)))
    # Terms are made one at a time but used a row at a time, so each block is turned while it is in the cache.
    for first in range(0, len(matrix), _BLOCK_ROWS):
        part = slice(first, first + _BLOCK_ROWS)
        inputs = [
            (np.clip(cells[part], -LARGEST, LARGEST) - column.centre) / column.spread
            if isinstance(column, NumberColumn)
            else cells[part]
            for column, cells in zip(columns, values, strict=True)
        ]
        block = np.ones((len(terms), len(inputs[0])))
        for term, made in zip(terms, block, strict=True):
            if term.level:
                made[:] = inputs[term.level[0]] == term.level[1]
            for column, exponent in term.powers:
                for _ in range(exponent):
                    made *= inputs[column]
        matrix[part] = block.T
    return matrix
