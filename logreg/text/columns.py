"""Words about a table, its classes and its columns."""

from bisect import bisect
from math import isnan

from logreg.analysis.profile import ColumnProfile
from logreg.data.dataset import Dataset
from logreg.data.room import room_notice
from logreg.data.table import Notice, Table
from logreg.data.target import Classes
from logreg.phrases import counted, examples
from logreg.text.numbers import count, percent

_STRENGTHS, _FROM_AUC = ("hardly", "weakly", "fairly", "well", "almost perfectly"), (0.55, 0.65, 0.8, 0.98)


def table_sentence(table: Table, rows_shown: int) -> str:
    rows, columns = table.frame.shape
    part = f"; the first and last {count(rows_shown / 2)} rows are shown" * (rows_shown < rows)
    tidied = f"{counted(len(table.notices), 'note')} on reading it:" if table.notices else "Nothing needed repair."
    return f"{counted(rows, 'row')} and {counted(columns, 'column')}{part}. {tidied}"


def class_counts(data: Dataset) -> list[tuple[str, int, str]]:
    """For yes and then no: its name, its rows, and those in words."""
    yes = data.yes_rows
    return [
        (name, rows, f"{counted(rows, 'row')} ({percent(rows / data.rows_in_use)})")
        for name, rows in ((data.classes.yes, yes), (data.classes.no, data.rows_in_use - yes))
    ]


def rows_sentence(data: Dataset) -> str:
    tested = count(len(data.test_rows)) if len(data.test_rows) else "none"
    others = counted(data.table.frame.shape[1] - 1, "column")
    return (
        f"Predicting {data.target} from {count(len(data.features))} of {others}, "
        f"with {counted(len(data.train_rows), 'row')} to train on and {tested} held out to test on."
    )


def cautions(data: Dataset) -> list[Notice]:
    """Columns without room, rows set aside, small classes and redundant columns. Several of those become one line."""
    redundant = [notice for notice in data.notices if notice.kind == "redundant"]
    if len(redundant) > 2:
        names = examples((notice.column for notice in redundant), 8)
        redundant = [
            Notice("redundant", f"{len(redundant)} columns repeat, at least in part, what others say: {names}.")
        ]
    about_rows = [notice for notice in data.notices if notice.kind in ("set_aside", "small_class")]
    return [*filter(None, [room_notice(data)]), *about_rows, *redundant]


def strength(auc: float) -> str:
    return "undefined" if isnan(auc) else _STRENGTHS[bisect(_FROM_AUC, auc)]


def bin_sentences(profile: ColumnProfile, classes: Classes) -> list[str]:
    return [
        f"{name}: {percent(yes)} of {classes.yes}, {percent(no)} of {classes.no}"
        for name, yes, no in zip(profile.bins, profile.yes_shares, profile.no_shares, strict=True)
    ]


def remarks(data: Dataset) -> dict[str | None, list[tuple[str, bool]]]:
    """By column: what to know about it, and whether that is serious."""
    found: dict[str | None, list[tuple[str, bool]]] = {}
    for notice in data.notices:
        leak = notice.kind == "leak"
        found.setdefault(notice.column, []).append(("May give the answer away." if leak else notice.message, leak))
    return found


def why_left_out(profile: ColumnProfile) -> str:
    return f"Left out: {profile.left_out}." if profile.left_out else "Not chosen."
