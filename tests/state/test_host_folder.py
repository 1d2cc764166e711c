import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest

from logreg.data.table import ReadOptions
from logreg.state import source
from logreg.state.address import to_query
from logreg.state.controls import with_controls
from logreg.state.host_folder import hosted_names
from logreg.state.opening import open_file
from logreg.state.renaming import with_class_names, with_column_name
from logreg.state.sharing import as_shared, hiding, link_caveat
from logreg.state.source import drawn_source
from logreg.state.switching import switched, table_titles
from logreg.state.tables import predicting, regenerated
from tests.samples import customers
from tests.visits import linked, send, with_upload
from tests.works import on_a_drawing, on_a_file, on_an_example, plain, saved, workbook


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "tables").mkdir()
    customers().rename(columns={"age": "age: years"}).to_csv(folder / "week 1.csv", index=False)
    monkeypatch.setenv("LOGREG_TABLES", str(folder))
    return folder


def opened(name):
    return linked(urlencode({"data": name}))


def assert_link_repeats(work):
    visit = linked(urlencode(to_query(work), doseq=True))
    assert (visit.refusal, visit.notes) == (None, [])
    again, was = plain(visit.work), plain(work)
    for name in ("source", "choices", "settings", "view", "use_exact"):
        assert again[name] == was[name]
    return visit.work


def test_a_link_carries_the_columns_names_and_settings(folder):
    visit = linked()
    assert table_titles(visit.work)["week 1.csv"] == "week 1.csv (shared)"
    visit.change(lambda work: switched(work, "week 1.csv"))
    assert to_query(visit.work) == {"data": ["week 1.csv"]} and link_caveat(visit.work) is None
    for change in (
        lambda work: with_class_names(work, ("left", "stayed")),
        lambda work: with_column_name(work, "age: years", "Age: at entry"),
        lambda work: predicting(work, "plan").using(["Age: at entry", "income"]),
        lambda work: work.tuned(degree=2).started({"income": 0.5}),
        lambda work: as_shared(hiding(hiding(work, "verdict", True), "batch_size", True)),
    ):
        assert visit.change(change)
        assert_link_repeats(visit.work)
    assert visit.work.view.hidden == ("batch_size", "verdict")


def test_a_link_carries_the_sheet(folder):
    (folder / "book.xlsx").write_bytes(workbook())
    visit = opened("book.xlsx")
    other = "Spring" if visit.work.source.table.options.sheet == "Autumn" else "Autumn"
    open_file(visit, visit.work.source.reading.again(ReadOptions(sheet=other, header_row=1)))
    send(visit, learning_rate=3)
    assert assert_link_repeats(visit.work).source.table is visit.work.source.table


@pytest.mark.parametrize("make", [on_a_file, on_a_drawing, on_an_example])
def test_a_saved_work_opens_as_students_should_see_it(folder, make):
    work = make()
    (folder / "task.logreg").write_bytes(saved(work))
    visit = opened("task.logreg")
    assert plain(replace(visit.work, hosted=None)) == plain(as_shared(work))
    assert [name for name in to_query(visit.work) if not name.startswith("before.")] == ["data"]
    first = visit.work.data.features[0]
    for change in (
        lambda work: with_controls(work, {"details": False, "hill": False, "pair": None}).but(use_exact=False),
        lambda work: with_class_names(work, ("in", "out")),
        lambda work: work.tuned(learning_rate=0.5, optimizer="plain"),
        lambda work: with_column_name(work, first, work.source.table.name_in_file(first)),
    ):
        assert visit.change(change)
        assert len(assert_link_repeats(visit.work).pins) == len(work.pins)


def test_a_link_carries_other_dots_and_another_size(folder):
    (folder / "dots.logreg").write_bytes(saved(on_a_drawing()))
    (folder / "rare.logreg").write_bytes(saved(on_an_example()))
    assert_link_repeats(regenerated(opened("rare.logreg").work, size=400))
    work = with_column_name(opened("dots.logreg").work, "Width", "x")
    assert_link_repeats(work.chosen(work.choices, drawn_source(work.source.drawing.edited({7: (2, 9, 0)}))))


def test_an_address_reaches_only_what_is_listed(folder):
    (folder / "inner.csv").mkdir()
    unlisted = [".hidden.csv", "~$open.csv", "notes.md", "inner.csv/deep.csv", "../outside.csv"]
    for name in unlisted:
        customers().to_csv(folder / name, index=False)
    (folder / "link.csv").symlink_to(folder.parent / "outside.csv")
    os.mkfifo(folder / "pipe.csv")
    assert hosted_names() == ["week 1.csv"]
    paths = ["./week 1.csv", "../tables/week 1.csv", str(folder / "week 1.csv"), "week 1.csv\0", ".."]
    for name in (*unlisted, *paths, "link.csv", "pipe.csv", "inner.csv"):
        visit = opened(name)
        said = visit.refusal.message if visit.refusal else visit.notes[0]
        assert visit.work.key == "tumours"
        assert ("does not offer that table" if name.endswith(".csv") else "“data” could not be used") in said


def test_without_a_folder_nothing_is_offered(folder, monkeypatch):
    monkeypatch.chdir(folder)
    for value in ("", str(folder / "gone")):
        monkeypatch.setenv("LOGREG_TABLES", value)
        assert hosted_names() == []


def test_a_broken_file_says_so_and_loses_nothing(folder):
    (folder / "empty.csv").touch()
    (folder / "bare.logreg").write_bytes(saved(on_a_file(), with_table=False))
    assert "empty.csv cannot be used" in opened("empty.csv").refusal.message
    visit = with_upload()
    assert not visit.change(lambda work: switched(work, "bare.logreg"))
    assert "saved without its table" in visit.refusal.message and visit.work.key == "own"
    assert str(folder) not in visit.refusal.message


def test_a_class_shares_one_reading(folder, monkeypatch):
    readings, read_table = [], source.read_table
    monkeypatch.setattr(source, "read_table", lambda *given, **more: readings.append(1) or read_table(*given, **more))
    with ThreadPoolExecutor(30) as pool:
        visits = list(pool.map(lambda rate: linked(f"data=week+1.csv&learning_rate={rate}"), range(1, 31)))
    assert len(readings) == len({id(visit.work.data) for visit in visits}) == 1
    assert [visit.work.settings.learning_rate for visit in visits] == list(range(1, 31))
    assert visits[0].history.nbytes == 0


def test_changes_to_the_folder_are_picked_up_and_an_own_file_stays(folder):
    visit = with_upload()

    def turn(key):
        assert visit.change(lambda work: switched(work, key))
        return len(visit.work.source.table.frame), visit.work.settings.learning_rate

    turn("week 1.csv")
    send(visit, learning_rate=3)
    assert (turn("own"), turn("week 1.csv")) == ((400, 0.5), (400, 3))
    customers(100).to_csv(folder / "week 1.csv", index=False)
    customers(120).to_csv(folder / "week 2.csv", index=False)
    assert (turn("week 2.csv"), turn("week 1.csv")) == ((120, 0.5), (100, 0.5))
    (folder / "week 2.csv").unlink()
    assert turn("week 2.csv") == (120, 0.5) and opened("week 2.csv").refusal


def test_a_link_to_a_wide_table_stays_short_and_notices_moved_columns(folder):
    random = np.random.default_rng(0)
    names = [f"Expression of gene {number}" for number in random.permutation(600)]
    frame = pd.DataFrame(random.normal(size=(40, 600)), columns=names).assign(y=["ill", "well"] * 20)
    frame.to_csv(folder / "wide.csv", index=False)
    scattered = [name for name in names[1:] if random.random() < 0.5]
    for features in (names[1:], [*scattered, names[0]]):
        work = opened("wide.csv").work.using(features)
        assert len(link := urlencode(to_query(work), doseq=True)) < 500
        assert list(assert_link_repeats(work).data.features) == list(work.data.features)
    for damaged in ("columns=A", "columns=%C3%A9.0", "columns=AAAA.0", "columns=."):
        assert "“columns” could not be used" in linked(f"data=wide.csv&{damaged}").notes[0]
    frame.drop(columns=names[5]).to_csv(folder / "wide.csv", index=False)
    assert "“columns” could not be used" in linked(link).notes[0]


def test_students_are_not_told_of_the_teachers_lesson(folder):
    (folder / "task.logreg").write_bytes(saved(on_an_example().borrowed(seed=4)))
    work = opened("task.logreg").work
    assert (work.settings.seed, work.lent) == (4, ())
