"""Long work pauses, gives way to other visitors, and is cancelled by a newer setting."""

import json
from itertools import count

import pytest

from logreg.numerics.resumable import Progress
from logreg.screens.playground.scene import playground_scene
from logreg.stage.scene import Request, pack
from logreg.state import jobs, results
from logreg.state.jobs import Jobs
from tests.visits import finished, linked, send, settled

NAME = ("own", "counting")


def five_pieces():
    for done in range(1, 5):
        yield Progress(done / 5, lambda done=done: done)
    return 5


@pytest.fixture
def slow_clock(monkeypatch):
    """Each look at the clock takes a second."""
    monkeypatch.setattr(jobs, "perf_counter", count().__next__)


def after_a_turn(visitor, key=None):
    with visitor.turn(seconds=60):
        return visitor.work_on(NAME, key, five_pieces, "Counting")


def test_work_goes_on_while_nobody_waits(slow_clock):
    assert after_a_turn(Jobs()).result == 5


def test_work_stops_while_another_visitor_waits_and_then_resumes_unless_it_is_replaced(slow_clock, monkeypatch):
    monkeypatch.setattr(jobs.TURNS, "others_are_waiting", lambda: True)
    visitor = Jobs()
    assert [after_a_turn(visitor, key).so_far() for key in "aaabb"] == [1, 2, 3, 1, 2]
    assert (visitor.unfinished.share, visitor.unfinished.result) == (0.4, None)


def test_work_that_has_failed_does_not_pass_for_finished():
    def failing():
        yield None
        raise ValueError

    visitor = Jobs()
    for _ in range(2):
        with pytest.raises(ValueError), visitor.turn():
            visitor.work_on(NAME, None, failing, "")


def test_a_newer_setting_replaces_a_long_run():
    visit = linked("iterations=1000000")
    assert not visit.results().run().finished
    send(visit, iterations=5)
    assert finished(visit).steps[-1] == 5


def test_the_run_is_drawn_while_the_solve_goes_on(monkeypatch):
    real, held = results.solving, [True]

    def slow(data, l2):
        while held:
            yield None
        return (yield from real(data, l2))

    def draw(asked):
        return pack(playground_scene(asked, Request(resting=True))).decode(errors="ignore")

    monkeypatch.setattr(results, "solving", slow)
    visit = linked()
    finished(visit)
    with visit.jobs.turn():
        drawn = draw(visit.results())
    assert json.dumps("Checking… ") in drawn and "Decision boundary" in drawn and "Converged" not in drawn
    held.clear()
    assert "Converged" in settled(visit, draw)
