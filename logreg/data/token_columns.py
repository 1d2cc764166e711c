"""Columns whose cells hold any number of tokens, each with a term of its own: several answers, and free text."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from logreg.data.numerals import Array
from logreg.data.origin import as_written
from logreg.data.read_as import ReadAs
from logreg.data.tokens import A_LONG_NUMBER, A_NUMBER, Tokenized, positions_among, tokenized
from logreg.data.values import find_labels
from logreg.limits import LIMITS

MOST_ANSWERS, MOST_WORDS = 50, 500
NOTHING = "(none)"
_FEWEST_WORDS, _AMPLE_WORDS = 30, 150
_FEWEST_ROWS_OF_AN_ANSWER, _FEWEST_ROWS_OF_A_WORD = 2, 3
_QUICK_CELLS = 4_000_000  # rows times words


@dataclass(frozen=True)
class TokenColumn(ABC):
    """A row's value is a frozenset of positions in `tokens`."""

    name: str
    tokens: tuple[str, ...]

    kind: ClassVar[ReadAs]
    typical: ClassVar[Any] = frozenset()  # a blank cell holds none, and is no gap
    missing_term: ClassVar[bool] = False

    @property
    def term_names(self) -> list[str]:
        return [f"{self.name} has {self.quoted(token)}" for token in self.tokens]

    @staticmethod
    def quoted(token: str) -> str:
        """As it stands in a sentence."""
        return token if token in (A_NUMBER, A_LONG_NUMBER) else f"“{token}”"

    def text_of(self, value: Any) -> str:
        return ", ".join(self.tokens[at] for at in sorted(value)) or NOTHING

    def each_alone(self) -> Array:
        """For each token, the value of a cell that holds it and no other."""
        return np.array([frozenset([at]) for at in range(len(self.tokens))], dtype=object)

    def restored(self, cells: pd.Series, written: pd.DataFrame | None) -> pd.Series:
        """As they were written, since a short file of answers such as 1,3 looks like one of numbers."""
        return as_written(cells, written, needed=False)

    def read(self, cells: pd.Series) -> Array:
        return self.fill(self._tokenized(cells))

    def fill(self, cut: Tokenized) -> Array:
        return cut.as_sets(self._positions(cut))

    @abstractmethod
    def faults(self, cells: pd.Series) -> dict[str, Array]: ...

    @abstractmethod
    def _tokenized(self, cells: pd.Series) -> Tokenized: ...

    @abstractmethod
    def _positions(self, cut: Tokenized) -> Array: ...


@dataclass(frozen=True)
class AnswersColumn(TokenColumn):
    separator: str

    kind = ReadAs.ANSWERS

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        cut = self._tokenized(cells)
        return {"rare or new answer": cut.holding(self._positions(cut) < 0)}

    def _tokenized(self, cells: pd.Series) -> Tokenized:
        return tokenized(cells, self.separator)

    def _positions(self, cut: Tokenized) -> Array:
        return find_labels(cut.vocabulary, self.tokens)


@dataclass(frozen=True)
class TextColumn(TokenColumn):
    kind = ReadAs.TEXT

    def faults(self, cells: pd.Series) -> dict[str, Array]:
        cut = self._tokenized(cells)
        return {"no known word": ~cut.holding(self._positions(cut) >= 0)}

    def _tokenized(self, cells: pd.Series) -> Tokenized:
        return tokenized(cells, None)

    def _positions(self, cut: Tokenized) -> Array:
        return positions_among(cut.vocabulary, self.tokens)


def fit_answers_column(name: str, cut: Tokenized, separator: str) -> AnswersColumn:
    counts = cut.counts()
    kept = _commonest(cut, counts, counts >= _FEWEST_ROWS_OF_AN_ANSWER, MOST_ANSWERS)
    return AnswersColumn(name, tuple(sorted(kept, key=str.casefold)), separator)


def fit_text_column(name: str, cut: Tokenized, answers: Array) -> TextColumn:
    """Each class has an equal say in which words are common, or a rare class would have none of its own.

    There are no more words than rows of the rarer class, and fewer in a long table, which would otherwise be slow.
    """
    rows, yes = len(answers), int(answers.sum())
    shares = cut.counts(np.where(answers == 1, 1 / max(yes, 1), 1 / max(rows - yes, 1)))
    wanted = max(_FEWEST_WORDS, min(MOST_WORDS, yes, rows - yes, max(_AMPLE_WORDS, _QUICK_CELLS // rows)))
    most = min(wanted, LIMITS.terms // 2, LIMITS.cells // (3 * rows))  # which leaves room for test rows and columns
    return TextColumn(name, tuple(_commonest(cut, shares, cut.counts() >= _FEWEST_ROWS_OF_A_WORD, most)))


def _commonest(cut: Tokenized, sizes: Array, allowed: Array, most: int) -> list[str]:
    """One that every row holds says nothing. Ties go by spelling, so that the order of the rows has no say."""
    varying = np.flatnonzero(allowed & (cut.counts() < len(cut.cells)))
    ranked = sorted(zip((-sizes[varying].round(9)).tolist(), (cut.vocabulary[at] for at in varying), strict=True))
    return [token for _, token in ranked[:most]]
