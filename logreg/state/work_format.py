"""A work as plain values, and back. The keys derive from the declared fields; docs/work-file.md lists them."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from types import NoneType, SimpleNamespace
from typing import Any, NamedTuple

from logreg.data.choices import Choices
from logreg.data.drawing import Drawing
from logreg.data.examples import EXAMPLES
from logreg.data.renaming import renamed_table
from logreg.data.table import ReadOptions
from logreg.metrics.costs import MONEY_RULES
from logreg.model.records import OneOf, Record, require
from logreg.model.schemas import SCALAR, record_of, schema_of
from logreg.model.start import starting_weights
from logreg.settings import Settings, Start
from logreg.stage.axes import STEP_AXES
from logreg.state.pins import MOST_PINS, Pin, Recipe
from logreg.state.source import Reading, Source, StoredFile, drawn_source, example_source, file_source
from logreg.state.view import HIDEABLE, PRESENTABLE
from logreg.state.work import SETTINGS, Part, SomePart, Work, in_order

FORMAT = "logreg work"
VERSION = 1
NOT_SAVED = ("shelf", "awaits_file", "hosted")  # they are about the visit, and not about the open table
_BY_REFERENCE = ("source", "before", "pins", "parts")
_MOST_TABLES = MOST_PINS + 2  # the run's, the grey run's and each pin's
_LONGEST_FILE_NAME = 255


class SavedFile(NamedTuple):
    name: str
    sha256: str
    included: bool


@dataclass(frozen=True)
class SavedTable:
    """An example, a drawing, or else one reading of the file."""

    example: str | None = None
    shape: dict[str, Any] | None = None
    sheet_of_drawing: Drawing | None = None
    dots: str = ""
    reading: ReadOptions | None = None
    names: tuple[tuple[str, str], ...] = ()


class SavedRun(NamedTuple):
    table: int  # a place among the tables
    choices: Choices
    settings: Settings


class SavedPin(NamedTuple):
    number: int
    run: SavedRun


class KeptPart(NamedTuple):
    kind: type[Part]
    is_sound: Callable[[Any], bool]


KEPT_PARTS: dict[str, KeptPart] = {}  # by their key in the file. The shell fills it in, as it knows the screens


def keep_part(key: str, kind: type[SomePart], is_sound: Callable[[SomePart], bool] = lambda _: True) -> None:
    KEPT_PARTS[key] = KeptPart(kind, is_sound)


def document_schema() -> Record:
    lent = [(str, OneOf(*SCALAR.options, *schema_of(Start).options))]
    plain = record_of(Work, (*NOT_SAVED, *_BY_REFERENCE), lent=lent)
    table = record_of(SavedTable, sheet_of_drawing=OneOf(record_of(Drawing, ("dots",)), NoneType))
    parts = {key: record_of(each.kind) for key, each in KEPT_PARTS.items()}
    keys = {"format": str, "version": int, "file": schema_of(SavedFile | None), "tables": [table], **plain.keys}
    keys |= {"before": schema_of(SavedRun | None), "pins": [record_of(SavedPin)]}
    keys |= {"parts": Record(SimpleNamespace, parts, optional=frozenset(parts))}
    return Record(_document, keys, optional=frozenset(keys) - {"format", "version", "tables", "choices"})


def _document(**given: Any) -> SimpleNamespace:
    absent = {"file": None, "settings": Settings(), "guess": Choices(), "before": None, "pins": ()}
    return SimpleNamespace(**absent | {"parts": SimpleNamespace()} | given)


def document_of(work: Work, file: SavedFile | None) -> SimpleNamespace:
    recipes = [recipe for recipe in (work.before, *(pin.recipe for pin in work.pins)) if recipe]
    sources = list(dict.fromkeys([work.source, *(recipe.source for recipe in recipes)]))

    def saved(recipe: Recipe) -> SavedRun:
        return SavedRun(sources.index(recipe.source), recipe.choices, recipe.settings)

    return SimpleNamespace(
        format=FORMAT,
        version=VERSION,
        file=file,
        tables=list(map(_saved_table, sources)),
        before=work.before and saved(work.before),
        pins=[SavedPin(pin.number, saved(pin.recipe)) for pin in work.pins],
        parts=SimpleNamespace(**{key: work.part(each.kind) for key, each in KEPT_PARTS.items()}),
        **_plain_fields(work),
    )


def _plain_fields(holder: object) -> dict[str, Any]:
    names = {each.name for each in fields(Work)} - {*NOT_SAVED, *_BY_REFERENCE}
    return {name: value for name, value in vars(holder).items() if name in names}


def _saved_table(source: Source) -> SavedTable:
    return SavedTable(
        source.example,
        source.shape if source.example else None,
        source.drawing,
        source.drawing.packed() if source.drawing else "",
        source.reading.asked if source.reading else None,
        source.table.names,
    )


def check_document(document: SimpleNamespace) -> None:
    """All that can be known without reading a table. A ValueError says what is wrong."""
    tables, numbers = document.tables, [pin.number for pin in document.pins]
    require(document.version == VERSION, "its version is unknown")
    require(0 < len(tables) <= _MOST_TABLES, "it lists no table, or too many")
    kinds = {(table.example, bool(table.sheet_of_drawing), bool(table.reading)) for table in tables}
    require(len(kinds) == 1 and sum(map(bool, kinds.pop())) == 1, "its tables are not of one kind")
    require(tables[0].example in (None, *EXAMPLES), "its example is unknown")
    require(bool(tables[0].reading) == bool(document.file), "its tables and its file do not match")
    name = document.file.name if document.file else "none"
    require(0 < len(name) <= _LONGEST_FILE_NAME, "its file's name is empty or too long")
    require(sorted(numbers) == sorted({*numbers} & {*range(1, MOST_PINS + 1)}), "its pins are numbered wrongly")
    for run in filter(None, (document.before, *(pin.run for pin in document.pins))):
        require(0 <= run.table < len(tables), "a run names a table that is not there")
    for key, part in vars(document.parts).items():
        require(KEPT_PARTS[key].is_sound(part), f"its part “{key}” is out of range")


def work_of(document: SimpleNamespace, file: StoredFile | None) -> Work:
    """Every run in it is known to be one that can be trained."""
    sources = _sources(document.tables, file)

    def recipe(run: SavedRun) -> Recipe:
        require(run.choices.target is not None, "a run has no target")
        return Recipe(sources[run.table], run.choices, run.settings)

    work = Work(
        recipe(SavedRun(0, document.choices, document.settings)).source,
        before=document.before and recipe(document.before),
        pins=tuple(Pin(pin.number, recipe(pin.run)) for pin in document.pins),
        parts=in_order([part for part in vars(document.parts).values() if part != type(part)()]),
        **_plain_fields(document),
    ).but()
    starting_weights(work.data, work.settings)
    _check_work(work)
    for each in {work.before, *(pin.recipe for pin in work.pins)}:
        if each:
            work.but(**each._asdict())
    return work


def _sources(tables: tuple[SavedTable, ...], file: StoredFile | None) -> list[Source]:
    read: dict[ReadOptions, Source] = {}
    sources = []
    for table in tables:
        if table.example:
            require({*(table.shape or ())} <= {*example_source(table.example).shape}, "its example's shape is unknown")
            source = example_source(table.example, **table.shape or {})
        elif table.sheet_of_drawing:
            source = drawn_source(table.sheet_of_drawing.unpacked(table.dots))
        else:
            assert file and table.reading
            source = read[table.reading] = read.get(table.reading) or file_source(Reading(file, table.reading))
        sources.append(source.holding(renamed_table(source.table, dict(table.names))).anew())
    return sources


def _check_work(work: Work) -> None:
    view, plan = work.view, work.plan
    require(view.pair == view.applied({}, work.data.features).pair, "its picture is of columns that are not in use")
    known = view.step_axis in STEP_AXES and {*view.presented} <= {*PRESENTABLE} and {*view.hidden} <= {*HIDEABLE}
    require(known, "its view is unknown")
    require(0 <= plan.to_catch <= 1, "its share to catch is out of range")
    for name, value in vars(plan).items():
        if name in MONEY_RULES and value is not None:
            MONEY_RULES[name].check(value)
    require({*dict(work.lent)} <= {*SETTINGS}, "it names an unknown setting")
    replace(work.settings, **dict(work.lent))
