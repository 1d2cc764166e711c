"""Keeps each tab's visit in memory under a secret, so that a reload finds it, and lets it go in time."""

import gc
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from time import monotonic, sleep
from typing import NamedTuple, Protocol

import pyarrow as pa

from logreg.limits import LIMITS
from logreg.state.link import Query
from logreg.state.source import Source
from logreg.state.visit import Visit

_KEPT_MINUTES = 30
FILE_LOST = f"Your file is no longer here: a server keeps it for up to {_KEPT_MINUTES} minutes after you leave."
_BYTES_A_VISIT = 2**18  # beside its tables; it also bounds how many are kept


class Greeting(NamedTuple):
    """What a tab says when it connects."""

    query: Query
    secret: str | None = None
    same_address: bool = False  # as the app last wrote in this tab
    had_file: bool = False


class Session(Protocol):
    """One load of the page, on the server."""

    def is_connected(self) -> bool: ...
    def close(self) -> None: ...


@dataclass
class _Kept:
    visit: Visit
    session: Session | None  # None once that has been closed
    last_seen: float


class Keeper:
    kept_seconds = 60.0 * _KEPT_MINUTES
    warm_seconds = 60.0  # until then a visit keeps its session, its dataset and its jobs too
    round_seconds = 10.0

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._kept: dict[str, _Kept] = {}
        self._lock = Lock()
        self._garbage = False  # whether something has gone since the last round

    def welcome(self, session: Session, greeting: Greeting) -> tuple[str, Visit]:
        """The tab's secret and its visit."""
        secret, earlier = self._claim(session, greeting.secret)
        visit = earlier if earlier and greeting.same_address else Visit.of_link(greeting.query, earlier)
        if greeting.had_file and not earlier:
            visit.file_lost = True
            visit.notes += [] if visit.work.awaits_file else [FILE_LOST]  # there the shell goes on saying it
        with self._lock:
            self._kept[secret] = _Kept(visit, session, self._clock())
        self.tidy()  # or a rush of visitors would pass the bound between two rounds
        return secret, visit

    def _claim(self, session: Session, secret: str | None) -> tuple[str, Visit | None]:
        with self._lock:
            kept = self._kept.get(secret or "")
            if not secret or not kept:
                return secrets.token_urlsafe(), None
            if kept.session and kept.session.is_connected():  # a copied tab, which goes its own way from here
                return secrets.token_urlsafe(), kept.visit.copy()
            self._end_session(kept)
            kept.session = session
            return secret, kept.visit

    def tidy(self) -> None:
        """Drop the visits that have been away too long, or longest if there is no room."""
        now, room = self._clock(), LIMITS.kept_megabytes * 2**20
        with self._lock:
            for secret, kept in sorted(self._kept.items(), key=lambda entry: -entry[1].last_seen):
                if kept.session and kept.session.is_connected():
                    kept.last_seen = now
                    continue
                away, size = now - kept.last_seen, _BYTES_A_VISIT + kept.visit.history.nbytes
                if away > self.kept_seconds or size > room:
                    del self._kept[secret]
                else:
                    room -= size
                    if not kept.session or away <= self.warm_seconds:
                        continue
                    kept.visit = _cooled(kept.visit)
                self._end_session(kept)
                self._garbage = True

    def tidy_for_ever(self) -> None:
        while True:
            sleep(self.round_seconds)
            if self._garbage:  # before tidying, because the server closes a session in its own time
                self._garbage = False
                gc.collect()  # a closed session hangs in reference cycles
                pa.default_memory_pool().release_unused()
            try:
                self.tidy()
            except Exception:  # or nothing would ever expire again
                logging.getLogger(__name__).exception("Could not free a visit.")

    def _end_session(self, kept: _Kept) -> None:
        if kept.session:
            kept.session.close()
        kept.session = None


def _cooled(visit: Visit) -> Visit:
    for held in visit.work.holdings():
        if isinstance(held, Source):
            held.table.cache.clear()
    return visit.copy()
