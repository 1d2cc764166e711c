"""Results that are kept beside the value that they were worked out from, and go when it goes."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, Self, TypeVar, overload

from logreg.numerics.resumable import Resumable

Result = TypeVar("Result")


class Cache:
    """Keeps the `most` keys that were used last. It takes no lock: two threads may at worst do the same work.

    A key holds one `version` at a time, which suits results that are large or seldom wanted again.
    """

    def __init__(self, most: int | None = None) -> None:
        self._most = most
        self._entries: dict[Hashable, tuple[object, Any]] = {}

    def get(self, key: Hashable, make: Callable[[], Result], version: object = None) -> Result:
        entry = self._entry(key, version)
        return self._keep(key, version, entry[1] if entry else make())

    def awaited(
        self, key: Hashable, make: Callable[[], Resumable[Result]], version: object = None
    ) -> Resumable[Result]:
        """As `get`, for resumable work. Work that is given up leaves nothing behind."""
        entry = self._entry(key, version)
        return self._keep(key, version, entry[1] if entry else (yield from make()))

    def copy(self) -> "Cache":
        other = Cache(self._most)
        other._entries = dict(self._entries)
        return other

    def clear(self) -> None:
        self._entries.clear()

    def _entry(self, key: Hashable, version: object) -> tuple[object, Any] | None:
        entry = self._entries.get(key)
        return entry if entry and entry[0] == version else None

    def _keep(self, key: Hashable, version: object, result: Result) -> Result:
        self._entries.pop(key, None)
        self._entries[key] = version, result
        for oldest in list(self._entries)[: -self._most] if self._most else ():
            self._entries.pop(oldest, None)
        return result


class cached_property(Generic[Result]):
    """As in functools, which before Python 3.12 holds one lock for all instances, and so for all visitors."""

    def __init__(self, make: Callable[[Any], Result]) -> None:
        self._make, self.__doc__ = make, make.__doc__

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Result: ...
    def __get__(self, instance: object, owner: type) -> Self | Result:
        if instance is None:
            return self
        return vars(instance).setdefault(self._make.__name__, self._make(instance))
