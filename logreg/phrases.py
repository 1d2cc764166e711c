"""Counts, lists and long texts, as they stand in a sentence. Every layer's messages use these."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def first_few(texts: Iterable[str], most: int) -> str:
    first = list(islice(texts, most + 1))
    return ", ".join(first[:most]) + ", …" * (len(first) > most)


def examples(values: Iterable[Any], most: int = 3) -> str:
    """The first few of a user's values, each in quotes and cut short."""
    return first_few((f"“{shortened(str(value))}”" for value in values), most)
