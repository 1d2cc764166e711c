"""Cutting cells into tokens: the answers in "Phone, Shop", or the words of a message."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.numerals import Array
from logreg.data.spelling import ALWAYS_GAPS, key_of, tidy
from logreg.data.values import distinct, label_of

SEPARATORS = ";|,+/"
A_NUMBER, A_LONG_NUMBER = "(a number)", "(a long number)"
_LONGEST_WORD = 30
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, in which each character stands for a word
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"  # vowel signs are no \w
_LETTER = rf"(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])"
_WORD = re.compile(rf"[{_UNSPACED}£$€¥₹%!?\U0001f300-\U0001faff]|\d+|{_LETTER}+(?:'{_LETTER}+)?")
_ASCII_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|[$%!?]")  # the same, in half the time
_AS_A_LIST = re.compile(r"\[(.*)\]|\{(.*)\}", re.DOTALL)


class Tokenized(NamedTuple):
    """Each different cell's tokens, end to end."""

    cells: Array  # for each row, the position of its cell; the last is the blank one
    starts: Array  # where each cell's tokens start in `tokens`, and where the last one's end
    tokens: Array  # positions in `vocabulary`
    vocabulary: list[str]

    def of_rows(self, rows: Array | slice) -> "Tokenized":
        return self._replace(cells=self.cells[rows])

    def counts(self, weights: Array | None = None) -> Array:
        """For each token, the number of rows that hold it, or the sum of their weights."""
        of_cells = np.bincount(self.cells, weights, len(self.starts) - 1)
        return np.bincount(self.tokens, np.repeat(of_cells, np.diff(self.starts)), len(self.vocabulary))

    def holding(self, among: Array) -> Array:
        """A mask of the rows that hold any token in this mask over the vocabulary."""
        return (np.diff(np.append(0, np.cumsum(among[self.tokens]))[self.starts]) > 0)[self.cells]

    def as_sets(self, positions: Array) -> Array:
        """For each row, a frozenset of the `positions` of its tokens. A token at -1 is left out."""
        found = positions[self.tokens]
        kept, starts = found[found >= 0].tolist(), np.append(0, np.cumsum(found >= 0))[self.starts].tolist()
        sets = np.empty(len(starts) - 1, dtype=object)
        sets[:] = [frozenset(kept[start:end]) for start, end in pairwise(starts)]
        return sets[self.cells]


def words_in(text: str) -> list[str]:
    """In lower case. Digits count by their length alone, since the next phone number will be another."""
    if text.isascii():
        found = _ASCII_WORD.findall(text.lower())
    else:
        found = _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'"))
    return [
        (A_LONG_NUMBER if len(word) > 4 else A_NUMBER) if word.isdecimal() else word
        for word in found
        if len(word) <= _LONGEST_WORD
    ]


def answers_in(text: str, separator: str) -> list[str]:
    """A separator inside brackets belongs to its answer. A program's list, such as ['a', 'b'], is read too."""
    listed = _AS_A_LIST.fullmatch(text.strip())
    text = (listed[1] or listed[2] or "") if listed else text
    parts = re.split(rf"{re.escape(separator)}(?![^()]{{0,200}}\))", text) if "(" in text else text.split(separator)
    answers = (tidy(part).strip("'\"") if listed else tidy(part) for part in parts)
    return [answer for answer in answers if key_of(answer) not in ALWAYS_GAPS]


def tokenized(cells: pd.Series, separator: str | None) -> Tokenized:
    """Into answers, each in the first of its spellings, or without a separator into words."""
    if separator is None:
        return _tokenized(cells, words_in)
    spellings: dict[str, str] = {}
    split = partial(answers_in, separator=separator)
    return _tokenized(cells, lambda text: [spellings.setdefault(key_of(each), each) for each in split(text)])


def _tokenized(cells: pd.Series, split: Callable[[str], Iterable[str]]) -> Tokenized:
    codes, values = distinct(cells)
    vocabulary: dict[str, int] = {}
    tokens, starts = array("i"), [0]
    for value in values.tolist():
        tokens.extend({vocabulary.setdefault(token, len(vocabulary)) for token in split(label_of(value))})
        starts.append(len(tokens))
    blank = len(values)
    return Tokenized(
        np.where(codes < 0, blank, codes), np.array([*starts, len(tokens)]), np.array(tokens), [*vocabulary]
    )


def flattened(sets: Array) -> tuple[Array, Array]:
    """For each member of each set, the position of its set, and the member."""
    holders = np.repeat(np.arange(len(sets)), np.fromiter(map(len, sets), np.intp, len(sets)))
    return holders, np.fromiter(chain.from_iterable(sets), np.intp, len(holders))


def positions_among(wanted: Sequence[str], known: Sequence[str]) -> Array:
    position = {token: at for at, token in enumerate(known)}
    return np.array([position.get(token, -1) for token in wanted], dtype=np.intp)
