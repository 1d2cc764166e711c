"""Long work gives way to other visitors."""

from itertools import count

from logreg.state import jobs


def pieces_worked():
    """Of work that takes five pieces, with time to spare."""
    done = count(1)
    return jobs.work_a_slice(lambda _: next(done), lambda pieces: pieces == 5, seconds=60)


def test_work_goes_on_while_nobody_waits():
    with jobs.turn():
        assert pieces_worked() == 5


def test_work_stops_after_one_piece_while_another_visitor_waits(monkeypatch):
    monkeypatch.setattr(jobs, "_present", {-1})
    with jobs.turn():
        assert pieces_worked() == 1
