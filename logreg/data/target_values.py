"""A column read as a target: the values that are answers, or else its numbers."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.choices import Choices
from logreg.data.count_cells import counts_in
from logreg.data.counts import counts_column
from logreg.data.features import feature_of
from logreg.data.kinds import kind_of, labels_of
from logreg.data.numerals import Array, is_number
from logreg.data.origin import as_written, decimal_of
from logreg.data.read_as import ReadAs
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.table import Table
from logreg.data.target_words import BLANK, is_tick, plain_yes, says_no, says_yes
from logreg.data.values import as_labels, as_numbers, find_labels, label_of, sample_of

FEW_VALUES = 10
FEWEST_OF_A_CLASS = 5  # cases; a rarer value may be a stray note

_DONT_KNOW = {"unknown", "-", "--", "---", "–", "—", "*", "nil"}  # no answer beside a yes and a no; else a class
_CODES = {"9", "99", "999", "-9", "-99", "-999"}  # no answer beside 0 and 1
_WITH_UNIT = re.compile(r"[-−]?[\d.,][\d.,\s']*([^\d\s.,+-]\D{0,11})")


class TargetValues(NamedTuple):
    codes: Array  # each row's position among the labels, or -1
    labels: list[str]
    sizes: dict[str, int]  # the cases of each label that is an answer
    ticked: bool = False  # the blanks are a class


def target_values(table: Table, choices: Choices) -> TargetValues:
    name = choices.target or ""
    codes, labels = labels_of(table, name)
    if len(labels) == 1:  # as in None and 1
        codes, labels = as_labels(as_written(table.frame[name], table.written, needed=True))
    cases = _cases_by_row(table, choices)
    if ticked := _are_ticks(_sizes(codes, labels, cases), labels):
        codes, labels = np.where(codes < 0, 1, codes), [*labels, BLANK]
    if gaps := _gaps_named(choices):
        codes = np.where(np.isin(codes, find_labels(gaps, labels)), -1, codes)
    sizes = {label: size for label, size in zip(labels, _sizes(codes, labels, cases)[1:], strict=True) if size}
    return TargetValues(codes, labels, _without_notes(_without_gaps(sizes)), ticked)


def _cases_by_row(table: Table, choices: Choices) -> Array | None:
    """None if each row is one case."""
    name = counts_column(table, choices)
    return np.nan_to_num(counts_in(table, name, choices)).clip(0, 2**53) if name else None


def _sizes(codes: Array, labels: list[str], cases: Array | None) -> list[int]:
    """The blanks, and then the cases of each label. One that is listed with no cases still has a size of 1."""
    sizes = np.bincount(codes + 1, minlength=len(labels) + 1)
    if cases is not None:
        sizes = np.maximum(np.bincount(codes + 1, cases, len(labels) + 1), sizes > 0)
    return list(map(int, sizes.tolist()))


def _gaps_named(choices: Choices) -> list[str]:
    return [label_of(value) for value in dict(choices.gaps).get(choices.target or "", ())]


def _are_ticks(sizes: list[int], labels: list[str]) -> bool:
    """One mark or word, and too many blanks to be oversights."""
    if len(labels) != 1 or says_no(labels[0]) or key_of(labels[0]) in GAP_WORDS - {"*"}:
        return False
    enough = sizes[0] >= min(FEWEST_OF_A_CLASS, sum(sizes) / 5)
    return enough and (is_tick(labels[0]) or not is_number(labels[0]))


def means_no_answer(label: str) -> bool:
    """Whether it is one of the values that are set aside only because of those beside them."""
    return key_of(label) in _DONT_KNOW or label in _CODES


def likely_codes(labels: Collection[str]) -> list[str]:
    """9, 99 and their like, well beyond an unbroken scale such as 1, 2."""
    codes, rest = [label for label in labels if label in _CODES], [label for label in labels if label not in _CODES]
    if len(rest) < 2 or not all(label.isdecimal() for label in rest):
        return []
    low, high = min(map(int, rest)), max(map(int, rest))
    return [code for code in codes if not 0 < int(code) <= high + 3] if high - low + 1 == len(rest) and low <= 1 else []


def _without_gaps(sizes: dict[str, int]) -> dict[str, int]:
    answers = [label for label in sizes if key_of(label) not in GAP_WORDS]
    if len(answers) < 2:  # a gap word is then the other class, as with - and +
        weak = [label for label in sizes if key_of(label) in _DONT_KNOW or key_of(label) == "none"]
        kept = {*answers, *weak} if answers and weak else sizes
        return {label: size for label, size in sizes.items() if label in kept}
    coded = all(map(is_coded, answers))
    two_sided = coded or plain_yes(answers) or (any(map(says_yes, answers)) and any(map(says_no, answers)))
    # Beside mild and severe, None is an answer, and so is NA where it is as common as EU.
    common = max(min(sizes[label] for label in answers), sum(sizes.values()) / 4)

    def is_answer(label: str) -> bool:
        key = key_of(label)
        if key in _DONT_KNOW:
            return not two_sided and sizes[label] >= FEWEST_OF_A_CLASS
        return key not in GAP_WORDS or (not coded and (key == "none" or (key == "na" and sizes[label] >= common)))

    return {label: size for label, size in sizes.items() if is_answer(label)}


def _without_notes(sizes: dict[str, int]) -> dict[str, int]:
    """Without the codes and the rare remarks in a column that otherwise has two sides."""
    if not 2 < len(sizes) <= 2 + FEW_VALUES:
        return sizes
    if {label for label in sizes if is_number(label)} - _CODES == {"0", "1"}:
        sizes = {label: size for label, size in sizes.items() if label not in _CODES}
    coded = [label for label in sizes if is_coded(label)]
    two_sided = len(coded) == 2 or bool(plain_yes(coded))
    main = coded if two_sided else sorted(sizes, key=lambda label: -sizes[label])[:2]
    others = [size for label, size in sizes.items() if label not in main]
    if not others or max(others) >= FEWEST_OF_A_CLASS or not set(coded) <= set(main):
        return sizes
    smaller = min(sizes[label] for label in main)
    rare = max(others) <= (max(1, smaller / 2) if two_sided else smaller / 10)
    few = sum(others) <= max(FEWEST_OF_A_CLASS - 1, 0.05 * sum(sizes.values()))
    return {label: size for label, size in sizes.items() if label in main} if rare and few else sizes


def is_coded(label: str) -> bool:
    """Whether it says nothing without its column's name."""
    return says_yes(label) or says_no(label) or is_number(label.rstrip("+"))


def is_measurement(table: Table, choices: Choices) -> bool:
    """Whether the target has so many different numbers that a cut-off suits it better than a choice of values."""
    name = choices.target or ""
    chosen = choices.kind_of(name)
    if chosen is ReadAs.CATEGORY:
        return False
    if not (chosen is ReadAs.NUMBER or kind_of(table, name).numeric or _amounts_among_words(table, name)):
        return False
    return bool(sample_of(pd.Series(target_numbers(table, choices))).nunique() > FEW_VALUES)


def target_numbers(table: Table, choices: Choices) -> Array:
    """With NaN for a gap or a word."""
    name = choices.target or ""
    if (feature := feature_of(table, name, choices)).kind.numeric:
        numbers = feature.numbers()
    else:
        cells = table.frame[name]
        numbers = as_numbers(cells, decimal_of(cells), loose=bool(_with_one_unit(_some_labels(table, name))))
    gaps = _gaps_named(choices)
    return np.where(np.isin(numbers, as_numbers(pd.Series(gaps))), np.nan, numbers) if gaps else numbers


def _amounts_among_words(table: Table, name: str) -> bool:
    """Numbers with a unit, or beside a few words such as "refused", in however many rows. Codes have neither."""
    labels = _some_labels(table, name)
    with_unit = _with_one_unit(labels)
    amounts = len(with_unit) + sum(map(is_number, labels))
    words = len(labels) - amounts
    return bool(with_unit or words) and words <= max(FEW_VALUES / 2, amounts / 4)


def _some_labels(table: Table, name: str) -> list[str]:
    return [label for label in as_labels(sample_of(table.frame[name]))[1] if key_of(label) not in GAP_WORDS]


def _with_one_unit(labels: Collection[str]) -> list[str]:
    units = {label: found[1] for label in labels if (found := _WITH_UNIT.fullmatch(label)) and not is_number(label)}
    one = len({unit.casefold().removesuffix("s") for unit in units.values()}) == 1
    return list(units) if one and len(units) > sum(map(is_number, labels)) else []
