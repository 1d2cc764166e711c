"""Which kinds a column could be read as, and how it is read in each of them.

`kinds.kind_of` says whether cells are written as numbers or as labels. A feature can be more than that.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from logreg.data import kind_signs as signs
from logreg.data.choices import Choices
from logreg.data.column_kind import CONSTANT, DATES, EMPTY, FREE_TEXT, NOTES, PEOPLE, ColumnKind
from logreg.data.dates import DAY_FIRST, MONTH_FIRST, DateFormat, OrderEvidence, as_days, find_format, order_evidence
from logreg.data.kinds import as_numeric, kind_of, numbers_of
from logreg.data.read_as import ReadAs
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.table import Table
from logreg.data.values import as_numbers, as_numerals, holds_numbers, sample_of
from logreg.errors import InputError

_ORDERS = {ReadAs.DAY_FIRST: DAY_FIRST, ReadAs.MONTH_FIRST: MONTH_FIRST}
_SAMPLE = 2000
_FEW_TIMES = 24  # such as appointment slots, which stand well as categories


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
    return table.cache.get(
        (feature_kind, name, chosen), lambda: _as_chosen(table, name, chosen) if chosen else _as_usual(table, name)
    )


def date_evidence(table: Table, name: str) -> OrderEvidence:
    return table.cache.get((date_evidence, name), lambda: order_evidence(table.frame[name]))


def is_prose(table: Table, name: str) -> bool:
    return table.cache.get((is_prose, name), lambda: signs.are_prose(some_texts(table, name)))


def some_texts(table: Table, name: str) -> list[str]:
    """Cells from all over the column, without its gaps. Thinned first, as sampling a long column would copy it."""
    cells = table.frame[name]
    if holds_numbers(cells):
        return []
    thinned = cells.iloc[:: 1 + len(cells) // _SAMPLE].dropna()
    texts = (thinned if len(thinned) > _SAMPLE / 20 else cells.dropna().iloc[:_SAMPLE]).astype("str").tolist()
    gaps = {text for text in set(texts) if len(text) < 20 and key_of(text) in GAP_WORDS}
    return [text for text in texts if text not in gaps]


def _as_usual(table: Table, name: str) -> ColumnKind:
    found, cells = kind_of(table, name), table.frame[name]
    if cells.dtype.kind == "m":
        return ColumnKind(ReadAs.DURATION)
    if found.unfit == DATES and _could_be_dates(table, name):
        return ColumnKind(ReadAs.DATE, DATES)
    if found.numeric or found.postal or found.unfit in (EMPTY, CONSTANT, NOTES, PEOPLE):
        return found
    texts = some_texts(table, name)
    if signs.could_be_durations(texts):
        if signs.are_durations(name, texts):
            return ColumnKind(ReadAs.DURATION, hours_first=signs.has_hours_first(name, texts, of_day=False))
        if found.unfit == DATES and len(set(texts)) > _FEW_TIMES:
            return ColumnKind(ReadAs.DURATION, DATES, hours_first=signs.has_hours_first(name, texts, of_day=True))
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return found
    if (separator := signs.likely_separator(texts)) and signs.are_answers(texts, separator):
        return ColumnKind(ReadAs.ANSWERS, separator=separator)
    return ColumnKind(ReadAs.TEXT, FREE_TEXT) if found.unfit == FREE_TEXT or is_prose(table, name) else found


def _as_chosen(table: Table, name: str, chosen: ReadAs) -> ColumnKind:
    usual = feature_kind(table, name, None)
    if chosen is usual.read_as and chosen is not ReadAs.CATEGORY:  # which takes every cell as written, even NA
        return usual
    if chosen in (ReadAs.NUMBER, ReadAs.LOG):
        return replace(as_numeric(table, name), read_as=chosen)
    kind, texts = ColumnKind(chosen, kind_of(table, name).unfit), some_texts(table, name)
    if chosen is ReadAs.DURATION:
        return replace(kind, unfit="", hours_first=signs.has_hours_first(name, texts, of_day=False))
    if chosen.is_duration:
        return replace(kind, unfit="", hours_first=chosen is ReadAs.HOURS_FIRST)
    if chosen is ReadAs.ANSWERS:
        _refuse_answers_read_as_fractions(table, name)
        return replace(kind, unfit="", separator=signs.likely_separator(texts) or ",")
    return replace(kind, unfit="") if chosen is ReadAs.TEXT else kind


def _refuse_answers_read_as_fractions(table: Table, name: str) -> None:
    """The reader has made one number of both 1,1 and 1,10, so the answers cannot be had back."""
    cells = table.frame[name]
    if holds_numbers(cells) and (as_numbers(cells) % 1 > 0).any():
        raise InputError(
            f"{name} was read as numbers with decimals, so it cannot be cut into answers. "
            "Write its answers with a space after each comma, as in 1, 3."
        )


def date_format(table: Table, name: str, kind: ReadAs) -> DateFormat:
    """Like a decimal mark, it is a fact about the whole file. It is found only for dates that are used."""
    return table.cache.get((date_format, name, kind), lambda: find_format(table.frame[name], _ORDERS.get(kind)))


def _possible_kinds(table: Table, name: str) -> tuple[ReadAs, ...]:
    usual, texts = usual_kind(table, name), some_texts(table, name)
    numbers = _could_be_numbers(table, name) and usual not in (ReadAs.DURATION, ReadAs.TEXT)
    evidence = order_evidence(pd.Series(texts, dtype="str")) if usual.is_date else None
    unsure = bool(evidence and evidence.either and not (evidence.day_first or evidence.month_first))
    separator = signs.likely_separator(texts)
    wordy, durations = not usual.numeric, signs.could_be_durations(texts)
    two_ways = durations and signs.reads_two_ways(texts)  # then the reading that a plain duration lacks is offered
    hours_first = feature_kind(table, name, ReadAs.DURATION).hours_first if two_ways else None
    possible = {
        ReadAs.NUMBER: numbers,
        ReadAs.LOG: usual is ReadAs.NUMBER and _has_many_numbers(table, name),
        ReadAs.CATEGORY: True,
        ReadAs.DURATION: durations,
        ReadAs.HOURS_FIRST: hours_first is False,
        ReadAs.MINUTES_FIRST: hours_first is True,
        ReadAs.DAY_FIRST: unsure,
        ReadAs.MONTH_FIRST: unsure,
        ReadAs.ANSWERS: wordy and separator is not None and signs.could_be_answers(texts, separator),
        ReadAs.TEXT: wordy and len(set(texts)) > 10 and signs.words_per_cell(texts) >= 1.5,
    }
    return usual, *(kind for kind, offered in possible.items() if offered and kind is not usual)


def _has_many_numbers(table: Table, name: str) -> bool:
    numbers = numbers_of(table, name, kind_of(table, name))
    some = numbers[:: 1 + len(numbers) // 20_000]
    return len(np.unique(some[~np.isnan(some)])) > 2


def _could_be_dates(table: Table, name: str) -> bool:
    cells = table.frame[name]
    texts = some_texts(table, name)[::20]
    return cells.dtype.kind in "iufM" or bool(
        np.isfinite(as_days(pd.Series(texts), DateFormat(DAY_FIRST))).mean() > 0.5
    )


def _could_be_numbers(table: Table, name: str) -> bool:
    found = kind_of(table, name)
    if found.numeric or found.unfit in (DATES, EMPTY):
        return found.numeric
    cells = table.frame[name]
    cells = sample_of(cells.iloc[:: 1 + len(cells) // 20_000]).drop_duplicates()
    return bool(as_numerals(cells, loose=True).valid.any())
