"""Recodes buffers so that they compress well. `decoded` in browser/store.js reverses it."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from logreg.numerics.loss import Array
from logreg.stage.buffers import Buffer

# Of the fractions that move with the step. What is dropped is noise to a compressor, and far less than a pixel.
_DROPPED_BITS = {"float32": 9, "float64": 24}
_LONGEST_TABLE = 2000
_LONGEST_HISTOGRAM = 20  # a longer row is a curve


class Recoded(NamedTuple):
    buffer: Buffer
    content: bytes
    coding: dict[str, Any] | None = None


def recoded(buffers: Iterable[Buffer]) -> Iterator[Recoded]:
    """Of the counts and rates by step and threshold, most follow from one or two others, and become look-up tables."""
    grids = []
    for buffer in buffers:
        if len(buffer.by) == 2:
            grids.append(buffer)
        else:
            yield _by_itself(buffer)
    grids.sort(key=lambda buffer: _bits(buffer).max())  # counts before the rates that follow from them
    for at, buffer in enumerate(grids):
        earlier = [other for other in grids[:at] if other.shape == buffer.shape and _bits(other).max() > 1]
        sums = (*combinations(earlier, 1), *combinations(earlier, 2))
        yield next(filter(None, (_looked_up(buffer, terms) for terms in sums)), None) or _differenced(buffer, 1)


def _by_itself(buffer: Buffer) -> Recoded:
    if buffer.type == "float32" and len(buffer.shape) == 2 and buffer.shape[1] > _LONGEST_HISTOGRAM:
        return _differenced(buffer, 1)
    if buffer.type not in _DROPPED_BITS or buffer.by != ("step",):
        return Recoded(buffer, buffer.content)
    if buffer.type == "float64":  # a weight changes little from step to step
        return _differenced(buffer, int(np.prod(buffer.shape[1:])))
    return Recoded(buffer, _bits(buffer).tobytes())


def _bits(buffer: Buffer) -> Array:
    bits = np.frombuffer(buffer.content, f"<u{np.dtype(buffer.type).itemsize}")
    dropped = _DROPPED_BITS.get(buffer.type)
    return (bits + (1 << dropped - 1)) >> dropped << dropped if dropped else bits


def _differenced(buffer: Buffer, lag: int) -> Recoded:
    """Each number less the one `lag` before it. All the first bytes come first, and so on."""
    bits = _bits(buffer)
    differences = np.concatenate([bits[:lag], bits[lag:] - bits[:-lag]])
    return Recoded(buffer, differences.view(np.uint8).reshape(-1, bits.itemsize).T.tobytes(), {"lag": lag})


def _looked_up(buffer: Buffer, terms: tuple[Buffer, ...]) -> Recoded | None:
    """As a table that the sum of `terms` indexes, if there is one."""
    if any(_bits(term).max() >= _LONGEST_TABLE for term in terms):
        return None
    bits, positions = _bits(buffer), np.sum([_bits(term) for term in terms], axis=0, dtype=np.intp)
    table = np.zeros(positions.max() + 1, bits.dtype)
    table[positions] = bits
    if not np.array_equal(table[positions], bits):
        return None
    return Recoded(buffer, table.tobytes(), {"lookUp": [term.key for term in terms]})
