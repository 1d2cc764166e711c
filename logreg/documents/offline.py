"""Makes a scene fit for a page with no server: its jobs are run to their end, and only controls that work are kept."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from logreg.numerics.resumable import Resumable
from logreg.stage.scene import Block
from logreg.stage.store import Store, Values
from logreg.state.jobs import Jobs

Result = TypeVar("Result")
Stops = Mapping[str, Mapping[Any, str]]  # for each control, its values in order, with their words


def finishing(jobs: Jobs, ask: Callable[[], Result]) -> Resumable[Result]:
    """What `ask` gives once none of its jobs wants more time. They are this work's own, so they take no turns."""
    while True:
        jobs.unfinished = None
        result = ask()
        yield None
        if not jobs.unfinished:
            return result


def _has_controls(block: Block | None) -> bool:
    return bool(block and ("name" in block or "changes" in block or any(map(_has_controls, block.get("children", ())))))


@dataclass(frozen=True)
class WorkingControls:
    store: Store
    stops: Stops
    meaning: Callable[[Values], Values | None] = dict  # of what a button sends
    free: Sequence[str] = ()  # values that the browser keeps, but that need no other scene
    pitches: Mapping[str, Sequence[float]] | None = None  # how far apart the places of each set of handles are

    def kept(self, block: Block | None, values: Values) -> Block | None:
        if not block:
            return None
        match block:
            case {"kind": "group" | "menu" | "fold", "children": children}:
                kept = [self.kept(child, values) for child in children]
                emptied = not any(map(_has_controls, kept)) if block["kind"] == "menu" else any(children) > any(kept)
                return None if emptied else block | {"children": kept}
            case {"kind": "slider" | "select", "name": name}:
                return self._on_the_grid(block, values[name]) if len(self.stops.get(name, ())) > 1 else None
            case {"kind": "toggle", "name": name, "value": value}:
                return block if self._works({name: not value}, values) else None
            case {"kind": "button", "changes": sent}:
                changes = sent and self.meaning(sent)
                return block | {"changes": changes} if changes and self._works(changes, values) else None
            case {"kind": "chart"}:
                handles = block.get("handles")
                pitch = handles and (self.pitches or {}).get(handles["name"])
                return block | {"click": None, "handles": handles | {"pitch": pitch} if handles and pitch else None}
            case {"kind": "entry" | "longEntry" | "tools"}:
                return None
        return block

    def _works(self, changes: Values, values: Values) -> bool:
        known = all(name in (*self.store.names, *self.free) for name in changes)
        return known and self.store.holds(self.store.after(values, changes))

    def _on_the_grid(self, block: Block, value: Any) -> Block:
        stops = self.stops[block["name"]]
        offered = {"stops": list(stops), "texts": list(stops.values()), "position": list(stops).index(value)}
        if mark := block.get("mark"):
            logs = np.log(block["stops"])
            marked = np.interp(mark[0], np.linspace(0, 1, len(logs)), logs)
            share = float(np.interp(marked, np.log(list(stops)), np.linspace(0, 1, len(stops)), np.nan, np.nan))
            mark = None if np.isnan(share) else (share, mark[1])
        return block | offered | {"mark": mark, "typed": False}
