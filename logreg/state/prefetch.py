"""Works out the scenes at a slider's other stops while the server is idle, for the browser to show without asking.

Each is built by the stage's own functions on a fork of the visit, so it is the scene that the move then gives.
"""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from threading import Lock
from time import perf_counter, thread_time
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from logreg.errors import InputError
from logreg.numerics.resumable import completed
from logreg.stage.scene import Request, Scene, blocks_in
from logreg.stage.store import Store
from logreg.state.staging import Changes, Staging
from logreg.state.visit import Visit
from logreg.state.work import Work

# For all the sliders of one work.
_BUDGET_BYTES = 1_000_000
_BUDGET_SECONDS = 4.0  # of the processor

_MOST_CELLS = 3e6  # on a larger table the budget buys few stops, and another batch size may copy the table
_ANSWER_SECONDS = 0.1
_NEW_GESTURE = "prefetched"

_by_token: WeakValueDictionary[str, "Prefetch"] = WeakValueDictionary()


class Wanted(NamedTuple):
    """From browser/prefetch.js."""

    slider: str
    position: int
    most: int  # stops, this time
    width: int
    held: Collection[str] | None = None  # the browser's buffers, if it has no store for this slider yet


@dataclass
class _Filling:
    store: Store
    left: set[int]  # positions
    begun: dict[int, tuple[Visit, Work]] = field(default_factory=dict)  # stops whose jobs need more turns


class Prefetch:
    """The scenes that one gesture can lead to from one work. The browser knows it by its token."""

    def __init__(self, visit: Visit, staging: Staging, stops: Mapping[str, list[Any]], gesture: str) -> None:
        self.token, self.work, self.stops = secrets.token_urlsafe(), visit.work, stops
        self._base, self._staging, self._reached = visit.fork(), staging, visit.work
        self.provisional = visit.jobs.outdated  # its scenes show a result that is about to be replaced
        self._gesture = gesture
        self._fillings: dict[str, _Filling] = {}
        self._bytes, self._seconds, self._in_use = 0, 0.0, Lock()
        _by_token[self.token] = self

    @classmethod
    def offered(cls, visit: Visit, staging: Staging, scene: Scene, gesture: str = _NEW_GESTURE) -> "Prefetch | None":
        """For the next gesture, or for the rest of this one. None if it would not pay."""
        stops = {block["name"]: block["stops"] for block in blocks_in(scene.root) if block["kind"] == "slider"}
        small = visit.work.data.train.rows.size <= _MOST_CELLS
        return cls(visit, staging, stops, gesture) if stops and small and scene.more != "now" else None

    @staticmethod
    def of_token(token: str) -> "Prefetch | None":
        return _by_token.get(token)

    def leads_to(self, work: Work, changes: Changes) -> bool:
        """Whether its scenes still hold for a gesture that has come to this work, lastly by these changes."""
        if work not in (self.work, self._reached):
            moved = (self._moved(name, value) for name, value in changes.items() if name in self.stops)
            if not any(visit and visit.work == work for visit in moved):
                return False
        self._reached = work
        return True

    def next_scenes(self, wanted: Wanted) -> dict[str, Any]:
        """Some more of the store, nearest stops first, and when to ask for the rest."""
        with self._in_use:
            name, began = wanted.slider, thread_time()
            if wanted.held is not None or name not in self._fillings:
                store = Store((name,), exact=True, held=frozenset(wanted.held or ()))
                self._fillings[name] = _Filling(store, set(range(len(self.stops[name]))))
            filling = self._fillings[name]
            size = filling.store.size
            idle = self._affordable and self._fill(filling, wanted)
            packed = completed(filling.store.packing({}))
            self._bytes += filling.store.size - size
            self._seconds += thread_time() - began
            more = ("now" if idle else "later") if filling.left and self._affordable else None
            return {"store": packed, "more": more}

    @property
    def _affordable(self) -> bool:
        return self._bytes < _BUDGET_BYTES and self._seconds < _BUDGET_SECONDS

    def _fill(self, filling: _Filling, wanted: Wanted) -> bool:
        """False if it had to give way."""
        name, deadline = wanted.slider, perf_counter() + _ANSWER_SECONDS
        # The stop that the slider is on is wanted only on the way back, so it comes after its neighbours.
        nearest = sorted(filling.left, key=lambda at: (at not in filling.begun, abs(at - wanted.position) or 1.5))
        for at in nearest[: wanted.most]:
            value = self.stops[name][at]
            if at not in filling.begun and (visit := self._moved(name, value)):
                filling.begun[at] = visit, visit.work
            if at in filling.begun:
                visit, work = filling.begun[at]
                with visit.jobs.spare_turn(deadline - perf_counter()) as idle:
                    scene = self._scene(visit, wanted.width) if idle else None
                if not idle or visit.jobs.unfinished:
                    return idle
                if scene and visit.work == work:  # or else the server must hear of it, as of a lesson's goal
                    filling.store.add({name: value}, scene)
                del filling.begun[at]
            filling.left.remove(at)
            if perf_counter() > deadline:
                break
        return True

    def _moved(self, name: str, value: Any) -> Visit | None:
        visit, move = self._base.fork(), self._staging.move
        if not move(visit, {name: value}, self._gesture):
            return None
        if visit.work == self.work:  # a slider comes to its own stop only by leaving it first
            move(visit, {name: next((stop for stop in self.stops[name] if stop != value), value)}, self._gesture)
            move(visit, {name: value}, self._gesture)
        return visit

    def _scene(self, visit: Visit, width: int) -> Scene | None:
        try:
            return self._staging.scene(visit, Request(moving=True, width=width))
        except InputError:
            return None


@dataclass
class Prefetches:
    """One page's two: for the next gesture, and for the one under way."""

    offered: Prefetch | None = None
    kept: Prefetch | None = None

    def renewed(
        self, visit: Visit, staging: Staging, scene: Scene, in_use: str | None, move: Mapping[str, Any] | None
    ) -> dict[str, str | None]:
        """Their tokens, to go with this scene. `move` is the last that led to it."""
        used = next((each for each in (self.offered, self.kept) if each and each.token == in_use), None)
        self.kept = used if used and used.leads_to(visit.work, move["changes"] if move else {}) else None
        if move and not self.kept:
            self.kept = Prefetch.offered(visit, staging, scene, move["gesture"])
        if not self.offered or self.offered.provisional or self.offered.work != visit.work:
            self.offered = Prefetch.offered(visit, staging, scene)
        tokens = {name: each.token if each else None for name, each in vars(self).items()}
        return tokens | {"gesture": move["gesture"] if move else None}
