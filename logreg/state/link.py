"""How a value is spelt in an address, and a reader that falls back on a default for one that cannot be used."""

from collections.abc import Callable
from typing import Any

from logreg.settings import Rule

Query = dict[str, list[str]]

NOTHING = "none"  # a rule that is off, or an empty list
_WORDS = {"all": None, "on": True, "off": False}


class Link:
    """A query that is being read. A value that cannot be used falls back, and is named in `refused`."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.refused: list[str] = []

    def attempt(self, name: str, read: Callable[[list[str]], Any], otherwise: Any) -> Any:
        try:
            return read(self.query[name]) if self.query.get(name) else otherwise
        except ValueError:
            self.refused.append(name)
            return otherwise

    def single(self, name: str, rule: Rule, otherwise: Any) -> Any:
        return self.attempt(name, lambda texts: rule.check(parsed(texts[-1])), otherwise)


def written(value: Any) -> str:
    return next(
        (word for word, meaning in _WORDS.items() if value is meaning),
        str(value).removesuffix(".0") if isinstance(value, float) else str(value),
    )


def parsed(text: str) -> Any:
    try:
        return float(text)
    except ValueError:
        return _WORDS.get(text, text)
