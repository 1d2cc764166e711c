"""The same figures for each category of a column, whether or not the model uses it."""

from dataclasses import dataclass

import numpy as np

from logreg.analysis.decision import Decision
from logreg.analysis.evaluation import Counts, Evaluation
from logreg.analysis.intervals import Estimate, Rates, auc_estimate, rates
from logreg.analysis.thresholds import THRESHOLDS
from logreg.data.columns import CategoryColumn
from logreg.data.dataset import Dataset
from logreg.data.values import as_labels, holds_numbers
from logreg.errors import InputError
from logreg.numerics.loss import Array

SMALL_ROWS = 30
SMALL_CLASS = 10
_MOST_GROUPS = 30
_MOST_CODES = 10  # a number column with no more values than this may well hold categories


@dataclass(frozen=True, eq=False)
class Group:
    """Its judged rows as they are, neither scaled nor limited by capacity. Arrays follow THRESHOLDS."""

    name: str
    rows: int
    small: bool  # too few rows, or too few of one class, to read much into
    auc: Estimate
    counts: Counts
    rates: Rates
    gain: Array  # over flagging nobody


def group_columns(data: Dataset) -> list[str]:
    """The columns that divide the judged rows into groups."""
    return data.remembered(group_columns, lambda: _dividing_columns(data))


def _dividing_columns(data: Dataset) -> list[str]:
    categories = {column.name for column in data.encoder.columns if isinstance(column, CategoryColumn)}
    judged = data.table.frame.iloc[data.judged_rows]
    return [
        name
        for name, cells in judged.items()
        if name in categories
        or (
            name not in (data.target, data.id_column)
            and 1 < cells.nunique() <= (_MOST_CODES if holds_numbers(cells) else len(judged) // 2)
        )
    ]


def by_group(decision: Decision, column: str) -> list[Group]:
    """In sorted order. Rows without a value come last, after the smallest of very many groups taken together."""
    frame = decision.data.table.frame
    if column not in frame.columns:
        raise InputError(f"There is no column called {column}. Choose one of the table's category columns.")
    codes, labels = as_labels(frame[column].iloc[decision.data.judged_rows])
    sizes = np.bincount(codes[codes >= 0], minlength=len(labels))
    shown = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_GROUPS])
    members = [(labels[code], codes == code) for code in shown]
    members += [("(all others)", (codes >= 0) & ~np.isin(codes, shown)), ("(no value)", codes < 0)]
    return [_group(decision, name, mask) for name, mask in members if mask.any()]


def _group(decision: Decision, name: str, mask: Array) -> Group:
    part = Evaluation(decision.judged.scores[mask], decision.judged.labels[mask])
    counts, rows = part.across(THRESHOLDS), len(part.labels)
    small = rows < SMALL_ROWS or min(len(part.yes_scores), len(part.no_scores)) < SMALL_CLASS
    gain = decision.values.gain(counts.true_positives, counts.false_positives)
    return Group(name, rows, small, auc_estimate(part), counts, rates(counts), gain)
