"""The same figures for each category of a column, whether or not the model uses it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from logreg.data.columns import CategoryColumn
from logreg.data.dataset import Dataset
from logreg.data.values import as_labels, holds_numbers
from logreg.errors import InputError
from logreg.metrics.decision import Decision
from logreg.metrics.evaluation import Counts
from logreg.metrics.intervals import Estimate, Rates, auc_estimate, rates
from logreg.metrics.thresholds import THRESHOLDS, threshold_position
from logreg.numerics.loss import Array
from logreg.phrases import count
from logreg.screens.decide.common import rate_with_interval

SMALL_ROWS = 30
SMALL_CLASS = 10
_MOST_GROUPS = 30
_MOST_CODES = 10  # a number column with no more values than this may well hold categories
SMALL_GROUP_NOTE = (
    f"A small group has fewer than {SMALL_ROWS} rows, or fewer than {SMALL_CLASS} of one class: "
    "its figures can differ from the others by chance alone."
)
GROUP_FIGURES = {  # the columns of `group_table` that need explaining, and their entries in the glossary
    "Real cases caught": "recall",
    "Flags that are right": "precision",
    "Others flagged": "false_alarm_rate",
    "Right overall": "accuracy",
    "Ranked rightly (AUC)": "group_auc",
    "Value": "group_value",
}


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
    return data.cache.get(group_columns, lambda: _dividing_columns(data))


def _dividing_columns(data: Dataset) -> list[str]:
    categories = {column.name for column in data.encoder.columns if isinstance(column, CategoryColumn)}
    judged = data.table.frame.iloc[data.judged_rows]
    return [
        name
        for name, cells in judged.items()
        if name in categories
        or (
            name not in (data.target, data.id_column, data.cases.counts, data.cases.trials)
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
    part = decision.judged.part(mask)
    counts, rows = part.across(THRESHOLDS), len(part.labels)
    small = rows < SMALL_ROWS or min(len(part.yes_scores), len(part.no_scores)) < SMALL_CLASS
    gain = decision.values.gain(counts.true_positives, counts.false_positives)
    return Group(name, rows, small, auc_estimate(part), counts, rates(part, THRESHOLDS), gain)


def group_table(groups: list[Group], threshold: float) -> pd.DataFrame:
    """The groups side by side at one threshold, with 95% intervals in brackets."""
    at = threshold_position(threshold)
    return pd.DataFrame(
        [
            [
                group.name,
                count(group.rows) + " (small)" * group.small,
                group.counts.flagged[at],
                group.counts.true_positives[at],
                group.counts.false_negatives[at],
                *(rate_with_interval(rate.at(at)) for rate in group.rates),
                rate_with_interval(group.auc),
                round(group.gain[at], 2) + 0.0,
            ]
            for group in groups
        ],
        columns=["Group", "Rows", "Flagged", "Caught", "Missed", *GROUP_FIGURES],
    )
