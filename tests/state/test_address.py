"""The address describes the picture, and links that were given out keep their numbers."""

import json
from pathlib import Path

import pytest

import logreg
from logreg.data.choices import Choices
from logreg.state.address import from_query, to_query
from logreg.state.visit import Visit
from tests.visits import finished, linked, send, settled, with_upload

RELEASED = json.loads((Path(__file__).parent.parent / "fixtures/released_links.json").read_text("utf-8"))


@pytest.mark.parametrize("link", RELEASED, ids=lambda link: link["query"][:50])
def test_a_released_link_gives_the_same_numbers(link):
    visit = linked(link["query"])
    run = finished(visit)
    counts = logreg.evaluate(run.model, run.data).at(visit.work.settings.threshold)
    assert visit.notes == []
    assert run.train_loss[-1] == pytest.approx(link["train_loss"], rel=1e-9)
    assert run.model.coefficients.to_dict() == pytest.approx(link["coefficients"], rel=1e-7)
    assert list(vars(counts).values()) == link["counts"]


def test_a_link_gives_the_same_run_and_view():
    visit = linked("data=penguins")
    choices = Choices("Species", ("Adelie", "Gentoo"), ("Body mass (g)", "Sex", "Bill depth (mm)"))
    visit.change(lambda work: work.chosen(choices))
    send(visit, degree=2, batch_size=None, learning_rate=0.003, standardize=False, seed=7)
    send(visit, optimizer="adam", threshold=0.0125, start={"Sex=male": -0.1}, test_share=0.1)
    send(visit, pair=["Sex", "Body mass (g)"], log_loss=True, presenting=True, **{"show l2": True})
    visit.change(lambda work: work.but(use_exact=True))
    again = Visit.of_link(to_query(visit.work))
    assert (again.notes, again.work.settings, again.work.view) == ([], visit.work.settings, visit.work.view)
    assert again.work.use_exact
    assert finished(again).model.coefficients.equals(finished(visit).model.coefficients)


@pytest.mark.parametrize(
    ("before", "cure"),
    [
        ({"standardize": False, "batch_size": 8}, {"standardize": True, "batch_size": None}),
        ({"start": {"Radius": 9}}, {"start": ()}),
        ({}, {"start": {"Radius": 1}}),
        ({"degree": 3, "start": {"Radius": 1}}, {"degree": 2, "start": {"Radius": 1}}),
    ],
)
def test_a_link_holds_the_grey_run(before, cure):
    visit = linked()
    send(visit, **before)
    grey = finished(visit)
    send(visit, **cure)
    again = Visit.of_link(to_query(visit.work))
    assert (again.notes, again.work.settings) == ([], visit.work.settings)
    assert settled(again, lambda results: results.trace(again.work.before)).train_loss == pytest.approx(grey.train_loss)


def test_columns_need_no_target():
    work = linked("data=penguins&features=Island&features=Species").work
    assert (work.data.target, work.data.classes.yes, work.data.features) == ("Sex", "male", ["Island", "Species"])


def test_a_link_keeps_a_generated_tables_size_and_noise():
    work = linked("data=ring&size=100&noise=0.5&degree=1").work
    assert to_query(work) == {"data": ["ring"], "degree": ["1"], "size": ["100"], "noise": ["0.5"]}
    assert work.data.rows_in_use == 100


def test_nothing_from_an_own_file_goes_into_the_link():
    visit = with_upload()
    visit.change(lambda work: work.chosen(Choices("plan", ("plus",), ("age", "income", "y"), (("y", "category"),))))
    send(visit, pair=["age", "income"], start={"age": 0.1})
    send(visit, start={"income": 0.001}, iterations=50)
    assert to_query(visit.work) == {"data": ["own"], "iterations": ["50"], "before.iterations": ["1000"]}


def test_a_link_made_on_an_own_file_keeps_its_settings_for_the_first_upload():
    visit = linked("data=own&iterations=50")
    assert to_query(visit.work) == {"data": ["own"], "iterations": ["50"]}
    assert with_upload(visit=visit).work.settings.iterations == 50
    assert with_upload(visit=visit, name="second.csv").work.settings.iterations == 1000


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data", "../x"),
        ("learning_rate", "nan"),
        ("iterations", "1e99"),
        ("batch_size", "2.5"),
        ("optimizer", "magic"),
        ("degree", "7"),
        ("size", "1e9"),
        ("target", "Nobody"),
        ("features", "Nobody"),
        ("start", "Nobody:1"),
        ("pair", "Radius"),
        ("presenting", "maybe"),
        ("step", "-3"),
        ("before.degree", "9"),
    ],
)
def test_a_bad_value_in_a_link_falls_back_and_is_named(name, text):
    work, refused = from_query({name: [text], "seed": ["4"]})
    assert refused == [name]
    assert to_query(work) == {"data": ["tumours"], "seed": ["4"]}
