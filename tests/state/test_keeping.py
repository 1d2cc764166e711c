"""A tab finds its work again for half an hour, nobody else does, and then it is freed."""

import weakref
from types import SimpleNamespace
from urllib.parse import parse_qs

import pytest

from logreg.limits import Limits
from logreg.state import keeping
from logreg.state.keeping import FILE_LOST, Greeting, Keeper
from tests.samples import measurements
from tests.visits import finished, send, with_upload


class Server:
    def __init__(self):
        self.now, self.connected, self.closed, self.sessions = 0, set(), [], 0
        self.keeper = Keeper(lambda: self.now)

    def open(self, query="", secret=None, same_address=False, had_file=False):
        self.sessions += 1
        self.connected.add(name := f"session {self.sessions}")
        session = SimpleNamespace(is_connected=lambda: name in self.connected, close=lambda: self.closed.append(name))
        return self.keeper.welcome(session, Greeting(parse_qs(query), secret, same_address, had_file))

    def leave_for(self, minutes):
        self.keeper.tidy()
        self.connected.clear()
        self.now += 60 * minutes
        self.keeper.tidy()


@pytest.fixture
def server():
    return Server()


@pytest.fixture
def secret(server):
    secret, visit = server.open()
    send(with_upload(visit=visit), learning_rate=2)
    visit.change(lambda work: work.pinned())
    return secret


@pytest.mark.parametrize("minutes", [0, 29])
def test_a_reload_finds_the_file_the_work_and_its_history(server, secret, minutes):
    server.leave_for(minutes)
    again, visit = server.open("data=own&learning_rate=2", secret, same_address=True)
    assert (again, visit.work.source.name, visit.work.pin_number) == (secret, "secret.csv", 1)
    assert server.closed == ["session 1"]
    visit.travel(-2)
    assert finished(visit).settings.learning_rate == 0.5


def test_an_open_tab_is_kept_however_long_it_is_idle(server, secret):
    server.now += 10**6
    server.leave_for(1)
    assert server.open("data=own", secret, same_address=True)[1].work.source.file


@pytest.mark.parametrize("guess", [None, "", "guessed"])
def test_nobody_else_gets_the_file(server, secret, guess):
    theirs, visit = server.open("data=own&learning_rate=2", guess, same_address=True)
    assert theirs not in (secret, guess)
    assert (visit.work.on_table("own"), visit.work.awaits_file, visit.file_lost) == (None, True, False)


def test_a_copied_tab_gets_a_secret_of_its_own_and_goes_its_own_way(server, secret):
    other, copy = server.open("data=own", secret, same_address=True)
    send(copy, learning_rate=9)
    server.leave_for(0)
    assert other != secret and copy.work.source.name == "secret.csv"
    assert server.open("data=own", secret, same_address=True)[1].work.settings.learning_rate == 2


def test_another_link_wins_and_the_file_stays_under_table(server, secret):
    server.leave_for(0)
    _, visit = server.open("data=moons&seed=3", secret)
    assert (visit.work.source.key, visit.work.settings.seed) == ("moons", 3)
    assert visit.work.on_table("own").settings.learning_rate == 2


def test_another_link_for_an_own_file_puts_its_settings_on_the_kept_file(server, secret):
    server.leave_for(0)
    work = server.open("data=own&seed=3", secret)[1].work
    assert (work.source.name, work.settings.seed, work.settings.learning_rate) == ("secret.csv", 3, 0.5)


def test_after_half_an_hour_the_table_is_freed_and_the_tab_is_told(server):
    secret, visit = server.open()
    finished(with_upload(visit=visit))
    data, table = weakref.ref(visit.work.data), weakref.ref(visit.work.source.table)
    del visit
    server.leave_for(2)
    assert data() is None and table() is not None
    server.leave_for(29)
    assert table() is None
    _, visit = server.open("data=own&seed=3", secret, same_address=True, had_file=True)
    assert (visit.file_lost, visit.work.source.key, visit.work.settings.seed) == (True, "tumours", 3)
    assert server.open("data=ring", secret, same_address=True, had_file=True)[1].notes == [FILE_LOST]


def test_those_who_left_first_make_room(server, monkeypatch):
    monkeypatch.setattr(keeping, "LIMITS", Limits(kept_megabytes=3))
    secrets = []
    for seed in range(5):
        secret, visit = server.open()
        with_upload(measurements(8000, seed=seed), visit)
        secrets.append(secret)
        server.leave_for(1)
    kept = [bool(server.open("data=own", secret, same_address=True)[1].work.source.file) for secret in secrets]
    assert kept == [False, False, False, True, True]


def test_a_link_to_an_example_keeps_what_no_address_holds(server):
    secret, visit = server.open("data=penguins&seed=2")
    visit.change(lambda work: work.pinned().planned(to_catch=0.5))
    for query in ("data=spam", "data=penguins&seed=2"):
        server.leave_for(0)
        work = server.open(query, secret)[1].work
    assert (work.pin_number, work.plan.to_catch) == (1, 0.5)
