"""What is sent to the browser."""

import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import logreg
from logreg.phrases import brief, percent
from logreg.screens.playground.scene import playground_scene
from logreg.stage import glossary
from logreg.stage.scene import Request, pack, playback_times
from logreg.state.history import History
from logreg.state.source import Source
from logreg.state.view import View
from logreg.state.visit import Visit
from logreg.state.work import Work
from tests.samples import customers, measurements, prepared
from tests.visits import settled


def packed(run, whole=True, held=()):
    data = run.data
    visit = Visit(
        History(Work(Source("table", data.table), data.choices, run.settings, data.choices, view=View(details=True)))
    )
    return settled(visit, lambda results: pack(playground_scene(results, Request(whole)), held))


def sent_buffers(message):
    return [entry[0] for entry in json.loads(message[8:].split(b"\n", 1)[0])]


@pytest.mark.parametrize(
    ("frame", "preparation", "settings"),
    [
        (customers(), {"test_share": 0.25}, {"learning_rate": 100, "l2": 1}),
        (customers(), {"standardize": False, "degree": 6}, {"learning_rate": 100, "iterations": 20}),
        (customers(), {}, {"iterations": 1, "batch_size": 1}),
        (customers()[["plan", "y"]], {}, {"iterations": 20}),
        (customers().assign(age=5)[["age", "y"]], {}, {"iterations": 20}),
        (measurements(30, 250), {"test_share": 0.25}, {"iterations": 20}),
        (customers(50).assign(y=[1] + [0] * 49), {"test_share": 0.25}, {"iterations": 20}),
    ],
    ids=["overflow", "huge scores", "one step", "one category", "constant", "wide", "one yes"],
)
def test_awkward_runs_can_be_shown_whole_and_as_a_smaller_draft(frame, preparation, settings):
    run = logreg.train(prepared(frame, **preparation), **settings)
    assert len(packed(run, whole=False)) < len(packed(run))


def test_what_the_browser_holds_is_not_sent_again():
    data = prepared(customers())
    before, after = (logreg.train(data, learning_rate=rate) for rate in (0.5, 0.1))
    held = sent_buffers(packed(before))
    assert sent_buffers(packed(before, held=held)) == []
    assert 0 < len(sent_buffers(packed(after, held=held))) < len(held)


def test_the_first_tenth_of_a_run_gets_most_of_the_playback():
    steps = logreg.train(prepared(customers())).steps
    times = playback_times(steps)
    assert np.interp(100, steps, times) > 0.6 * times[-1]


def test_each_term_of_the_glossary_is_explained_once_in_a_sentence_or_two():
    files = Path(glossary.__file__).parent.parent.rglob("glossary.toml")
    assert sum(len(tomllib.loads(path.read_text("utf-8"))) for path in files) == len(glossary.glossary())
    assert [term for term, text in glossary.glossary().items() if len(re.findall(r"[.?!](?: |$)", text)) > 2] == []


def test_numbers_read_as_people_write_them():
    assert [brief(n) for n in (0.00001, 0.5, 1234.5, -0.0, 3e20)] == ["0.00001", "0.5", "1,234", "0", "3.00e+20"]
    assert brief(44361.62, 6) == "44,361.6"
    assert [percent(n) for n in (0, 0.002, 0.314, 0.9996, np.nan)] == ["0%", "0.2%", "31%", "99.96%", "undefined"]
