"""The one stored transform from a file's rows to the model's matrix. It serves training, drawing and predicting."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import comb, prod

import numpy as np
import pandas as pd

from logreg.cache import cached_property
from logreg.data.columns import LARGEST, Column, NumberColumn
from logreg.data.features import Feature
from logreg.data.measure_columns import DateColumn
from logreg.data.numerals import Array
from logreg.data.read_as import ReadAs
from logreg.data.spelling import column_names, key_of
from logreg.data.terms import Term, list_terms
from logreg.data.token_columns import TokenColumn
from logreg.data.tokens import flattened
from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.settings import Settings

_BLOCK_ROWS = 8192
# That of a word in half the rows. Scaled by its own, a rare word would be learnt first, and by heart.
_WORD_SPREAD = 0.5


@dataclass(frozen=True)
class Encoder:
    columns: tuple[Column, ...]
    degree: int
    centres: tuple[float, ...]  # per term; all 0 and 1 with scaling off
    spreads: tuple[float, ...]
    file_width: int | None = None  # the training table's columns, in use or not; without names, they go by position
    names: tuple[tuple[str, str], ...] = ()  # for each renamed column, the training file's name and the present one

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return list_terms(self.columns, self.degree)

    @cached_property
    def term_names(self) -> list[str]:
        return [term.name for term in self.terms]

    def read(self, frame: pd.DataFrame, written: pd.DataFrame | None = None) -> list[Array]:
        """Each column's values, matched by name and with gaps filled: numbers, positions of levels, or sets of tokens.

        A number's gaps stay NaN if they have a term of their own.
        `written` is that of the Table which the frame comes from.
        """
        return [column.read(cells) for column, cells in self._cells(frame, written)]

    def irregular(self, frame: pd.DataFrame, written: pd.DataFrame | None = None) -> pd.Series:
        """For each row, what had to be filled in ("gap in age; new value in plan"), or nothing."""
        notes = np.full(len(frame), "", dtype=object)
        for column, cells in self._cells(frame, written):
            for fault, rows in column.faults(cells).items():
                notes[rows] += f"; {fault} in {column.name}"
        return pd.Series(notes, index=frame.index, dtype="str").str.removeprefix("; ")

    def far_outside(self, frame: pd.DataFrame, written: pd.DataFrame | None = None) -> dict[str, Array]:
        """For each column that has any, a mask of the rows far outside its training range."""
        numbers = ((each, cells) for each, cells in self._cells(frame, written) if isinstance(each, NumberColumn))
        return {column.name: rows for column, cells in numbers if (rows := column.far_outside(cells)).any()}

    def check(self, frame: pd.DataFrame, written: pd.DataFrame | None = None) -> None:
        """Refuse a file whose dates may have the day and the month the other way round."""
        has_dates = any(isinstance(column, DateColumn) for column in self.columns)
        for column, cells in self._cells(frame, written) if has_dates else ():
            if isinstance(column, DateColumn):
                column.check(cells)

    def _cells(self, frame: pd.DataFrame, written: pd.DataFrame | None) -> list[tuple[Column, pd.Series]]:
        """By exact name, or else by one that differs only in case or spacing and that no other column claims.

        A renamed column may also go by its name in the training file.
        """
        exact = {name: at for at, name in enumerate(column_names(frame.columns))}
        present = {key_of(name) for name in exact} if self.names else set()
        in_file = {new: old for old, new in self.names if key_of(new) not in present and key_of(old) in present}
        wanted = [in_file.get(column.name, column.name) for column in self.columns]
        claimed = set(wanted)
        alike = {key_of(name): at for name, at in exact.items() if name not in claimed}
        if missing := [name for name in wanted if name not in exact and key_of(name) not in alike]:
            raise InputError(f"The model needs {', '.join(missing)}, which this table lacks. Add or rename it.")
        found = (frame.iloc[:, exact[name] if name in exact else alike[key_of(name)]] for name in wanted)
        return [(column, column.restored(cells, written)) for column, cells in zip(self.columns, found, strict=True)]

    def expand(self, values: Sequence[Array]) -> Array:
        """The (cases, terms) matrix for values as `read` gives them."""
        matrix = _unscaled_terms(self.columns, self.terms, values, len(values[0]))
        return self._scale_in_place(matrix)

    def encode(self, frame: pd.DataFrame, written: pd.DataFrame | None = None) -> Array:
        return self.expand(self.read(frame, written))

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
        units = self.to_file_units
        if self.degree > 1:
            return np.linalg.solve(units, coefficients.T).T
        weights = coefficients / units.diagonal()  # only the intercept mixes terms
        weights[..., 0] -= weights[..., 1:] @ units[0, 1:]
        return weights

    def restated(self, weights: Array, trained_on: "Encoder") -> Array | None:
        """Weights from another encoder, as this one would have them. None if its terms are others."""
        if trained_on.term_names != self.term_names:
            return None
        return weights if trained_on == self else self.from_file_units(weights @ trained_on.to_file_units.T)


def fit_encoder(
    features: Sequence[Feature], train_rows: Array, test_rows: Array, train_answers: Array, settings: Settings
) -> tuple[Encoder, Array]:
    """The encoder fitted on the training rows, and the matrix of those rows followed by the test rows."""
    degree, standardize = settings.degree, settings.standardize
    columns = tuple(feature.fit(train_rows, train_answers, standardize) for feature in features)
    rows = np.concatenate([train_rows, test_rows])
    rows_in_use = len(rows)
    count = len(list_terms(columns, degree))
    if count == 1:
        names = ", ".join(column.name for column in columns[:5])
        raise InputError(f"There is nothing to learn from {names}: no two values are common enough. Add a column.")
    if rows_in_use * (count - 1) > LIMITS.cells:
        raise InputError(
            f"{rows_in_use:,} rows times {count - 1:,} terms is more than the limit of {LIMITS.cells:,}. "
            "Use fewer columns, fewer rows or a lower degree."
        )
    table = features[0].table
    encoder = Encoder(columns, degree, (0.0,) * count, (1.0,) * count, table.frame.shape[1], table.names)
    # One column is read at a time, so that no second copy of the table is ever held.
    values = (feature.values(column, rows) for feature, column in zip(features, columns, strict=True))
    matrix = _unscaled_terms(columns, encoder.terms, values, rows_in_use)
    training = matrix[: len(train_rows)]
    if not standardize:
        if max(training.max(), -training.min()) > LARGEST:
            raise InputError("These powers are too large to compute with. Scale the columns or lower the degree.")
        return encoder, matrix
    centres = training.mean(axis=0)
    variances = np.einsum("ij,ij->j", training, training) / len(training) - centres**2
    spreads = np.sqrt(np.where(variances > 1e-12, variances, 1))
    spreads[[bool(term.level) and columns[term.columns[0]].kind is ReadAs.TEXT for term in encoder.terms]] = (
        _WORD_SPREAD
    )
    encoder = replace(encoder, centres=(0.0, *centres[1:].tolist()), spreads=tuple(spreads.tolist()))
    return encoder, encoder._scale_in_place(matrix)


def _unscaled_terms(columns: Sequence[Column], terms: Sequence[Term], values: Iterable[Array], rows: int) -> Array:
    matrix = np.zeros((rows, len(terms)))
    matrix[:, 0] = 1
    place_of = {}
    place = 1
    for at, (column, cells) in enumerate(zip(columns, values, strict=True)):
        if isinstance(column, NumberColumn):
            numbers = column.filled(cells) if column.missing_term else cells
            matrix[:, place] = (column.to_linear(np.clip(numbers, -LARGEST, LARGEST)) - column.centre) / column.spread
            if column.missing_term:
                matrix[:, place + 1] = np.isnan(cells)
            place_of[at] = place
            place += 1 + column.missing_term
        elif isinstance(column, TokenColumn):
            holders, tokens = flattened(cells)
            matrix[holders, place + tokens] = 1
            place += len(column.tokens)
        else:
            marked = np.flatnonzero(cells)
            matrix[marked, place - 1 + cells[marked].astype(np.intp)] = 1
            place += len(column.levels) - 1
    # Products are made one at a time but used a row at a time, so each block is turned while it is in the cache.
    for first in range(0, rows if place < len(terms) else 0, _BLOCK_ROWS):
        part = matrix[first : first + _BLOCK_ROWS]
        inputs = {at: part[:, source].copy() for at, source in place_of.items()}
        block = np.ones((len(terms) - place, len(part)))
        for term, made in zip(terms[place:], block, strict=True):
            for at, exponent in term.powers:
                for _ in range(exponent):
                    made *= inputs[at]
        part[:, place:] = block.T
    return matrix
