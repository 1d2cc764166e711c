import json
import zlib
from base64 import b64decode
from threading import Event, Thread

import pytest

from logreg.errors import InputError
from logreg.screens.learn import page as learn
from logreg.screens.learn.attempt import attempt_at, with_attempt
from logreg.screens.playground.scene import applied, playground_scene
from logreg.screens.tune import state as tune
from logreg.screens.tune.screen import PARTS, tune_scene
from logreg.stage.scene import Request, described
from logreg.state import opening, prefetch, session, turns
from logreg.state.prefetch import Prefetch, Prefetches, Wanted
from logreg.state.source import Reading, StoredFile
from logreg.state.staging import Staging
from tests.visits import linked, send, with_upload

PLAYGROUND = Staging(playground_scene, applied)


@pytest.fixture(autouse=True)
def nobody_else(monkeypatch):
    monkeypatch.setattr(turns.TURNS, "_last", {})


def answer(staging, visit, request=None, history_of=None):
    while True:
        with visit.jobs.turn():
            scene = staging.scene(visit, request or Request(), history_of)
        if scene.more != "now":
            return scene


class Browser:
    """Reads what the server sends, as browser/store.js does."""

    def __init__(self, visit, staging=PLAYGROUND, **gesture):
        self.prefetch = Prefetch.offered(visit, staging, answer(staging, visit), **gesture)
        self.scenes, self.contents, self.size = {}, {}, 0

    def ask(self, slider, position, most):
        reply = json.loads(json.dumps(self.prefetch.next_scenes(Wanted(slider, position, most, 1000))))
        for chunk in reply["store"]["chunks"]:
            raw, self.size = zlib.decompress(b64decode(chunk)), self.size + len(chunk)
            at = 8 + int.from_bytes(raw[:8], "little")
            for key, _, _, _, length, _ in json.loads(raw[8:at]):
                at += -at % 8
                self.contents[key], at = raw[at : at + length], at + length
        for entry in reply["store"]["entries"]:
            self.scenes[entry["values"][0]] = json.loads(self.contents[entry["description"]])
        return reply["more"]

    def fill(self, slider, position=0):
        while self.ask(slider, position, 100):
            pass
        return self


def assert_same(browser, value, scene):
    text, buffers = described(scene)
    assert browser.scenes[value] == json.loads(text)
    assert all(browser.contents[key] == buffer.content for key, buffer in buffers.items())


@pytest.mark.parametrize("query", ["", "data=penguins&details=on&hill=on&iterations=200"])
@pytest.mark.parametrize("slider", ["learning_rate", "batch_size"])
def test_an_early_scene_is_the_one_that_the_drag_then_gives(query, slider, monkeypatch):
    monkeypatch.setattr(prefetch, "_BUDGET_SECONDS", 100)
    visit = linked(query)
    browser, began_at = Browser(visit).fill(slider), getattr(visit.work.settings, slider)
    stops = browser.prefetch.stops[slider]
    assert set(browser.scenes) == set(stops)
    for value in (*stops[::7], began_at, stops[-1]):
        assert PLAYGROUND.move(visit, {slider: value}, "one drag")
        assert_same(browser, value, answer(PLAYGROUND, visit, Request(moving=True, width=1000)))
        assert browser.prefetch.leads_to(visit.work, {slider: value})


@pytest.mark.parametrize("part", PARTS)
def test_the_same_holds_on_tune(part):
    staging = Staging(lambda results, request: tune_scene(results, request, part), tune.applied)
    visit = linked("data=penguins&iterations=50")
    browser = Browser(visit, staging)
    while len(browser.scenes) < 3:
        browser.ask("learning_rate", 30, 3)
    for value in browser.scenes:
        staging.move(visit, {"learning_rate": value}, "one drag")
        assert_same(browser, value, answer(staging, visit, Request(moving=True, width=1000)))


def test_early_scenes_show_the_map_that_was_filled_in_after_the_last_move():
    staging = Staging(lambda results, request: tune_scene(results, request, "map"), tune.applied)
    visit, both = linked("data=penguins&iterations=5"), Prefetches()
    browser = Browser(visit, staging)
    send(visit, "first", iterations=10)
    for request in (Request(moving=True), Request(resting=True)):
        both.renewed(visit, staging, answer(staging, visit, request), None, None)
    browser.prefetch = both.offered
    while not browser.scenes:
        browser.ask("learning_rate", 30, 1)
    (value,) = browser.scenes
    send(visit, "second", learning_rate=value)
    assert_same(browser, value, answer(staging, visit, Request(moving=True, width=1000)))


@pytest.mark.parametrize("lesson", ["sigmoid", "batch", "curves", "step"])
def test_a_lesson_needs_no_session_and_gives_the_same_scene_for_a_value_from_json(lesson, monkeypatch):
    given = []
    monkeypatch.setattr(learn, "live_stage", lambda key, *functions: given.extend(functions))
    (learn._lesson if lesson in learn.LESSONS else learn._under_the_hood).__wrapped__(lesson)
    staging, visit = Staging(*given[:2], session.serving), linked("data=penguins")
    browser = Browser(visit, staging)
    slider = next(iter(browser.prefetch.stops))
    while not browser.scenes:
        assert browser.ask(slider, 2, 1)
    (value,) = browser.scenes
    staging.move(visit, {slider: int(value) if value == int(value) else value}, "one drag")
    assert_same(browser, value, answer(staging, visit, Request(moving=True, width=1000)))


def test_the_nearest_stops_come_first_and_the_visit_is_left_alone():
    visit = linked()
    browser, history, run = Browser(visit), visit.history, visit.results().run()
    while len(browser.scenes) < 2:
        browser.ask("learning_rate", browser.prefetch.stops["learning_rate"].index(0.5), 2 - len(browser.scenes))
    assert set(browser.scenes) == {0.4, 0.6}
    assert visit.history is history and visit.results().run() is run


def test_it_stops_at_its_budget_of_bytes(monkeypatch):
    monkeypatch.setattr(prefetch, "_BUDGET_BYTES", 100_000)
    browser = Browser(linked())
    while browser.ask("learning_rate", 30, 2):
        pass
    assert 100_000 <= browser.size < 120_000
    held = len(browser.scenes)
    assert browser.ask("batch_size", 3, 2) is None and len(browser.scenes) == held


def test_it_gives_way_to_another_visitor(monkeypatch):
    monkeypatch.setattr(turns, "_QUIET_SECONDS", 1e6)
    other, browser, began, done = linked(), Browser(linked()), Event(), Event()

    def take_a_turn():
        with other.jobs.turn():
            began.set()
            done.wait()

    (thread := Thread(target=take_a_turn)).start()
    began.wait()
    during = browser.ask("learning_rate", 30, 2)
    done.set()
    thread.join()
    assert (during, browser.ask("learning_rate", 30, 2), browser.scenes) == ("later", "later", {})
    monkeypatch.setattr(turns, "_QUIET_SECONDS", 0)
    assert browser.ask("learning_rate", 30, 2) == "now"


def test_it_gives_way_to_a_file_that_is_being_read(monkeypatch):
    visit, answers = linked(), []
    browser = Browser(visit)

    def reading(file):
        answers.append(browser.ask("learning_rate", 30, 2))
        raise InputError("It is empty.")

    monkeypatch.setattr(opening, "file_source", reading)
    opening.open_file(visit, Reading(StoredFile("table.csv", b"")))
    assert (answers, browser.scenes) == (["later"], {})
    assert browser.ask("learning_rate", 30, 2) == "now"


def test_a_large_table_is_not_worked_out_ahead(monkeypatch):
    monkeypatch.setattr(prefetch, "_MOST_CELLS", 100)
    assert Browser(with_upload()).prefetch is None


def test_the_scenes_of_a_gesture_lapse_with_any_other_change():
    visit, both = linked(), Prefetches()

    def tokens(in_use=None, **changes):
        return both.renewed(
            visit,
            PLAYGROUND,
            answer(PLAYGROUND, visit),
            in_use,
            {"gesture": "drag", "changes": changes} if changes else None,
        )

    first = tokens()["offered"]
    assert tokens()["offered"] == first
    send(visit, "drag", learning_rate=3)
    during = tokens(first, learning_rate=3)
    assert during["kept"] == first != during["offered"]
    assert tokens(first) == during | {"gesture": None}
    send(visit, "click", seed=4)
    send(visit, "drag", learning_rate=4)
    assert tokens(first, learning_rate=4)["kept"] != first
    assert Prefetch.of_token(first) is None


def test_a_gesture_that_began_without_scenes_gets_its_own():
    visit = linked("data=penguins&iterations=5")
    send(visit, "drag", learning_rate=3)
    browser = Browser(visit, gesture="drag").fill("learning_rate")
    for value in (4, 0.5, 3):
        send(visit, "drag", learning_rate=value)
        assert_same(browser, value, answer(PLAYGROUND, visit, Request(moving=True, width=1000)))


def test_a_stop_that_changes_the_work_further_is_left_to_the_server():
    served = []

    def build(results, request):
        if results.work.settings.learning_rate > 1:
            served[-1].amend(lambda work: with_attempt(work, attempt_at(work, "rate").applied({"guess": "any"})))
        return playground_scene(results, request)

    def serving(visit):
        served.append(visit)
        return PLAYGROUND.serving(visit)

    browser = Browser(linked("data=penguins&iterations=5"), Staging(build, applied, serving)).fill("learning_rate")
    assert max(browser.scenes) == 1


def test_a_history_is_sent_only_for_the_run_that_needs_it():
    visit = linked("")
    opening = answer(PLAYGROUND, visit)
    assert opening.opens_at_start and opening.first_frame == 0
    send(visit, learning_rate=3)
    moved = answer(PLAYGROUND, visit, Request(resting=True), opening.run)
    assert (moved.first_frame, moved.more) == (len(moved.steps) - 1, None)
    assert answer(PLAYGROUND, visit, history_of=moved.run).first_frame == 0
