"""What a saved web page holds. tests/browser/test_web_page.py compares its pictures with the app's."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import logreg
from logreg.diagnosis.sentences import verdict_text
from logreg.documents import grid, web_page
from logreg.documents.lesson_page import making_lesson_page
from logreg.documents.web_page import making_web_page
from logreg.metrics.thresholds import THRESHOLDS
from logreg.numerics.resumable import completed
from logreg.screens.learn.lessons import LESSONS
from logreg.state.sharing import Sharing
from logreg.state.work import Work
from tests.samples import customers
from tests.visits import linked, with_upload


class Saved:
    def __init__(self, making):
        self.html = completed(making)
        self.store = json.loads(re.search('id="store">(.*?)</script>', self.html)[1])
        self.documents = {}
        for chunk in self.store["chunks"]:
            raw = zlib.decompress(b64decode(chunk))
            at = 8 + int.from_bytes(raw[:8], "little")
            for key, kind, _, _, length, _ in json.loads(raw[8:at]):
                at += -at % 8
                if kind == "json":
                    self.documents[key] = json.loads(raw[at : at + length])
                at += length

    def values(self, entry):
        return dict(zip(self.store["names"], entry["values"], strict=True))

    def entry(self, **changes):
        wanted = [(self.store["opening"] | changes)[name] for name in self.store["names"]]
        return next(entry for entry in self.store["entries"] if entry["values"] == wanted)

    def blocks(self, entry, *kinds):
        found, waiting = [], [self.documents[entry["description"]]["root"]]
        while waiting:
            if block := waiting.pop(0):
                found += [block] * (block["kind"] in kinds)
                waiting += block.get("children", ())
        return found

    def sliders(self):
        return {each["name"]: each["stops"] for each in self.blocks(self.entry(), "slider")}


def short(work):
    return work.tuned(iterations=60)


@cache
def tumours():
    return Saved(making_web_page(Work.of_example("tumours").tuned(learning_rate=0.3, batch_size=10)))


def test_the_sliders_offer_the_grid_with_the_present_settings_and_nothing_else_that_needs_a_server():
    page = tumours()
    sliders = page.sliders()
    assert list(sliders) == ["learning_rate", "batch_size"]
    assert 0.3 in sliders["learning_rate"]
    assert {1, 10, None} <= set(sliders["batch_size"])
    assert len(page.html.encode()) < 8e6
    for entry in page.store["entries"]:
        assert not page.blocks(entry, "select", "entry", "toggle", "tools")
        assert [menu["label"] for menu in page.blocks(entry, "menu")] == ["Break it"]
        assert not any(chart["handles"] for chart in page.blocks(entry, "chart"))
        for button in page.blocks(entry, "button"):
            assert button["changes"].keys() <= {"learning_rate", "batch_size", "hill", "threshold"}


def test_break_it_and_fix_it_do_what_they_say():
    page, data = tumours(), Work.of_example("tumours").data
    verdicts = {"Too slow": "too_slow", "Too wild": "overshooting", "Noisy": "noisy"}
    faults = {each["label"]: each["changes"] for each in page.blocks(page.entry(), "button")}
    for label, verdict in verdicts.items():
        assert logreg.diagnose(logreg.train(data, **faults[label])).verdict == verdict
        buttons = page.blocks(page.entry(opening=False, **faults[label]), "button")
        (cure,) = (each["changes"] for each in buttons if each["label"].startswith("Fix it"))
        assert logreg.diagnose(logreg.train(data, **faults[label] | cure)).verdict == "converged"


def test_the_verdict_is_worded_for_every_threshold():
    diagnosis = logreg.diagnose(logreg.train(Work.of_example("tumours").data, learning_rate=50, batch_size=None))
    sentences = [verdict_text(diagnosis, threshold)[1] for threshold in THRESHOLDS]
    assert len(set(sentences)) > 1
    assert sentences in tumours().documents.values()


def test_a_hidden_slider_needs_no_grid_and_a_hidden_verdict_is_folded():
    work = short(Work.of_example("clouds")).with_part(Sharing, hidden=("batch_size", "threshold", "more", "verdict"))
    page = Saved(making_web_page(work))
    assert list(page.sliders()) == ["learning_rate"]
    assert {page.values(entry)["batch_size"] for entry in page.store["entries"]} == {128}
    assert not page.blocks(page.entry(), "threshold", "menu")
    assert page.blocks(page.entry(), "fold")
    assert "fewer than usual" not in page.html


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(grid, "_WORK_CELLS", 0), (web_page, "_SCENE_BYTES", 400_000)], ids=["work", "bytes"]
)
def test_a_large_table_gets_a_smaller_grid_and_says_so(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    page = Saved(making_web_page(Work.of_example("tumours")))
    rates, sizes = page.sliders().values()
    assert 4 <= len(rates) * len(sizes) < 20
    assert f"{len(rates)} learning rates and {len(sizes)} batch sizes, fewer than usual" in page.html


def test_progress_never_goes_back(monkeypatch):
    monkeypatch.setattr(grid, "_WORK_CELLS", 0)
    shares = [progress.share for progress in making_web_page(short(Work.of_example("xor"))) if progress]
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.2 < 0.9 < shares[-1] < 1


def test_users_text_stays_text(monkeypatch):
    monkeypatch.setattr(grid, "_WORK_CELLS", 0)
    frame = customers()
    target = with_upload(frame).work.data.target
    frame[target] = np.where(frame[target] == frame[target].iloc[0], "</script><img src=x>", "<!--")
    work = short(with_upload(frame).work)
    html = Saved(making_web_page(work.but(view=replace(work.view, details=True)))).html
    assert html.count("</script>") == 3
    assert not re.search("<img|<!--", html)


def test_a_blank_sheet_is_refused():
    with pytest.raises(logreg.InputError, match="Paint some dots"):
        completed(making_web_page(linked("data=drawn").work))


@pytest.mark.parametrize("key", LESSONS)
def test_a_saved_lesson_keeps_its_controls_and_each_goal_can_be_met(key):
    page = Saved(making_lesson_page(key))
    assert len(page.html.encode()) < 8e6
    movable = [chart for chart in page.blocks(page.entry(), "chart") if chart["handles"]]
    assert movable or page.blocks(page.entry(), "slider", "threshold")
    for name, goal in LESSONS[key].goals.items():
        assert page.entry(**json.loads(json.dumps(goal.changes)))["then"][f"met {name}"]
