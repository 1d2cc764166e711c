"""Undo and redo."""

import weakref

from logreg.limits import Limits
from logreg.screens.learn.attempt import Attempt, with_attempt
from logreg.state import history
from logreg.state.switching import switched
from tests.samples import measurements
from tests.visits import finished, linked, send, with_upload


def rate(visit):
    return visit.work.settings.learning_rate


def test_one_drag_is_one_entry():
    visit = linked()
    for gesture, value in (("first", 1), ("first", 2), ("first", 3), ("second", 4), ("second", 5)):
        send(visit, gesture, learning_rate=value)
    rates = []
    for entries in (-1, -1, -1, 1, 1, 1):
        visit.travel(entries)
        rates.append(rate(visit))
    assert rates == [3, 0.5, 0.5, 3, 5, 5]


def test_a_drag_back_to_its_start_and_a_change_to_nothing_are_no_entries():
    visit = linked()
    for value in (0.5, 1, 0.5):
        send(visit, "drag", learning_rate=value)
    assert visit.history.past == ()
    send(visit, "drag", learning_rate=2)
    visit.travel(-1)
    assert rate(visit) == 0.5


def test_a_change_after_undo_ends_redo():
    visit = linked()
    send(visit, learning_rate=1)
    visit.travel(-1)
    send(visit, seed=1)
    visit.travel(1)
    assert (rate(visit), visit.work.settings.seed) == (0.5, 1)


def test_undo_crosses_tables_and_gives_the_same_run():
    visit = with_upload()
    send(visit, degree=2)
    loss = finished(visit).train_loss[-1]
    with_upload(measurements(), visit, "other.csv").change(lambda work: switched(work, "ring"))
    visit.travel(-2)
    assert (visit.work.source.name, finished(visit).train_loss[-1]) == ("secret.csv", loss)


def test_undo_of_a_slider_does_not_prepare_the_table_again():
    visit = linked()
    data = visit.work.data
    send(visit, learning_rate=1)
    visit.travel(-1)
    assert visit.work.data is data


def test_neither_the_past_nor_the_shelf_keeps_a_dataset():
    visit = with_upload()
    finished(visit)
    first = weakref.ref(visit.work.data)
    send(visit, degree=2)
    second = weakref.ref(visit.work.data)
    visit.change(lambda work: switched(work, "ring"))
    assert (first(), second()) == (None, None)


def test_the_past_is_bounded_in_entries_and_in_the_tables_that_it_keeps(monkeypatch):
    visit = linked()
    for seed in range(1, 150):
        send(visit, seed=seed)
    assert len(visit.history.past) == 100
    monkeypatch.setattr(history, "LIMITS", Limits(megabytes=2))
    for seed in range(6):
        with_upload(measurements(8000, seed=seed), visit, f"{seed}.csv")
    assert [work.source.name for work in visit.history.past] == ["3.csv", "4.csv"]


def test_undo_says_what_it_changed():
    visit = with_upload()
    send(visit, learning_rate=1, seed=2)
    visit.change(lambda work: with_attempt(work, Attempt("line", guess="Miss some")))
    said = [visit.travel(-1) for _ in range(4)]
    assert said == ["a choice on Learn", "Learning rate and Seed", "the table", None]
