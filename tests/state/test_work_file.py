import copy
import importlib
import json
import pkgutil
import re
import struct
import tracemalloc
import zipfile
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

import logreg.screens
from logreg.data.choices import Choices
from logreg.data.drawing import Drawing
from logreg.data.table import ReadOptions
from logreg.limits import LIMITS
from logreg.model.records import Converted, OneOf, Record
from logreg.settings import Settings
from logreg.state import work_file
from logreg.state.address import to_query
from logreg.state.plan import Plan
from logreg.state.results import Results
from logreg.state.source import Source
from logreg.state.view import View
from logreg.state.work import Part, Work
from logreg.state.work_format import KEPT_PARTS, NOT_SAVED, document_schema
from tests.files import places, zipped
from tests.samples import customers
from tests.visits import finished, linked, settled, with_upload
from tests.works import (
    DOCUMENT,
    edited,
    entries,
    on_a_drawing,
    on_a_file,
    on_an_example,
    plain,
    saved,
    upload,
    workbook,
)

ROOT = Path(__file__).parents[2]
CSV = customers(80).to_csv(index=False, sep=";").encode()


@pytest.fixture(scope="module")
def work():
    return on_a_file(CSV, "clients.csv", separator=";")


def reopened(raw):
    visit = upload(linked(), "mine.logreg", raw)
    assert visit.refusal is None
    return visit


def refusal_of(raw):
    visit = with_upload()
    history = visit.history
    upload(visit, "mine.logreg", raw)
    assert visit.history is history and visit.waiting is None and visit.refusal.reading is None
    assert visit.refusal.message.endswith("Still showing secret.csv.")
    return visit.refusal.message


def outcomes(work):
    visit = linked()
    visit.history = visit.history.pushed(work)
    traces = [settled(visit, lambda results, recipe=pin.recipe: results.trace(recipe)) for pin in work.pins]
    decision = settled(visit, Results.decision)
    runs = finished(visit), settled(visit, Results.ghost), *traces
    return [run.weights.tobytes() for run in runs], decision.listed, decision.money, work.data.train_rows.tobytes()


@pytest.mark.parametrize("make", [on_a_file, on_a_drawing, on_an_example])
def test_a_work_reopens_exactly(make):
    work = make()
    again = reopened(saved(work)).work
    assert work.before and len({work.source, *(pin.recipe.source for pin in work.pins)}) == 2
    assert plain(again) == plain(work)
    assert outcomes(again) == outcomes(work)


def test_opening_is_one_step_to_undo_and_names_nothing_in_the_address(work):
    visit = reopened(saved(work))
    assert not re.search("clients|income|left", str(to_query(visit.work)))
    visit.travel(-1)
    assert visit.work.key == "tumours"


def test_a_drawing_of_one_colour_reopens():
    work = Work.of_drawing(Drawing().edited({0: (1, 2, 1)}))
    assert plain(reopened(saved(work)).work) == plain(work)


def test_without_its_table_it_waits_for_the_file(work):
    raw = saved(work, with_table=False)
    assert list(entries(raw)) == [DOCUMENT]
    visit = reopened(raw).copy()  # as after a reload
    assert (visit.work.key, visit.waiting.lacks) == ("tumours", "clients.csv")

    upload(visit, "other.csv", b"a;b\n1;0\n2;1\n3;0\n4;1\n")
    assert "mine.logreg on other.csv" in visit.refusal.message and visit.waiting
    upload(visit, "clients.csv", CSV)
    assert (visit.waiting, visit.refusal, visit.notes) == (None, None, [])
    assert plain(visit.work) == plain(work)


def test_without_its_table_it_takes_the_open_file_or_a_newer_export(work):
    raw = saved(work, with_table=False)
    assert plain(upload(upload(linked(), "clients.csv", CSV), "mine.logreg", raw).work) == plain(work)
    visit = upload(reopened(raw), "newer.csv", customers(200).to_csv(index=False, sep=";").encode())
    assert (len(visit.work.source.table.frame), visit.work.settings) == (200, work.settings)
    assert "not the very file" in visit.notes[0]


def records(schema):
    if isinstance(schema, Record):
        yield schema
    inner = {Record: "keys", OneOf: "options", Converted: "stored"}.get(type(schema))
    parts = getattr(schema, inner) if inner else schema
    for part in parts.values() if isinstance(parts, dict) else parts if isinstance(parts, list | tuple) else ():
        yield from records(part)


def test_every_declared_field_is_in_the_file():
    schema = document_schema()
    keys = {record.make: set(record.keys) for record in records(schema)}
    for kind in (Settings, Choices, View, Plan, ReadOptions, *(part.kind for part in KEPT_PARTS.values())):
        assert keys[kind] == {each.name for each in fields(kind)}
    assert {each.name for each in fields(Work)} - schema.keys.keys() == {"source", *NOT_SAVED}
    assert {each.name for each in fields(Drawing)} - keys[Drawing] == {"dots"}
    others = {each.name for each in fields(Source)} - on_an_example().source.shape.keys()
    assert others == {"name", "table", "reading", "example", "drawing", "serial"}, "add it to SavedTable"
    manual = (ROOT / "docs/work-file.md").read_text("utf-8")
    assert [key for key in (*schema.keys, *KEPT_PARTS) if f"`{key}`" not in manual] == []


def test_every_part_that_belongs_to_a_table_is_kept():
    for module in pkgutil.walk_packages(logreg.screens.__path__, "logreg.screens."):
        if "widgets" not in module.name and not module.name.endswith(".page"):
            importlib.import_module(module.name)
    parts = {kind for kind in Part.__subclasses__() if kind.__module__.startswith("logreg") and not kind.outlives_table}
    assert parts <= {part.kind for part in KEPT_PARTS.values()}, "add it in shell/kept_parts.py"


def test_absent_keys_take_their_defaults():
    least = {"format": "logreg work", "version": 1, "tables": [{"example": "ring"}], "choices": {"target": "Group"}}
    work = reopened(zipped({DOCUMENT: json.dumps(least | {"settings": {"degree": 2}, "view": {"hill": True}})})).work
    assert (work.settings, work.view, work.plan, work.pins) == (Settings(degree=2), View(hill=True), Plan(), ())


def test_a_file_of_version_1_opens_as_it_did():
    visit = reopened((ROOT / "tests/fixtures/work_version_1.logreg").read_bytes())
    work = visit.work
    assert (work.data.features, work.data.classes.yes) == (["Âge: =years", "income"], "left")
    assert (work.source.table.options.sheet, len(work.pins), work.plan.cost) == ("Autumn", 2, 5)
    assert finished(visit).weights[-1] == pytest.approx([0.744654204, 1.291785351, -0.991322896], rel=1e-6)


def test_one_that_is_cut_short_or_has_a_changed_byte_is_refused_or_unharmed(work):
    raw = saved(work)
    for length in range(50, len(raw), 97):
        assert "damaged" in refusal_of(raw[:length])
    for place in [*range(4, 30), *range(50, len(raw) - 150, 61), *range(len(raw) - 150, len(raw))]:
        visit = upload(linked(), "mine.logreg", raw[:place] + bytes([raw[place] ^ 0x55]) + raw[place + 1 :])
        assert visit.work.key == "tumours" if visit.refusal else plain(visit.work) == plain(work)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda document: document.update(version=2, more=1), "newer release"),
        (lambda document: document.update(version=0), "version is unknown"),
        (lambda document: document.update(format="other"), "damaged"),
        (lambda document: document.pop("choices"), "lacks choices"),
        (lambda document: document["settings"].update(code="x"), "settings has an unknown entry"),
        (lambda document: document["settings"].update(iterations=LIMITS.iterations + 1), "Iterations must be"),
        (lambda document: document["file"].update(sha256="0"), "table has been changed"),
        (lambda document: document.update(tables=document["tables"] * 9), "too many"),
        (lambda document: document.update(pins=document["pins"] * 2), "pins"),
        (lambda document: document["pins"][0]["run"]["choices"].update(target="gone"), "no column called gone"),
        (lambda document: document["plan"].update(among="few"), "not one of"),
        (lambda document: document["parts"]["comparison"].update(curve="x"), "comparison"),
    ],
)
def test_a_wrong_document_is_refused_with_the_reason(work, edit, said):
    assert said in refusal_of(edited(saved(work), edit))


@pytest.mark.parametrize("make", [lambda: on_a_file(CSV, "c.csv", separator=";"), on_a_drawing, on_an_example])
def test_no_value_in_any_place_does_worse_than_a_refusal(make):
    members = entries(saved(make()))
    document, start = json.loads(members[DOCUMENT]), linked()
    odd, random = [None, -1, 1e308, 10**400, "", "x", [], {}, True, [["x", 1]]], np.random.default_rng(0)
    for *path, last in places(document):
        changed = holder = copy.deepcopy(document)
        for key in path:
            holder = holder[key]
        holder[last] = odd[random.integers(len(odd))]
        visit = upload(replace(start), "mine.logreg", zipped(members | {DOCUMENT: json.dumps(changed)}))
        assert bool(visit.refusal or visit.waiting) == (visit.history is start.history)  # refused whole, or opened


def test_a_bomb_is_refused_without_being_unpacked(work, monkeypatch):
    monkeypatch.setattr(work_file, "LIMITS", replace(LIMITS, megabytes=1))
    members, zeros = entries(saved(work)), bytes(60 * 2**20)
    table, document = zipped(members | {"table": zeros}), zipped(members | {DOCUMENT: zeros})
    lying = table.replace(struct.pack("<I", len(zeros)), struct.pack("<I", 1000))
    bombs = {
        table: "its table is over the limit of 1 MB",
        document: "is over the limit",
        lying: "damaged",
        zipped(members, zipfile.ZIP_BZIP2): "unusual way",
        zipped(members | {DOCUMENT: "[" * 10**6}): "not whole JSON",
    }
    tracemalloc.start()
    try:
        for raw, said in bombs.items():
            assert said in refusal_of(raw)
        assert tracemalloc.get_traced_memory()[1] < 15 * 2**20
    finally:
        tracemalloc.stop()


def test_a_workbook_or_a_zipped_table_is_not_taken_for_a_work():
    for raw in (workbook(), zipped({"table": CSV})):
        assert upload(linked(), "mine.logreg", raw).work.source.file.read() == raw
