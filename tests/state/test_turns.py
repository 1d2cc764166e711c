from threading import Event, Thread

from logreg.state import turns
from logreg.state.turns import Turns


def holding(queue, visitor, done):
    began = Event()

    def hold():
        with queue.taken(visitor):
            began.set()
            done.wait()

    (thread := Thread(target=hold, daemon=True)).start()
    return thread, began


def test_a_request_waits_for_as_long_as_the_queue_moves(monkeypatch):
    queue, done, now = Turns(), Event(), [1000.0]
    monkeypatch.setattr(turns, "perf_counter", lambda: now[0])
    first, began = holding(queue, 1, done)
    began.wait()
    second, began = holding(queue, 2, done)
    assert not began.wait(0.5)  # the clock stands still, so the turn under way is always a new one
    assert queue.rest_seconds() == 0.5
    now[0] += 1  # now it is a piece that cannot pause
    assert began.wait(30)
    done.set()
    first.join()
    second.join()
    assert (queue.rest_seconds(), queue.others_are_waiting()) == (0.25, False)
