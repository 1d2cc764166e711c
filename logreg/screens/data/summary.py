"""What was read and what goes into the model, in a few lines: the size, the class balance and the cautions."""

from collections.abc import Sequence

from logreg.data.dataset import Dataset
from logreg.data.gap_notices import folded
from logreg.data.notices import Notice, NoticeKind, Severity, Topic
from logreg.data.table import Table
from logreg.data.term_budget import term_budget_notice
from logreg.phrases import count, counted, examples, percent
from logreg.stage.markup import rendered


def table_sentence(table: Table, rows_shown: int) -> str:
    rows, columns = table.frame.shape
    part = f"; the first and last {count(rows_shown / 2)} rows are shown" * (rows_shown < rows)
    tidied = f"{counted(len(table.notices), 'note')} on reading it:" if table.notices else "Nothing needed repair."
    return f"{counted(rows, 'row')} and {counted(columns, 'column')}{part}. {tidied}"


def class_counts(data: Dataset) -> list[tuple[str, int, str]]:
    """For yes and then no: its name, its rows, and those in words."""
    yes = data.yes_rows
    return [
        (name, rows, f"{counted(rows, data.cases.noun)} ({percent(rows / data.rows_in_use)})")
        for name, rows in ((data.classes.yes, yes), (data.classes.no, data.rows_in_use - yes))
    ]


def rows_sentence(data: Dataset) -> str:
    others = counted(data.table.frame.shape[1] - 1, "column")
    testing = f" and measuring {data.judged_on}" if len(data.test_rows) else ", with none held out to test on"
    return (
        f"Predicting {data.target} from {count(len(data.features))} of {others}, "
        f"training on {counted(len(data.train_rows), data.cases.noun)}{testing}."
    )


def cautions(data: Dataset) -> list[Notice]:
    """What rules decided, and all about the target and the room for columns. Many redundant ones make one line."""
    redundant = [notice for notice in data.notices if notice.kind is NoticeKind.REDUNDANT]
    if len(redundant) > 2:
        names = examples((notice.column for notice in redundant), 8)
        message = f"{len(redundant)} columns repeat, at least in part, what others say: {names}."
        redundant = [Notice(NoticeKind.REDUNDANT, message)]
    about_rows = [
        notice
        for notice in folded(data.notices)
        if notice.kind.severity is Severity.DECISION
        or (notice.kind.topic is Topic.TARGET and notice.kind.severity is not Severity.DOUBT)
    ]
    return [*filter(None, [term_budget_notice(data)]), *about_rows, *redundant]


def balance_bar(classes: Sequence[tuple[str, int, str]]) -> str:
    return rendered("screens/data/balance_bar.html", classes=classes)
