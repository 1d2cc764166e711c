"""Opens a visitor's file, and opens it again with other options. A file that cannot be used loses nothing."""

import gc
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count

import streamlit as st

from logreg.data.reading import read_table
from logreg.data.reading.source import refuse_other_formats
from logreg.data.reading.workbook import is_workbook, sheet_as_csv
from logreg.data.suggest import suggest_choices
from logreg.data.table import ReadOptions, Table
from logreg.data.term_budget import term_budget_notice
from logreg.errors import InputError
from logreg.settings import DEFAULTS
from logreg.state import session
from logreg.state.stored_file import StoredFile
from logreg.state.workspace import Source, Workspace

GUESSES = ReadOptions()
_OPEN, _REFUSED = "reading", "refused reading"
_serials = count()


@dataclass(frozen=True, eq=False)
class Reading:
    """One try at a file."""

    name: str
    file: StoredFile
    asked: ReadOptions  # only what the user chose: naming a guessed decimal mark would force it on every column
    used: ReadOptions  # with the guesses, as far as they are known
    sheets: tuple[str, ...] = ()
    table: Table | None = None  # none if it could not be read
    serial: int = field(default_factory=lambda: next(_serials))  # goes into widget keys


def refused_reading() -> Reading | None:
    """The file that was just refused, if other options could save it."""
    visit = session.visit()
    if not visit.refusal:
        visit.kept.pop(_REFUSED, None)
    return visit.kept.get(_REFUSED)


def reading_in_hand() -> Reading | None:
    """What the overrides act on: the refused file, else the open one. None for an example."""
    return refused_reading() or session.workspace().kept.get(_OPEN)


def open_file(name: str, file: StoredFile) -> None:
    """Start afresh on this file. If it cannot be used, say why and keep what was open."""
    gc.collect()  # the tables of visitors who have left hang in Streamlit's reference cycles
    _open(Reading(name, file, GUESSES, GUESSES))


def reread(reading: Reading, asked: ReadOptions) -> None:
    used = replace(asked, sheet=asked.sheet or reading.used.sheet)
    with st.spinner("Reading the file…", show_time=True):
        _open(Reading(reading.name, reading.file, asked, used, reading.sheets))


def _open(reading: Reading) -> None:
    visit = session.visit()
    before = visit.workspace
    same_file = before.source.file is reading.file
    try:
        table = read_table(reading.file.read(), **asdict(reading.asked))
        reading = replace(reading, used=table.options, sheets=table.sheets, table=table)
        same_table = same_file and table.options.sheet == before.source.table.options.sheet
        settings = before.settings.but(start=()) if same_table else visit.waiting_settings or DEFAULTS
        choices = suggest_choices(table, settings=settings)
        workspace = Workspace(Source(reading.name, table, reading.file), choices, settings)
    except InputError as error:
        shown = "it as it was read before" if same_file else before.source.name
        visit.refusal = f"Could not use {reading.name}{' that way' * same_file}. {error} Still showing {shown}."
        visit.kept[_REFUSED] = _worth_another_try(reading)
        return
    if same_table:
        _carry_choices(before, workspace)
    workspace.kept[_OPEN] = reading
    visit.open(workspace)
    mention_columns_without_room(workspace)


def mention_columns_without_room(workspace: Workspace) -> None:
    """Once, on whichever page is open. The Data page goes on saying it."""
    if not workspace.problem and (notice := term_budget_notice(workspace.data)):
        session.visit().notes.append(notice.message)


def _carry_choices(before: Workspace, workspace: Workspace) -> None:
    """Keep what the user chose about the columns, if it still applies."""
    if before.data.choices != before.first_choices:
        workspace.choose(before.data.choices)
        workspace.choices, workspace.problem = workspace.data.choices, None


def _worth_another_try(reading: Reading) -> Reading | None:
    raw = reading.file.read()
    with suppress(InputError):
        refuse_other_formats(raw)
        if is_workbook(raw) and not reading.sheets:
            _, sheet, sheets = sheet_as_csv(raw, None, [])
            return replace(reading, used=replace(reading.used, sheet=sheet), sheets=sheets)
        return reading
    return None
