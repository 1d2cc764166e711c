"""In an address, a list of columns that is too long to give by name, because proxies refuse long addresses."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from urllib.parse import urlencode

import numpy as np

from logreg.data.table import Table

_MOST_LETTERS = 1000
_PLACE = np.dtype("<i4")


def features_query(table: Table, features: Sequence[str]) -> dict[str, str | tuple[str, ...]]:
    """By name, or else by their places in the table, with a checksum in case the host's file changes."""
    if len(urlencode({"features": features}, doseq=True)) <= _MOST_LETTERS:
        return {"features": tuple(features)}
    strides = np.diff(table.frame.columns.get_indexer(list(features)), prepend=0).astype(_PLACE)
    packed = urlsafe_b64encode(zlib.compress(strides.tobytes(), 9)).decode().rstrip("=")
    return {"columns": f"{packed}.{_checksum(features)}"}


def features_from(table: Table, text: str) -> tuple[str, ...]:
    """Or a ValueError."""
    packed, _, checksum = text.partition(".")
    names = table.frame.columns
    try:
        strides = zlib.decompressobj().decompress(urlsafe_b64decode(packed + "=="), _PLACE.itemsize * len(names))
        features = tuple(names[np.frombuffer(strides, _PLACE).cumsum()])
    except (zlib.error, IndexError):
        raise ValueError("These are not places in this table.") from None
    if checksum != _checksum(features):
        raise ValueError("Other columns are now in these places.")
    return features


def _checksum(features: Sequence[str]) -> str:
    return format(zlib.crc32("\n".join(features).encode()), "x")
