"""A scene is a tree of blocks that Python describes and the browser draws, and this is its form on the wire."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from logreg.metrics.thresholds import threshold_position
from logreg.numerics.loss import Array
from logreg.stage.buffers import Buffer, numbers

Block = dict[str, Any]

_STRETCHED_SECONDS = 6.0
_ALIGNMENT = 8  # typed arrays must start at a multiple of their item size


@dataclass(frozen=True)
class Request:
    """What the browser asked for."""

    whole: bool = True  # with the run's history; or else the last step will do
    resting: bool = False  # the sliders have been still for a moment, so work that can wait may go on
    moving: bool = False  # it came with changes
    width: int = 0  # of the stage, in pixels


@dataclass(frozen=True, eq=False)
class Scene:
    root: Block
    steps: Array = field(default_factory=lambda: np.zeros(1))  # the recorded steps
    first_frame: int = 0  # buffers by step start here: without the history, at the last one
    threshold: float = 0.5
    subject: str = ""  # a zoom lasts as long as it does
    run: str = ""  # when this or the subject changes, the playhead goes to the end
    opens_at_start: bool = False  # or else to step 0
    plays: bool = False  # from where it opens, without a press of Play
    opens_at_top: bool = False  # a new subject scrolls the page back up
    facts: dict[str, Any] = field(default_factory=dict)  # values or parts of texts, set as data- attributes
    more: Literal["now", "at rest"] | None = None  # when the browser should ask again
    training: bool = False
    presenting: bool = False
    step_in_address: bool = False


def blocks_in(block: Block | None) -> Iterator[Block]:
    """This one and all that it holds, in reading order."""
    if block:
        yield block
        for child in block.get("children", ()):
            yield from blocks_in(child)


def playback_times(steps: Array) -> Array:
    """The second at which each frame shows. Each tenfold of steps gets equal time, so early steps get most."""
    stretched = np.log1p(steps)
    dwell = np.maximum(_STRETCHED_SECONDS * np.diff(stretched) / max(stretched[-1], np.log1p(100)), 1 / 60)
    return np.r_[0, dwell.cumsum()]


def pack(scene: Scene, held: Collection[str] = (), **envelope: object) -> bytes:
    """With each buffer that the browser does not hold yet. `envelope` is what else the answer tells it."""
    text, buffers = described(scene, **envelope)
    sent = [buffer for key, buffer in buffers.items() if key not in held]
    listing = json.dumps([listed(buffer, buffer.content) for buffer in sent])
    return framed(f"{listing}\n{text}", [buffer.content for buffer in sent])


def described(scene: Scene, **envelope: object) -> tuple[str, dict[str, Buffer]]:
    """As JSON, and the buffers that this names by their keys."""
    buffers: dict[str, Buffer] = {}

    def refer(buffer: Buffer | np.generic) -> Any:
        if isinstance(buffer, np.generic):
            return buffer.item()
        buffers[buffer.key] = buffer
        return {"buffer": buffer.key}

    fields = {
        **vars(scene),
        "steps": numbers(scene.steps),
        "times": numbers(playback_times(scene.steps)),
        "threshold": threshold_position(scene.threshold),
        "thresholdValue": scene.threshold,
        "facts": scene.facts | {"state": "training" if scene.training else "draft" if scene.more else "ready"},
        **envelope,
    }
    return json.dumps(fields, default=refer, allow_nan=False), buffers


def listed(buffer: Buffer, content: bytes) -> list[Any]:
    return [buffer.key, buffer.type, buffer.shape, buffer.by, len(content)]


def framed(header: str, contents: Sequence[bytes]) -> bytes:
    """The length of the header, the header, and then the buffers that its first line lists."""
    parts = [len(header.encode()).to_bytes(_ALIGNMENT, "little"), header.encode(), *contents]
    return b"".join(chunk for part in parts for chunk in (part, bytes(-len(part) % _ALIGNMENT)))
