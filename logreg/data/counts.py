"""Which column says how many cases each row of a cross table stands for."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.choices import AUTO, Choices
from logreg.data.column_kind import AN_ID, ROW_NUMBER
from logreg.data.count_cells import (
    WIDEST,
    cannot_count,
    counts_in,
    distinct,
    holds_counts,
    is_named,
    mostly_numbers,
    names_a_share,
)
from logreg.data.kinds import kind_of, numbers_of
from logreg.data.spelling import words_of
from logreg.data.subjects import repeating_ids
from logreg.data.table import Table
from logreg.data.trials import trials_column
from logreg.errors import InputError

_FREQUENCIES = {
    *("freq", "frequency", "frequencies", "fweight", "häufigkeit", "haeufigkeit", "effectif", "effectifs", "fréquence"),
    *("frequence", "frecuencia", "frequência", "frequencia", "frequenza", "frequentie", "frekvens", "frekans"),
    *("liczebność", "četnost", "частота", "频数", "頻度", "度数", "빈도", "التكرار"),
}
_COUNTS = {
    *_FREQUENCIES,
    *("count", "counts", "cnt", "n", "anzahl", "nombre", "nb", "cantidad", "recuento", "conteo", "quantidade"),
    *("contagem", "conteggio", "aantal", "antal", "antall", "lukumäärä", "liczba", "počet", "sayı", "adet", "jumlah"),
    *(
        "количество",
        "кількість",
        "число",
        "πλήθος",
        "人数",
        "人數",
        "数量",
        "计数",
        "件数",
        "인원",
        "건수",
        "عدد",
        "العدد",
    ),
}
# As often an amount or a label as a number of cases.
_COUNTED = {
    *("num", "number", "numero", "número", "total", "cases", "observations", "obs", "people", "persons", "patients"),
    *("subjects", "students", "applicants", "respondents", "customers", "rows", "personen", "fälle", "personnes"),
    *("personas", "casos", "pessoas", "persone"),
}
# As often a measurement. Only the values can tell: cells of a cross table differ severalfold, and bodies do not.
_WEIGHTS = {"weight", "weights", "wt", "wgt", "w", "gewicht", "poids", "peso", "vikt", "waga", "вес", "权重"}
_SEVERALFOLD = 4
_MOST_VALUES = 100  # of one column of a grid


class CountColumn(NamedTuple):
    name: str
    usable: bool  # false if it holds negative numbers or fractions
    sure: bool = True  # false if it may as well be a measurement


def counts_column(table: Table, choices: Choices) -> str | None:
    if choices.counts != AUTO:
        if choices.counts == choices.target:
            raise InputError(f"{choices.counts} is what is predicted, so it cannot count the cases. Choose another.")
        return choices.counts
    if not (found := found_counts(table, choices)) or not (found.usable and found.sure):
        return None
    return None if found.name in (*(choices.features or ()), choices.hold_out_by) else found.name


def found_counts(table: Table, choices: Choices) -> CountColumn | None:
    """The column that looks like a count, if that is left to the rule and the others form a grid of few values."""
    if choices.counts != AUTO or table.built_in or trials_column(table, choices):
        return None
    version = choices.target, choices.gaps, choices.codes
    return table.cache.get(found_counts, lambda: _found_counts(table, choices), version=version)


def worked_out_from_counts(table: Table, choices: Choices) -> list[str]:
    """The shares that are printed beside the counts. Each differs between the answers, and so gives them away."""
    if not (counts := counts_column(table, choices)) or len(table.frame.columns) > WIDEST:
        return []
    others = _other_columns(table, choices, counts)
    shares = [name for name in others if _is_share(table, choices, name, counts)]
    sides = [name for name in others if name not in shares]
    if not shares or not sides or table.frame[[*sides, choices.target]].astype("str").duplicated().any():
        return []
    cells = table.frame[others].astype("str").groupby(sides, dropna=False)
    return [name for name in shares if cells[name].nunique().max() > 1]


def _found_counts(table: Table, choices: Choices) -> CountColumn | None:
    names, target = list(table.frame.columns), choices.target or ""
    if not 2 < len(names) <= WIDEST:
        return None
    named = [name for name in names if name != target and names_any_count(name) and mostly_numbers(table, name)]
    usable = [CountColumn(name, True) for name in named if holds_counts(table, name, choices)]
    spoilt = (CountColumn(name, False) for name in named if _is_spoilt(table, choices, name))
    for found in (*usable, *spoilt, *_weights(table, choices)):
        others = _other_columns(table, choices, found.name)
        without_shares = [name for name in others if not _is_share(table, choices, name, found.name)]
        for sides in dict.fromkeys(map(tuple, (without_shares, others))):  # a rate may itself be a side
            if sides and _is_cross_table(table, list(sides), target, is_named(found.name, _FREQUENCIES)):
                return found
    return None


def _weights(table: Table, choices: Choices) -> Iterator[CountColumn]:
    """Beside a repeating ID, a weight is that subject's."""
    for name in table.frame.columns:
        if name == choices.target or not is_named(name, _WEIGHTS) or not mostly_numbers(table, name):
            continue
        numbers = counts_in(table, name, choices)
        known = numbers[~np.isnan(numbers)]
        if len(known) and known.min() >= 0 and known.max() > 1 and not repeating_ids(table):
            whole, uneven = not cannot_count(known).any(), bool(known.max() >= _SEVERALFOLD * known.min())
            if whole or uneven:
                yield CountColumn(name, whole, sure=uneven)


def names_any_count(name: str) -> bool:
    """Also in several words, such as "Anzahl Personen" or count_n."""
    words = words_of(name)
    return is_named(name, _COUNTS | _COUNTED) or (
        len(words) > 1 and words[0] in _COUNTS and is_named(" ".join(words[1:]), _COUNTS | _COUNTED)
    )


def _is_spoilt(table: Table, choices: Choices, name: str) -> bool:
    """Counts but for a few cells, or under a name that leaves no doubt, weights."""
    bad = cannot_count(counts_in(table, name, choices))
    return bool(bad.any() and (bad.mean() <= 0.25 or is_named(name, _COUNTS)))


def _other_columns(table: Table, choices: Choices, counts: str) -> list[str]:
    """Row numbers are no part of the grid."""
    others = (name for name in table.frame.columns if name not in (counts, choices.target))
    return [name for name in others if kind_of(table, name).unfit not in (AN_ID, ROW_NUMBER)]


def _is_share(table: Table, choices: Choices, name: str, counts: str) -> bool:
    """Named as one, or in proportion to the counts."""
    if names_a_share(name):
        return True
    if not (kind := kind_of(table, name)).numeric:
        return False
    numbers, sizes = numbers_of(table, name, kind)[:5000], counts_in(table, counts, choices)[:5000]
    known = (np.abs(numbers) < 1e15) & (sizes > 0) & (sizes < 1e15)
    numbers, sizes = numbers[known], sizes[known]
    if len(np.unique(numbers)) < 4:
        return False
    return bool(np.abs(numbers - sizes * numbers.sum() / sizes.sum()).max() <= 0.05 * numbers.max())


def _is_cross_table(table: Table, others: list[str], target: str, surely_named: bool) -> bool:
    """Whether each combination of values has one row, in a grid too full for that to be chance."""
    rows = len(table.frame)
    if any(distinct(table, name) > _MOST_VALUES for name in (*others, target)):
        return False
    if table.frame[[*others, target]].iloc[:5000].astype("str").value_counts(dropna=False).max() > WIDEST:
        return False  # which spares a long table the work below
    codes = pd.DataFrame({name: table.frame[name].astype("str").factorize()[0] for name in (*others, target)})
    if not codes.drop_duplicates().duplicated(others).any():
        return False  # the answer follows from the other columns, so it is no side of the grid
    sides = {codes[name].to_numpy().tobytes(): codes[name].nunique() for name in codes}  # a name and its code are one
    cells, sizes = prod(sides.values()), codes.value_counts()
    if sizes.max() > 1:  # as when one side of a full grid has been deleted
        return surely_named and len(sizes) == cells and sizes.min() == sizes.max() <= WIDEST
    return cells <= 2 * rows or rows * rows >= 10 * cells
