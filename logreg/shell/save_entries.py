"""What the Save menu offers, in its order. To offer another file, add an `Entry` to `ENTRIES`."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, NamedTuple
from urllib.parse import urlencode

from logreg.data.reading import options_needed
from logreg.documents.lesson_page import making_lesson_page
from logreg.documents.report import ReportOptions, reporting
from logreg.documents.web_page import making_web_page
from logreg.export.history import last_unbroken_step, run_history
from logreg.export.predictions import predictions
from logreg.export.script import ExampleSource, repeat_script
from logreg.export.spreadsheet import csv_stream, writing_csv
from logreg.export.streams import Stream
from logreg.model.model import Model, model_text
from logreg.model.run import Run
from logreg.numerics.resumable import Resumable, within
from logreg.phrases import count
from logreg.screens.learn.lessons import LESSONS
from logreg.state import session
from logreg.state.address import to_query
from logreg.state.results import Results
from logreg.state.sharing import Sharing, as_shared, hiding, link_caveat
from logreg.state.source import PASTED, Source
from logreg.state.threads import in_a_thread
from logreg.state.view import HIDEABLE
from logreg.state.work import Work
from logreg.state.work_file import SUFFIX, writing_work

_PASTED_FILE = "pasted-table.txt"


class Made(NamedTuple):
    content: str | bytes | Stream
    note: str  # what the menu says once the file is saved
    name: str | None = None  # in the place of the entry's own


Making = Resumable[str] | Resumable[bytes] | Resumable[Stream] | Resumable[Made]


class Option(NamedTuple):
    """A tick if its value is a bool, and otherwise a box for text."""

    label: str
    value: Callable[[Work], Any]
    change: Callable[[Work, Any], Work]
    letters: int = 0  # the most that can be typed
    lines: int = 1
    is_offered: Callable[[Work], bool] = lambda work: True


class Entry(NamedTuple):
    label: str
    line: str | Callable[[Work], str]
    file_name: str | None  # with `{table}` or `{file}` for their names; None is the link, which is copied
    build: Callable[[Results], Making | None]  # None while it waits for other jobs
    is_offered: Callable[[Work], bool] = lambda work: not work.source.is_blank
    options: tuple[Option, ...] = ()
    fold: str = ""  # the title that the options are folded under
    ends_group: bool = False
    lists_pictures: bool = False  # which the browser makes by itself


def file_name(entry: Entry, source: Source) -> str | None:
    file = _table_file(source)
    return entry.file_name and entry.file_name.format(table=source.example or PurePath(file).stem, file=file)


def _table_file(source: Source) -> str:
    return _PASTED_FILE if source.name == PASTED else source.name


def _at_once(make: Callable[[], Any]) -> Resumable[Any]:
    yield None
    return make()


def _link(results: Results) -> Making:
    return _at_once(lambda: urlencode(to_query(as_shared(results.work)), doseq=True))


def _shown(name: str, label: str) -> Option:
    return Option(
        label,
        lambda work: name not in work.part(Sharing).hidden,
        lambda work, shown: hiding(work, name, not shown),
        is_offered=lambda work: name not in work.view.hidden,
    )


def _open_lesson() -> str | None:
    return next((key for key in session.open_views().get("lesson", ()) if key in LESSONS), None)


def _web_page(results: Results) -> Making:
    lesson = _open_lesson()
    return _lesson_page(lesson, results.work) if lesson else making_web_page(results.work)


def _lesson_page(key: str, work: Work) -> Resumable[Made]:
    return Made((yield from making_lesson_page(key, work.view.details)), "", f"lesson-{key}.html")


def _web_page_line(work: Work) -> str:
    if _open_lesson():
        return "This lesson, as one file that works offline"
    return "The Playground, as one file that works offline. Its dots are rows of your table"


def _work_line(work: Work) -> str:
    whole = len(work.source.table.sheets) > 1 and work.part(Sharing).with_table
    return f"All of this in one file{', with every sheet of the workbook' * whole}. Upload it to carry on"


def _report(results: Results) -> Making | None:
    work, run, decision = results.work, results.finished_run(), results.decision()
    plan, with_verdict = work.plan, "verdict" not in work.view.hidden
    options = ReportOptions(plan.report_title.strip(), plan.report_note.strip(), plan.report_rows, with_verdict)
    return reporting(run, decision, work.source.name, options, work.view.pair) if run and decision else None


def _planned(name: str, label: str, **more: Any) -> Option:
    return Option(label, lambda work: getattr(work.plan, name), lambda work, new: work.planned(**{name: new}), **more)


def _of_model(make: Callable[[Model, Work], Making]) -> Callable[[Results], Making | None]:
    return lambda results: make(model, results.work) if (model := results.model()) else None


def _predictions(model: Model, work: Work) -> Resumable[Stream]:
    table = work.source.table
    shown = yield from work.source.reading_cells()
    cases = yield from in_a_thread(lambda: predictions(model, table.frame, table.written, shown))
    return csv_stream(cases, table.options.decimal)


def _script(model: Model, work: Work) -> Resumable[str]:
    yield None
    source = work.source
    if file := source.file:
        options = yield from in_a_thread(lambda: options_needed(file.read(), source.table))
        return repeat_script(model, work.data, _table_file(source), options)
    example = ExampleSource(source.example, **source.shape) if source.example else None
    return repeat_script(model, work.data, example)


def _history(run: Run) -> Resumable[Made]:
    table = yield from within(run_history(run), 0, 0.7)
    content = yield from within(writing_csv(table, run.data.table.options.decimal), 0.7, 1)
    last = last_unbroken_step(run)
    return Made(content, f"It has every step up to {count(last)}, and then only some." * (last < int(run.steps[-1])))


ENTRIES = [
    Entry("Web page", _web_page_line, "{table}-playground.html", _web_page),
    Entry(
        "Copy link",
        lambda work: link_caveat(work) or "Opens this for anyone who can reach this server",
        None,
        _link,
        is_offered=lambda work: True,
        options=tuple(_shown(name, label) for name, label in HIDEABLE.items()),
        fold="What students see in the page or the link",
        ends_group=True,
    ),
    Entry("Picture", "A panel or all of them, as a PNG", None, lambda _: None, lists_pictures=True),
    Entry(
        "My work",
        _work_line,
        "{table}" + SUFFIX,
        lambda results: writing_work(results.work, results.work.part(Sharing).with_table),
        is_offered=lambda work: not work.source.drawing or bool(work.source.drawing.dots),
        options=(
            Option(
                "Include the table",
                lambda work: work.part(Sharing).with_table,
                lambda work, ticked: work.with_part(Sharing, with_table=ticked),
                is_offered=lambda work: work.source.file is not None,
            ),
        ),
    ),
    Entry(
        "Report",
        "The decision and why, as a page to send",
        "{table}-report.html",
        _report,
        options=(
            _planned("report_title", "Title", letters=200),
            _planned("report_note", "A note for the reader", letters=5000, lines=3),
            _planned("report_rows", "Include individual rows, whose values any reader can then see"),
        ),
        fold="Report options",
    ),
    Entry(
        "Predictions",
        "Your whole table, with each row's probability. Training rows too",
        "{table}-predictions.csv",
        _of_model(_predictions),
    ),
    Entry(
        "Model",
        "To predict with later. It holds no rows",
        "{table}-model.json",
        _of_model(lambda model, _: _at_once(lambda: model_text(model))),
    ),
    Entry(
        "History",
        "Losses and weights at every step, as CSV",
        "{table}-history.csv",
        lambda results: _history(run) if (run := results.finished_run()) else None,
    ),
    Entry("Script", "Python that repeats this run", "repeat_run.py", _of_model(_script)),
    Entry(
        "Table",
        "The file that the script reads",
        "{file}",
        lambda results: _at_once(file.read) if (file := results.work.source.file) else None,
        is_offered=lambda work: (
            work.source.name == PASTED or bool(work.source.file and work.source.file.origin != "visitor")
        ),
    ),
]
