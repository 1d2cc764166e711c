"""Recodes buffers so that they compress well. `decoded` in browser/store.js reverses it."""

from typing import Any

import numpy as np

from logreg.numerics.loss import Array
from logreg.stage.buffers import Buffer

# Of the fractions that move with the step. What is dropped is noise to a compressor, and far less than a pixel.
_DROPPED_BITS = {"float32": 9, "float64": 24}
_LONGEST_TABLE = 2000

Coding = dict[str, Any] | None


def recoded(buffer: Buffer, earlier: list[Buffer]) -> tuple[bytes, Coding]:
    """A buffer that follows from an `earlier` one is a look-up table. Any other holds differences, byte by byte."""
    if buffer.type == "json" or not buffer.by:
        return buffer.content, None
    values = _bits(buffer)
    if len(buffer.by) == 2:
        for other in earlier:
            if (other.by, other.shape) == (buffer.by, buffer.shape) and (table := _table(_bits(other), values)):
                return table, {"lookUp": other.key}
    if dropped := _DROPPED_BITS.get(buffer.type):
        values = (values + (1 << dropped - 1)) >> dropped << dropped
    # Counts change little from one threshold to the next, and so does a curve along its length. A few weights do not.
    row = buffer.shape[-1]
    lag = 1 if len(buffer.shape) == 1 or len(buffer.by) == 2 or (buffer.type == "float32" and row > 20) else row
    if buffer.type == "uint8" and len(buffer.by) == 1:  # flags
        return buffer.content, None
    differences = np.concatenate([values[:lag], values[lag:] - values[:-lag]])
    return differences.view(np.uint8).reshape(-1, values.itemsize).T.tobytes(), {"lag": lag}


def _bits(buffer: Buffer) -> Array:
    return np.frombuffer(buffer.content, f"<u{np.dtype(buffer.type).itemsize}")


def _table(positions: Array, values: Array) -> bytes | None:
    """The table that gives `values` at `positions`, if there is one."""
    if positions.max() >= _LONGEST_TABLE:
        return None
    table = np.zeros(int(positions.max()) + 1, values.dtype)
    table[positions] = values
    return table.tobytes() if np.array_equal(table[positions], values) else None
