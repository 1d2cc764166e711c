"""What was read and what goes into the model, in a few lines: the size, the class balance and the cautions."""

from logreg.data.dataset import Dataset
from logreg.data.gap_notices import folded
from logreg.data.notices import Notice, Severity, Topic
from logreg.data.table import Table
from logreg.data.term_budget import term_budget_notice
from logreg.metrics.ranking import Ranking
from logreg.phrases import count, counted, percent
from logreg.stage.panels.dominance import dominance_notices


def reading_title(table: Table) -> str:
    """It holds nothing from the file, since Streamlit reads a title as Markdown."""
    rows, columns = table.frame.shape
    notes = f", {counted(len(table.notices), 'note')}" * bool(table.notices)
    return f"How the table was read: {counted(rows, 'row')} and {counted(columns, 'column')}{notes}"


def reading_is_doubtful(table: Table) -> bool:
    return any(notice.serious for notice in table.notices)


def class_counts(data: Dataset) -> list[tuple[str, int, str]]:
    """For yes and then no: its name, its rows, and those in words."""
    yes = data.yes_rows
    return [
        (name, rows, f"{counted(rows, data.cases.noun)} ({percent(rows / data.rows_in_use)})")
        for name, rows in ((data.classes.yes, yes), (data.classes.no, data.rows_in_use - yes))
    ]


def rows_sentence(data: Dataset) -> str:
    others = counted(data.table.frame.shape[1] - 1, "column")
    return (
        f"Learning from {count(len(data.features))} of {others} and {counted(len(data.train_rows), data.cases.noun)}."
    )


def cautions(data: Dataset) -> list[Notice]:
    """What rules decided, and all about the target and the room for columns. One column's is in its row."""
    about_rows = [
        notice
        for notice in folded(data.notices)
        if (notice.kind.severity is Severity.DECISION and notice.column not in data.features)
        or (notice.kind.topic is Topic.TARGET and notice.kind.severity is not Severity.DOUBT)
    ]
    return [*filter(None, [term_budget_notice(data)]), *about_rows]


def found_notices(data: Dataset, ranking: Ranking | None) -> list[Notice]:
    """Those that only a job could find."""
    return dominance_notices(data, ranking) if ranking else []
