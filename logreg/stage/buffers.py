"""The arrays and figures that a scene refers to. The browser keeps them by content, so none is sent twice running."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

Dimension = Literal["step", "threshold"]


@dataclass(frozen=True, eq=False)
class Buffer:
    """The browser looks up the leading axes, named in `by`, at the step and the threshold on show."""

    key: str
    type: str  # a NumPy type such as "float32", or "json"
    shape: tuple[int, ...]
    by: tuple[Dimension, ...]
    content: bytes


def _buffer(kind: str, shape: tuple[int, ...], by: tuple[Dimension, ...], content: bytes) -> Buffer:
    digest = sha256(repr((kind, shape, by)).encode())
    digest.update(content)
    return Buffer(digest.hexdigest()[:16], kind, shape, by, content)


def numbers(values: ArrayLike, *by: Dimension) -> Buffer:
    """Floats keep their precision; whole numbers take the smallest type that holds them."""
    array = np.asarray(values)
    if array.dtype.kind != "f":
        fits = array.size and array.min() >= 0 and array.max() < 2**32
        array = array.astype(np.min_scalar_type(int(array.max())) if fits else np.float64)
    return _buffer(array.dtype.name, array.shape, by, array.tobytes())


def words(texts: Sequence[str], *by: Dimension) -> Buffer:
    """Plain texts: one per step or per threshold, or a list to look into."""
    return _buffer("json", (len(texts),), by, json.dumps(list(texts)).encode())


def document(content: dict[str, Any]) -> Buffer:
    """A Plotly figure as a dict."""
    return _buffer("json", (), (), json.dumps(content, default=lambda array: array.tolist()).encode())
