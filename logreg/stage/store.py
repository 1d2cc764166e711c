"""Scenes that are worked out ahead, by their settings, as browser/store.js holds them.

They share their buffers. These are compressed in chunks, so that the browser unpacks only what it shows.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from logreg.metrics.thresholds import THRESHOLDS
from logreg.numerics.resumable import Resumable
from logreg.stage.buffers import Buffer, document
from logreg.stage.coding import Recoded, recoded
from logreg.stage.scene import Block, Scene, described, framed, listed

Values = Mapping[str, Any]  # where the controls are, by name
Reviser = Callable[[Block, Values], Block | None]

_CHUNK_BYTES = 150_000  # before compression


def compressed(content: bytes) -> str:
    return b64encode(zlib.compress(content)).decode()


@dataclass
class Entry:
    values: Values
    then: Values  # what else holds once it has been shown, such as a goal that is met
    description: str
    buffers: tuple[str, ...]


@dataclass
class Store:
    names: tuple[str, ...]  # of the values that decide the scene
    implied: Mapping[str, Values] = field(default_factory=dict)  # what else a change of each value changes
    snapped: tuple[str, ...] = ()  # values that go to the nearest that is held
    exact: bool = False  # or else digits that cannot be seen are dropped
    held: Collection[str] = ()  # buffers that the browser has already
    size: int = 0  # of the chunks so far, in bytes
    _keys: set[Hashable] = field(default_factory=set)
    _entries: list[Entry] = field(default_factory=list)  # still to be packed, as are the chunks
    _chunks: list[str] = field(default_factory=list)
    _chunk_count: int = 0
    _homes: dict[str, int] = field(default_factory=dict)  # each buffer's chunk
    _waiting: list[Buffer] = field(default_factory=list)

    def add(self, values: Values, scene: Scene, then: Values | None = None) -> None:
        description, buffers = described(scene)
        self._keep(*buffers.values())
        self._keys.add(self._key(values))
        self._entries.append(Entry(values, then or {}, description, tuple(buffers)))

    def after(self, values: Values, changes: Values) -> Values:
        implied = {name: value for changed in changes for name, value in self.implied.get(changed, {}).items()}
        return {**values, **implied, **changes}

    def holds(self, values: Values) -> bool:
        return self._key(values) in self._keys

    def packing(self, opening: Values, revised: Reviser | None = None) -> Resumable[dict[str, Any]]:
        """For JSON: the rules, and the scenes that have been added since it was last packed.

        `revised` may change the blocks of each scene, now that it is known which others there are.
        """
        entries = []
        for entry in self._entries:
            scene = json.loads(entry.description)
            self._keep(whole := document(scene | {"root": revised(scene["root"], entry.values)} if revised else scene))
            homes = sorted({self._homes[key] for key in (whole.key, *entry.buffers) if key not in self.held})
            values = [entry.values[name] for name in self.names]
            entries.append({"values": values, "then": entry.then, "description": whole.key, "chunks": homes})
            yield None
        self._compress()
        chunks, self._chunks, self._entries = self._chunks, [], []
        rules = {"names": self.names, "implied": self.implied, "snapped": self.snapped, "opening": opening}
        return rules | {"thresholds": THRESHOLDS.tolist(), "entries": entries, "chunks": chunks}

    def _key(self, values: Values) -> Hashable:
        return tuple(values[name] for name in self.names)

    def _keep(self, *buffers: Buffer) -> None:
        new = [buffer for buffer in buffers if buffer.key not in self._homes and buffer.key not in self.held]
        self._homes |= {buffer.key: self._chunk_count for buffer in new}
        self._waiting += new
        if sum(len(buffer.content) for buffer in self._waiting) >= _CHUNK_BYTES:
            self._compress()

    def _compress(self) -> None:
        waiting, self._waiting = self._waiting, []
        parts = [Recoded(buffer, buffer.content) for buffer in waiting] if self.exact else list(recoded(waiting))
        listing = [[*listed(buffer, content), coding] for buffer, content, coding in parts]
        self._chunks.append(compressed(framed(json.dumps(listing), [part.content for part in parts])))
        self._chunk_count += 1
        self.size += len(self._chunks[-1])
