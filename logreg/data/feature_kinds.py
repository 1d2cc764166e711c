"""Which kinds a column could be read as, and how it is read in each of them."""

from logreg.data.choices import Choices
from logreg.data.kinds import DATES, EMPTY, ColumnKind, as_numeric, kind_of
from logreg.data.read_as import ReadAs
from logreg.data.table import Table
from logreg.data.values import as_numerals, sample_of


def usual_kind(table: Table, name: str) -> ReadAs:
    """How it is read unless another kind is chosen."""
    return feature_kind(table, name, None).read_as


def possible_kinds(table: Table, name: str) -> tuple[ReadAs, ...]:
    """What a menu offers for this column, with the usual kind first."""
    return table.cache.get((possible_kinds, name), lambda: _possible_kinds(table, name))


def with_kind(table: Table, choices: Choices, name: str, kind: str) -> Choices:
    """These choices with one column read in another way. Its usual kind is not recorded."""
    return choices.but(kinds=choices.kinds_with(name, None if kind == usual_kind(table, name) else kind))


def feature_kind(table: Table, name: str, chosen: ReadAs | None) -> ColumnKind:
    if chosen is ReadAs.CATEGORY:
        return ColumnKind(chosen, kind_of(table, name).unfit)
    return kind_of(table, name) if chosen is None else as_numeric(table, name)


def _possible_kinds(table: Table, name: str) -> tuple[ReadAs, ...]:
    numbers = (ReadAs.NUMBER,) * _could_be_numbers(table, name)
    return tuple(dict.fromkeys((usual_kind(table, name), *numbers, ReadAs.CATEGORY)))


def _could_be_numbers(table: Table, name: str) -> bool:
    found = kind_of(table, name)
    if found.numeric or found.unfit in (DATES, EMPTY):
        return found.numeric
    # Thinned first, because sampling a long text column would copy it.
    cells = table.frame[name]
    cells = sample_of(cells.iloc[:: 1 + len(cells) // 20_000]).drop_duplicates()
    return bool(as_numerals(cells, loose=True).valid.any())
