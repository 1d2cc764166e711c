"""Works with something in every field, their saved files, and a way to compare works on tables read apart."""

import io
import json
import zipfile
from dataclasses import fields, replace

import pandas as pd

from logreg.data.drawing import Drawing
from logreg.data.table import ReadOptions
from logreg.metrics.costs import OutcomeValues
from logreg.numerics.resumable import completed
from logreg.screens.model.state import EditedCase
from logreg.screens.tune.state import TuneState
from logreg.shell.kept_parts import register_parts
from logreg.state.opening import open_file
from logreg.state.pins import Pin, Recipe
from logreg.state.renaming import with_class_names, with_column_name
from logreg.state.sharing import hiding
from logreg.state.source import Reading, Source, StoredFile, drawn_source
from logreg.state.tables import predicting, regenerated
from logreg.state.work import Work
from logreg.state.work_file import writing_work
from tests.files import zipped
from tests.samples import customers
from tests.visits import linked, send

register_parts()
DOCUMENT = "logreg-work.json"


def workbook():
    saved = io.BytesIO()
    with pd.ExcelWriter(saved) as book:
        customers(60, seed=1).to_excel(book, sheet_name="Spring", index=False)
        customers(90).to_excel(book, sheet_name="Autumn", index=False)
    return saved.getvalue()


def upload(visit, name, raw):
    open_file(visit, Reading(StoredFile(name, raw)))
    return visit


def on_a_file(raw=None, name="clients.xlsx", **reading):
    visit = upload(linked(), name, raw or workbook())
    reading = reading or {"sheet": "Autumn"}
    open_file(visit, visit.work.source.reading.again(ReadOptions(**reading)))
    visit.change(Work.pinned)
    open_file(visit, visit.work.source.reading.again(ReadOptions(**reading, total_rows="keep")))
    for change in (
        lambda work: predicting(predicting(work, "plan"), "y"),
        lambda work: with_class_names(with_column_name(work, "age", "Âge: =years"), ("left", "stayed")),
        lambda work: work.using(["Âge: =years", "income"]),
        lambda work: work.chosen(work.choices.but(gaps=(("income", (0, 1.5)),), kinds=(("income", "log"),))),
        lambda work: work.tuned(learning_rate=0.123456789, optimizer="adam", l2=0.01, iterations=200).pinned(),
        lambda work: work.borrowed(seed=4).started({"intercept": 0.1}),
        lambda work: work.planned(cost=5.0, worth=100.0, success=0.3, currency="€", capacity=20, among="all"),
        lambda work: work.planned(outcome_values=OutcomeValues(9, -1), report_title="<b>Mine"),
        lambda work: work.with_part(EditedCase, row=3, edits=(("income", 5.0),)).with_part(TuneState, curve="test"),
        lambda work: hiding(work, "iterations", True),
    ):
        assert visit.change(change), visit.refusal
    send(visit, batch_size=7, threshold=0.3, details=True, pair=["income", "Âge: =years"], hill=True)
    return visit.work


def on_a_drawing():
    drawing = Drawing().edited({0: (1, 2, 1), 1: (8, 7, 0), 2: (3, 3, 0), 3: (6, 6, 1)})
    work = Work.of_drawing(drawing).pinned()
    moved = work.chosen(work.choices, drawn_source(drawing.edited({0: None, 9: (5, 1, 1)}))).compared_with(work)
    return with_column_name(moved, "x", "Width")


def on_an_example():
    work = regenerated(Work.of_example("rare").pinned(), size=1000, noise=0.5, share=0.1)
    return work.tuned(start="random").compared_with(work).but(use_exact=True)


def saved(work, with_table=True):
    return completed(writing_work(work, with_table))


def entries(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(raw, edit):
    members = entries(raw)
    document = json.loads(members[DOCUMENT])
    edit(document)
    return zipped(members | {DOCUMENT: json.dumps(document)})


def plain(work):
    """Every field of the open work, with each table as its content and as which of the work's tables it is."""
    sources = []

    def of(value):
        if isinstance(value, Source):
            sources.extend({value} - {*sources})
            table, drawing, reading = value.table, value.drawing, value.reading
            return {each.name: getattr(value, each.name) for each in fields(Source)} | {
                "table": (table.frame.to_csv(), table.options, table.names, table.ranges, table.sheets),
                "drawing": drawing and (vars(replace(drawing, dots={})), drawing.packed()),
                "reading": reading and (reading.asked, reading.used, reading.file.name, reading.file.read()),
                "serial": sources.index(value),
            }
        return tuple(map(of, value)) if isinstance(value, Recipe | Pin) or type(value) is tuple else value

    return {each.name: of(getattr(work, each.name)) for each in fields(Work) if each.name != "shelf"}
