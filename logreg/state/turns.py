"""Requests that take turns finish sooner than ones that fight for the interpreter at every NumPy call."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, get_ident
from time import perf_counter

_LONGEST_TURN_SECONDS = 0.2  # nobody waits longer for one piece that cannot pause, such as inverting a large matrix
_QUIET_SECONDS = 0.3  # after another's turn, the server has their answer to send and their next move to expect
_REST_SECONDS, _LONGEST_REST_SECONDS = 0.25, 4.0


class Turns:
    """First come, first served."""

    def __init__(self) -> None:
        self._queue: dict[Event, int] = {}  # each place, and its thread; the first has the turn
        self._changing, self._begun = Lock(), 0.0
        self._last: dict[int, float] = {}  # when each of the last two visitors was served
        self._beside = 0  # how many pieces of work are going on outside the turns

    @contextmanager
    def taken(self, visitor: int) -> Iterator[None]:
        """It waits for as long as the queue moves. If all went ahead after a while, a busy server would thrash."""
        with self._queueing() as place:
            while (patience := self._begun + _LONGEST_TURN_SECONDS - perf_counter()) > 0 and not place.wait(patience):
                pass
            yield
            self._note(visitor)

    @contextmanager
    def beside(self) -> Iterator[None]:
        """For work that is waited for but cannot pause, such as reading a file. It holds up only background work."""
        with self._changing:
            self._beside += 1
        try:
            yield
        finally:
            with self._changing:
                self._beside -= 1

    @contextmanager
    def spare(self, visitor: int) -> Iterator[bool]:
        """For background work, which never waits. False if the server is not idle."""
        since = perf_counter() - _QUIET_SECONDS
        just_served = any(other != visitor and when > since for other, when in list(self._last.items()))
        if self._queue or self._beside or just_served:
            yield False
        else:
            with self._queueing() as place:
                yield place.is_set()

    def others_are_waiting(self) -> bool:
        return any(thread != get_ident() for thread in list(self._queue.values()))

    def rest_seconds(self) -> float:
        """How long a browser should wait before it asks for what can wait. The longer the queue, the longer."""
        return min(_REST_SECONDS * max(len(self._queue), 1), _LONGEST_REST_SECONDS)

    @contextmanager
    def _queueing(self) -> Iterator[Event]:
        place = Event()
        with self._changing:
            self._queue[place] = get_ident()
            self._call_the_first()
        try:
            yield place
        finally:
            with self._changing:
                del self._queue[place]
                self._call_the_first()

    def _call_the_first(self) -> None:
        first = next(iter(self._queue), None)
        if first and not first.is_set():
            self._begun = perf_counter()
            first.set()

    def _note(self, visitor: int) -> None:
        self._last.pop(visitor, None)
        self._last[visitor] = perf_counter()
        for earlier in list(self._last)[:-2]:
            self._last.pop(earlier, None)


TURNS = Turns()
