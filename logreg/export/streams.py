"""Files too large to hold. Each has a secret address, and is made piece by piece while a browser fetches it."""

from collections.abc import Callable, Iterator
from secrets import token_urlsafe
from threading import Timer
from weakref import WeakValueDictionary

FOLDER = "_streamed"
_SECONDS_TO_FETCH = 30

_streams: WeakValueDictionary[str, "Stream"] = WeakValueDictionary()


class Stream:
    """Its address answers for as long as a visitor's job keeps it."""

    def __init__(self, media_type: str, pieces: Callable[[], Iterator[bytes]]) -> None:
        self.media_type, self.pieces = media_type, pieces
        secret = token_urlsafe(32)
        self.address = f"{FOLDER}/{secret}"  # relative, so that it holds under any prefix
        _streams[secret] = self

    def handed_over(self) -> str:
        """Its address, which outlasts the job for long enough that the browser can start to fetch it."""
        keeper = Timer(_SECONDS_TO_FETCH, lambda: self)
        keeper.daemon = True
        keeper.start()
        return self.address


def stream_at(secret: str) -> Stream | None:
    return _streams.get(secret)
