"""Files too large to hold. Each has a secret address, and is made piece by piece while a browser fetches it."""

from collections.abc import Callable, Iterator
from secrets import token_urlsafe
from weakref import WeakValueDictionary

FOLDER = "_streamed"

_streams: WeakValueDictionary[str, "Stream"] = WeakValueDictionary()


class Stream:
    """Its address answers for as long as a visitor's job keeps it."""

    def __init__(self, media_type: str, pieces: Callable[[], Iterator[bytes]]) -> None:
        self.media_type, self.pieces = media_type, pieces
        secret = token_urlsafe(32)
        self.address = f"{FOLDER}/{secret}"  # relative, so that it holds under any prefix
        _streams[secret] = self


def stream_at(secret: str) -> Stream | None:
    return _streams.get(secret)
