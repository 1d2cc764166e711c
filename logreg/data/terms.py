"""The terms of the model: the intercept, each number and its gaps, each category but the first, then products."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice

from logreg.data.columns import CategoryColumn, Column, NumberColumn
from logreg.errors import InputError
from logreg.limits import LIMITS

Powers = tuple[tuple[int, int], ...]  # (position of a column, exponent)


@dataclass(frozen=True)
class Term:
    name: str
    powers: Powers = ()
    level: tuple[int, int] | None = (
        None  # (position of a column, position of its level or token); 1 for a number's gaps
    )

    @property
    def columns(self) -> tuple[int, ...]:
        return (self.level[0],) if self.level else tuple(column for column, _ in self.powers)


def list_terms(columns: Sequence[Column], degree: int) -> tuple[Term, ...]:
    terms = list(islice(_all_terms(columns, degree), LIMITS.terms + 2))
    if len(terms) - 1 > LIMITS.terms:
        raise InputError(
            f"These columns make more than {LIMITS.terms:,} terms at degree {degree}. "
            "Use fewer columns or a lower degree."
        )
    return tuple(_with_unique_names(terms))


def count_terms(columns: Sequence[Column], degree: int) -> int:
    """Without the intercept. Counting stops at the first term over the limit."""
    return sum(1 for _ in islice(_all_terms(columns, degree), 1, LIMITS.terms + 2))


def _all_terms(columns: Sequence[Column], degree: int) -> Iterator[Term]:
    yield Term("intercept")
    numbers = {}
    for position, column in enumerate(columns):
        if isinstance(column, NumberColumn):
            numbers[position] = column
            yield Term(column.term_name, ((position, 1),))
            if column.missing_term:
                yield Term(column.term_names[1], level=(position, 1))
        else:
            first = 1 if isinstance(column, CategoryColumn) else 0  # a category's first level is the reference
            for level, name in enumerate(column.term_names, first):
                yield Term(name, level=(position, level))
    for total in range(2, degree + 1):
        for factors in combinations_with_replacement(numbers, total):
            powers = tuple(Counter(factors).items())
            if not any(exponent > 1 and numbers[at].two_valued for at, exponent in powers):
                parts = (numbers[at].term_name + (f"^{exponent}" if exponent > 1 else "") for at, exponent in powers)
                yield Term("*".join(parts), powers)


def _with_unique_names(terms: list[Term]) -> Iterator[Term]:
    """A column may itself be called "intercept" or "a*b"."""
    taken: set[str] = set()
    for term in terms:
        name = term.name
        while name in taken:
            name += "'"
        taken.add(name)
        yield Term(name, term.powers, term.level)
