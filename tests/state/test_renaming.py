"""Renaming columns and classes, and settling doubts: words change, and no result does."""

from dataclasses import fields
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.drawing import Drawing
from logreg.data.notices import Severity
from logreg.data.reading import options_needed
from logreg.data.table import ReadOptions
from logreg.documents.report import ReportOptions, reporting
from logreg.export.script import repeat_script
from logreg.export.second_file import read_second_file
from logreg.model.model import model_text
from logreg.numerics.resumable import completed
from logreg.screens.model.state import EditedCase
from logreg.stage.panels.notices import notices_of
from logreg.state.address import from_query, to_query
from logreg.state.offers import with_offer
from logreg.state.opening import open_file
from logreg.state.renaming import with_class_names, with_column_name
from logreg.state.source import Reading, StoredFile
from logreg.state.tables import meaning_yes, predicting, regenerated
from logreg.state.widgets.navigation import PAGES
from logreg.state.work import Part, Work
from tests.decisions import decide
from tests.documents.test_report import scene_of
from tests.export.test_exports import run_script
from tests.samples import customers
from tests.visits import finished, linked, with_upload

FRAME = customers().round(2)
HEADERLESS = FRAME.to_csv(index=False, header=False).encode()
NAMES = {"column 1": "Age", "column 2": "Pay *'\"<b>", "column 3": "Plan", "column 4": "Outcome"}


def headerless():
    visit = linked()
    open_file(visit, Reading(StoredFile("t.csv", HEADERLESS)))
    return visit


def renamed(visit, names=NAMES):
    for old, new in names.items():
        assert visit.change(lambda work, old=old, new=new: with_column_name(work, old, new)), visit.refusal
    return visit


def test_choices_pins_the_start_and_what_if_follow_a_name_and_undo_brings_it_back():
    visit = headerless()
    visit.change(lambda work: work.using(["column 1", "column 2"]).tuned(degree=2))
    visit.change(lambda work: work.tuned(start={"column 1*column 2": 1e-7}).pinned())
    visit.change(lambda work: work.using(["column 1", "column 3"]).tuned(degree=1, start={"column 3=plus": 2.0}))
    visit.change(lambda work: work.pinned().with_part(EditedCase, edits=(("column 3", "plus"),)))
    before, weights = visit.work, finished(visit).weights
    work = renamed(visit).work
    assert (work.data.features, work.data.classes.yes) == (["Age", "Plan"], "Outcome = 1")
    assert np.array_equal(finished(visit).weights, weights)
    assert (work.pin_number, work.dropped) == (2, {NAMES["column 2"]})
    assert work.part(EditedCase).edits == (("Plan", "plus"),)
    assert work.loaded(work.pins[0].recipe).settings.start == ((f"Age*{NAMES['column 2']}", 1e-7),)
    assert visit.travel(-4) == "a name"
    assert visit.work == before


@pytest.mark.parametrize("name", ["zip code", "patient id", "count", "Freq", "trials", "id"])
@pytest.mark.parametrize("used", [True, False])
def test_a_name_that_a_rule_knows_changes_no_result(name, used):
    visit = with_upload(FRAME.assign(other=1000 + np.random.default_rng(0).integers(0, 90, 400)))
    visit.change(lambda work: work.using(["age", "other"] if used else ["age"]))
    before, after = visit.work.data, renamed(visit, {"other": name}).work.data
    assert np.array_equal(before.train.rows, after.train.rows)


def test_words_alone_leave_no_run_in_grey():
    visit = renamed(headerless(), {"column 1": "Age"})
    visit.change(lambda work: with_class_names(work, ("leaves", "stays")))
    assert visit.work.before is None


def test_every_field_that_follows_a_name_exists():
    for page in PAGES:
        import_module(f"logreg.screens.{page.lower()}.page")
    for kind in Part.__subclasses__():
        assert set(kind.naming_columns) <= {each.name for each in fields(kind)}, kind


def test_a_drawing_keeps_its_names_in_a_link():
    work = Work.of_drawing(Drawing().edited({at: (at, at % 4, at % 2) for at in range(10)}))
    work = with_class_names(with_column_name(work, "x", "Height"), ("tall", "short"))
    opened, refused = from_query(to_query(work))
    assert (opened.data.features, opened.data.classes.yes, refused) == (["Height", "y"], "tall", [])
    assert opened.source.table.ranges["Height"] == (0, 10)


def test_a_column_of_counts_still_counts_under_any_name():
    counts = pd.DataFrame({"sex": [*"mmff"], "y": [0, 1, 0, 1], "Freq": [30, 12, 17, 41]})
    assert renamed(with_upload(counts), {"Freq": "Anzahl ☺"}).work.data.rows_in_use == 100


@pytest.mark.parametrize(
    ("name", "reason"),
    [(" ", "cannot be empty"), ("PLAN", "already a column"), ("income", "own name for “Pay”"), ("x" * 81, "up to 80")],
)
def test_an_empty_or_taken_name_is_refused(name, reason):
    work = renamed(with_upload(), {"income": "Pay"}).work
    with pytest.raises(logreg.InputError, match=reason):
        with_column_name(work, "age", name)
    assert with_column_name(work, "Pay", "income").source.table.names == ()


def test_class_names_follow_their_classes():
    work = with_class_names(headerless().work, ("leaves", "stays"))
    work = with_column_name(work, "column 4", "Outcome")
    assert (work.data.classes.yes, work.data.classes.no) == ("leaves", "stays")
    assert meaning_yes(work, "0").data.classes.yes == "stays"
    elsewhere = predicting(work, "column 3")
    assert "leaves" not in (elsewhere.data.classes.yes, elsewhere.data.classes.no)
    assert predicting(elsewhere, "Outcome").data.classes.yes == "leaves"
    for names, reason in ((("Stays", "stays"), "Both classes"), (("", "stays"), "empty")):
        with pytest.raises(logreg.InputError, match=reason):
            with_class_names(work, names)


def test_names_outlast_another_reading_of_the_file():
    visit = renamed(headerless())
    visit.change(lambda work: with_class_names(work, ("leaves", "stays")))
    open_file(visit, visit.work.source.reading.again(ReadOptions(encoding="cp1252")))
    assert (list(visit.work.source.table.frame), visit.work.data.classes.yes) == (list(NAMES.values()), "leaves")


def test_the_script_repeats_a_renamed_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_bytes(HEADERLESS)
    visit = renamed(headerless())
    visit.change(lambda work: with_class_names(work, ("leaves", "stays")).tuned(start={"Age": 0.1}))
    model, data = finished(visit).model, visit.work.data
    options = options_needed(HEADERLESS, data.table)
    assert options == ReadOptions()
    repeated = run_script(repeat_script(model, data, "t.csv", options))
    assert repeated.coefficients.equals(model.coefficients)
    assert repeated.classes == model.classes


@pytest.mark.parametrize("with_training", [True, False])
@pytest.mark.parametrize("has_header", [True, False])
def test_a_saved_model_reads_a_second_file_under_either_name(has_header, with_training):
    table = logreg.read_table(FRAME.to_csv(index=False, header=has_header).encode())
    new = customers(30, seed=1).round(2).set_axis(table.frame.columns, axis=1)
    expected = logreg.solve(logreg.prepare(table)).model.predict_proba(new)
    data = logreg.prepare(table, names=dict(zip(table.frame, NAMES.values(), strict=True)))
    model = logreg.load_model(model_text(logreg.solve(data).model).encode())
    for header in (has_header, list(NAMES.values())):
        second = read_second_file(
            new.to_csv(index=False, header=header).encode(), model, data.table if with_training else None
        )
        assert model.predict_proba(second) == pytest.approx(expected)


def test_the_report_uses_the_new_names():
    visit = renamed(headerless())
    visit.change(lambda work: with_class_names(work, ("leaves", "stays")))
    run = finished(visit)
    html = completed(reporting(run, decide(run.model, run.data), "t.csv", ReportOptions()))
    words = html[: html.index("<script")] + scene_of(html)[0]
    assert all(name in words for name in ("leaves", "Age", "Plan"))
    assert "column 3" not in words
    assert "column 4" not in words


def test_a_renamed_model_still_refuses_columns_that_have_shifted():
    table = logreg.read_table(FRAME[["y", "age", "income"]].to_csv(index=False, header=False).encode())
    model = logreg.solve(
        logreg.prepare(table, "Outcome", features=["Age"], names={"column 1": "Outcome", "column 2": "Age"})
    ).model
    with pytest.raises(logreg.InputError, match="go by position"):
        read_second_file(FRAME[["age", "income"]].to_csv(index=False, header=False).encode(), model)


def test_an_example_keeps_its_names_in_a_link_and_a_file_keeps_them_out():
    work = linked("data=ring").work
    work = with_class_names(with_column_name(work, work.data.features[0], "a: b"), ("in", "out"))
    for each in (work, work.using(["a: b"]), regenerated(work, size=100, noise=0.2)):
        opened, refused = from_query(to_query(each))
        assert (opened.data.features, opened.data.classes, refused) == (each.data.features, each.data.classes, [])
    assert from_query({"names": ["absent:x"], "class_names": ["one"]})[1] == ["names", "class_names"]
    assert "Age" not in str(to_query(renamed(headerless()).work))


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"refund": FRAME.y * 50 + FRAME.age / 100}, "Yes, keep it"),
        ({"age": FRAME.age.mask(FRAME.index == 3, 54_321)}, "It is right"),
        (dict.fromkeys(["bmi", "glucose"], (FRAME.age / 9 + 90).mask(FRAME.index < 30, 0)), "They are right"),
    ],
)
def test_a_doubt_can_be_settled_and_the_run_stays_the_same(columns, label):
    visit = with_upload(FRAME.assign(**columns))
    visit.change(lambda work: work.tuned(start={"intercept": 1.0}).pinned())
    (doubt,) = notices_of(visit.work.data, Severity.DOUBT)
    visit.change(lambda work: with_offer(work, doubt.message, label))
    work = visit.work
    assert (notices_of(work.data, Severity.DOUBT), work.pin_number) == ([], 1)
    assert not notices_of(logreg.prepare(work.source.table, **work.choices.given()), Severity.DOUBT)
    visit.travel(-1)
    assert notices_of(visit.work.data, Severity.DOUBT) == [doubt]
