"""The same figures for each category of a column, whether or not the model uses it."""

from dataclasses import dataclass
from math import isnan

import numpy as np

from logreg.data.columns import CategoryColumn
from logreg.data.dataset import Dataset
from logreg.data.values import as_labels, holds_numbers
from logreg.errors import InputError
from logreg.metrics.decision import Decision
from logreg.metrics.evaluation import Counts
from logreg.metrics.intervals import Estimate, Rates, auc_estimate, rates
from logreg.numerics.loss import Array
from logreg.phrases import count, percent, shortened
from logreg.screens.decide.common import RATE_NAMES, rate_with_interval
from logreg.screens.decide.headline import signed_amount
from logreg.stage.blocks import faint, group, heading, select, table, text
from logreg.stage.scene import Block

SMALL_ROWS = 30
SMALL_CLASS = 10
_MOST_GROUPS = 30
_MOST_CODES = 10  # a number column with no more values than this may well hold categories
SMALL_GROUP_NOTE = (
    f"A small group has fewer than {SMALL_ROWS} rows, or fewer than {SMALL_CLASS} of one class: "
    "its figures can differ from the others by chance alone."
)


@dataclass(frozen=True, eq=False)
class Group:
    """Its judged rows, at the threshold in force."""

    name: str
    rows: int
    small: bool  # too few rows, or too few of one class, to read much into
    auc: Estimate
    counts: Counts
    rates: Rates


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
    part, threshold = decision.judged.part(mask), decision.model.settings.threshold
    rows = len(part.labels)
    small = rows < SMALL_ROWS or min(len(part.yes_scores), len(part.no_scores)) < SMALL_CLASS
    found = Rates(*(rate.at(0) for rate in rates(part, np.array([threshold]))))
    return Group(name, rows, small, auc_estimate(part), part.at(threshold), found)


def group_figures(decision: Decision, each: Group, details: bool) -> dict[str, str]:
    """By heading. With details, rates have their 95% intervals in brackets."""
    counts, shares = each.counts, {RATE_NAMES[name]: rate for name, rate in each.rates._asdict().items()}
    figures = {
        "Group": shortened(each.name),
        "Rows": count(each.rows) + " (small)" * each.small,
        "Caught": count(counts.true_positives),
        "Missed": count(counts.false_negatives),
        "False alarms": count(counts.false_positives),
    }
    shown = shares | {"Ranked rightly (AUC)": each.auc} if details else dict(list(shares.items())[:2])
    for name, rate in shown.items():
        figures[name] = "–" if isnan(rate.value) else rate_with_interval(rate) if details else percent(rate.value)
    if decision.money:
        figures["Value"] = signed_amount(decision.worth(counts.true_positives, counts.flagged), decision.currency)
    return figures


def groups_panel(decision: Decision, chosen: str | None, details: bool) -> Block | None:
    """The box sends a `group_column`."""
    if not (names := group_columns(decision.data)):
        return None
    column = chosen if chosen in names else names[0]
    groups = by_group(decision, column)
    rows = [group_figures(decision, each, details) for each in groups]
    cells = [[_cell(figure) for figure in row.values()] for row in rows]
    note = "95% intervals in brackets. " * details + SMALL_GROUP_NOTE * any(each.small for each in groups)
    chooser = select("group_column", "Compare by", [(name, name) for name in names], column)
    return group(
        "card groups",
        heading("Does it do worse for some groups?", "group_column", group("push", chooser)),
        group("scrolling", table("", list(rows[0]), cells)),
        text("faint small", note) if note else None,
    )


def _cell(figure: str) -> Block:
    """A narrow table breaks the line before a bracket."""
    value, bracket, rest = figure.partition(" (")
    return text("", value + " ", faint(bracket.strip() + rest))
