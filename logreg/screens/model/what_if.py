"""One case's probability, and how far each of its values pushes it away from a typical case."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from logreg.data.columns import MISSING, Column, NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.durations import DAY
from logreg.data.token_columns import AnswersColumn, TextColumn, TokenColumn
from logreg.data.values import label_of
from logreg.errors import InputError
from logreg.model.model import Model
from logreg.numerics.loss import sigmoid
from logreg.phrases import first_few

CaseValues = dict[str, float | str]


@dataclass(frozen=True, eq=False)
class WhatIf:
    case: CaseValues  # as the model read it, with gaps filled or MISSING; a date is in days, and a text is as typed
    filled_in: str  # what had to be, or ""
    typical_score: float
    pushes: pd.Series  # by column; with typical_score they add up to the score
    score: float
    token_pushes: dict[str, pd.Series]  # for each column of words or answers, the push of each one that it holds

    @property
    def probability(self) -> float:
        return float(sigmoid(np.array(self.score)))

    @property
    def typical_probability(self) -> float:
        return float(sigmoid(np.array(self.typical_score)))


class Span(NamedTuple):
    """What a number column holds in the training rows."""

    low: float
    high: float
    whole: bool


def training_spans(data: Dataset) -> dict[str, Span]:
    spans = {}
    for column in data.encoder.columns:
        if isinstance(column, NumberColumn):
            cells = column.read(column.restored(data.table.frame[column.name], data.table.written))[data.train_rows]
            cells = column.filled(cells)
            whole = (cells == np.rint(cells)) | (cells == column.typical)  # a median may end in .5
            spans[column.name] = Span(float(cells.min()), float(cells.max()), bool(whole.all()))
    return spans


def find_row(data: Dataset, typed: str) -> int:
    """The position of the row with this ID, or else with this number, counted from 1."""
    frame, wanted = data.table.frame, typed.strip()
    if data.id_column:
        found = np.flatnonzero(frame[data.id_column].astype("str").isin([wanted, f"{wanted}.0"]))
        if len(found):
            return int(found[0])
    if wanted.isdecimal() and len(wanted) < 12 and 1 <= int(wanted) <= len(frame):
        return int(wanted) - 1
    an_id = f"a value of {data.id_column}, or " if data.id_column else ""
    raise InputError(f"There is no row “{wanted[:40]}”. Type {an_id}a row number from 1 to {len(frame):,}.")


def plain_value(column: Column, value: Any) -> float | str:
    """A value that the encoder has read, as one number or text."""
    if isinstance(column, TokenColumn):
        between = column.separator if isinstance(column, AnswersColumn) else " "
        return between.join(column.tokens[at] for at in sorted(value))
    if not isinstance(column, NumberColumn):
        return column.text_of(value)
    return MISSING if np.isnan(value) else float(value)


def typical_case(model: Model) -> CaseValues:
    """The median of each number and the commonest of each category, in the training rows."""
    return {column.name: plain_value(column, column.typical) for column in model.encoder.columns}


def what_if(model: Model, values: Mapping[str, Any] | pd.DataFrame) -> WhatIf:
    """For typed values, of which any left out are typical, or for one row of a table: `frame.iloc[[7]]`."""
    columns, typical = model.encoder.columns, typical_case(model)
    if isinstance(values, pd.DataFrame):
        frame = values
    elif unknown := [name for name in values if name not in typical]:
        raise InputError(f"The model has no column called {unknown[0]}. It uses: {first_few(typical, 20)}.")
    else:
        given = {**typical, **values}
        frame = pd.DataFrame([{column.name: _as_cell(column, given[column.name]) for column in columns}])
    read = [cells[0] for cells in model.encoder.read(frame)]

    # Columns take their values one by one, first to last and then last to first. The mean of the two
    # walks shares a product of columns between them, and leaves a column at its typical value no push.
    count = len(columns)
    taken = np.arange(count + 1)
    walks = [
        np.where(np.r_[taken > at, taken >= count - at], value, column.typical)
        for at, (column, value) in enumerate(zip(columns, read, strict=True))
    ]
    forward, backward = model.scores(model.encoder.expand(walks)).reshape(2, -1)
    case, token_pushes = {}, {}
    for column, value in zip(columns, read, strict=True):
        case[column.name] = plain_value(column, value)
        if isinstance(column, TokenColumn):
            token_pushes[column.name] = _token_pushes(model, column, value)
        if isinstance(column, TextColumn):
            case[column.name] = "".join(map(label_of, frame[column.name].dropna()))
    return WhatIf(
        case,
        model.encoder.irregular(frame).iloc[0],
        float(forward[0]),
        pd.Series((np.diff(forward) + np.diff(backward)[::-1]) / 2, index=list(typical)),
        float(forward[-1]),
        token_pushes,
    )


def _as_cell(column: Column, value: Any) -> Any:
    """A file never holds a date as days since 1970."""
    return pd.Timestamp(round(value * DAY), unit="s") if column.kind.is_date and isinstance(value, float) else value


def _token_pushes(model: Model, column: TokenColumn, held: frozenset[int]) -> pd.Series:
    """A token is in no product, so its push is its weight."""
    position = model.encoder.columns.index(column)
    weights = model.coefficients[[term.columns == (position,) for term in model.encoder.terms]]
    return weights.set_axis(column.tokens).iloc[sorted(held)]
