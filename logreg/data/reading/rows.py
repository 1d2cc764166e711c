"""Rows that are not cases: empty ones, a repeated header, notes and totals."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.numerals import Array, matches
from logreg.data.reading.header import is_word
from logreg.data.reading.layout import NO_ROWS, Layout
from logreg.data.reading.subtotals import TOTAL, subtotal_rows
from logreg.errors import InputError
from logreg.phrases import counted, examples

_SUMMARY = re.compile(rf"(?:{TOTAL}|mean|average|avg|median|count|min|max|std)\b.{{0,20}}|.{{0,20}} total", re.I)
_MOST_SUMMARY_ROWS = 6


def without_other_rows(
    columns: list[pa.ChunkedArray], layout: Layout, keep_totals: bool, notices: list[Notice]
) -> list[pa.ChunkedArray]:
    used = [at for at, column in enumerate(columns) if column.null_count < len(column)]
    if not used:
        raise InputError(NO_ROWS)
    # All of these rows show in the last column, so a clean file costs one look.
    last, name = columns[used[-1]], layout.names[used[-1]]
    signs = [None, "", name, name.upper(), name.lower(), *(other for other in layout.names if other[:1].isalpha())]
    suspects = last.is_null() if last.type == pa.float64() else pc.is_in(_trimmed(last), pa.array(signs, pa.string()))
    if len(rows := np.flatnonzero(suspects.to_numpy())):
        keep = np.ones(len(last), dtype=bool)
        keep[rows] = ~_are_other_rows(columns, used, rows, layout, notices)
        _keep_only(columns, keep)
    if not len(columns[0]):
        raise InputError(NO_ROWS)
    return columns if keep_totals else _without_totals(columns, used, layout, notices)


def _keep_only(columns: list[pa.ChunkedArray], keep: Array) -> None:
    """In place, so that only one column at a time is held twice."""
    if not keep.all():
        for at, column in enumerate(columns):
            columns[at] = column.filter(keep)


def _without_totals(
    columns: list[pa.ChunkedArray], used: list[int], layout: Layout, notices: list[Notice]
) -> list[pa.ChunkedArray]:
    count = len(columns[0])
    subtotals = subtotal_rows(columns, used, layout)
    if subtotals and min(subtotals) < count - len(subtotals):  # or else they only end the table
        message = f"Skipped {counted(len(subtotals), 'row')} of totals: {examples(dict.fromkeys(subtotals.values()))}."
        undo = Offer("Keep those rows", (("total_rows", "keep"),))
        notices.append(Notice(NoticeKind.SUBTOTALS, message, offers=(undo,)))
        _keep_only(columns, ~np.isin(np.arange(count), list(subtotals)))
        count, subtotals = len(columns[0]), {}
    totals: list[str] = []
    while (
        count > 1
        and len(totals) < _MOST_SUMMARY_ROWS
        and (label := subtotals.get(count - 1) or _summary_label(columns, used, count, layout))
    ):
        totals.append(label)
        count -= 1
    if totals:
        message = f"Skipped {counted(len(totals), 'row')} of totals: {examples(totals)}."
        notices.append(Notice(NoticeKind.SKIPPED, message))
    return [column[:count] for column in columns] if totals else columns


def _trimmed(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.ascii_trim_whitespace(cells.cast(pa.string()) if cells.type == pa.float64() else cells)


def _cell(column: pa.ChunkedArray, row: int) -> str:
    value = column[row].as_py()
    return "" if value is None else str(value).strip()


def _are_other_rows(
    columns: list[pa.ChunkedArray], used: list[int], rows: Array, layout: Layout, notices: list[Notice]
) -> Array:
    filled, named, any_name = np.zeros((3, len(rows)), dtype=np.int32)
    names = pa.array(layout.names)
    for at in used:
        if columns[at].type == pa.float64():
            filled += columns[at].take(rows).is_valid().to_numpy()
            continue
        cells = _trimmed(columns[at].take(rows)).fill_null("")
        has_text = pc.not_equal(cells, "").to_numpy()
        filled += has_text
        named += has_text & pc.equal(pc.utf8_lower(cells), layout.names[at].lower()).to_numpy()
        any_name += has_text & pc.is_in(cells, names).to_numpy()
    numbers_have_words_above = any(is_word(layout.names[at]) for at in layout.number_columns if at < len(names))
    if numbers_have_words_above and (moved := rows[(any_name == len(used)) & (named < any_name)]).size:
        raise InputError(
            f"The header comes again after {counted(moved[0], 'row')}, with its columns in another order. "
            "Give all parts of the file the same order."
        )
    first = _trimmed(columns[used[0]].take(rows)).combine_chunks()
    among_numbers = used[0] in layout.number_columns
    prose = r"\pL{4}.*[ :]|^#[^A-Z]" if len(used) > 2 or among_numbers else "^# "
    notes = matches(first, prose) & (filled == 1)
    if among_numbers:
        notes |= matches(first, r"^\D*\pL{3}\D*$") & (filled * 2 <= len(used))
    elif notes.any():  # a category of several words, in a row of gaps, is data
        fuller_rows = np.ones(len(columns[0]), dtype=bool)
        fuller_rows[rows[filled <= 1]] = False
        notes &= ~pc.is_in(first, columns[used[0]].filter(fuller_rows)).to_numpy(zero_copy_only=False)
    headers = (named * 2 > len(used)) & (named >= filled - 1)
    if (filled == 0).any():
        notices.append(Notice(NoticeKind.SKIPPED, f"Skipped {counted((filled == 0).sum(), 'empty row')}."))
    if headers.any():
        notices.append(Notice(NoticeKind.SKIPPED, f"Skipped {counted(headers.sum(), 'repeat')} of the header."))
    if notes.any():
        shown = examples(first.filter(notes)[:4].to_pylist())
        notices.append(Notice(NoticeKind.SKIPPED, f"Skipped {counted(notes.sum(), 'row')} of notes: {shown}."))
    return (filled == 0) | headers | notes


def _summary_label(columns: list[pa.ChunkedArray], used: list[int], count: int, layout: Layout) -> str | None:
    """The word that marks the last of `count` rows as a summary: Total, with nothing but numbers beside it."""
    for at in used[:3]:
        label = _cell(columns[at], count - 1)
        if label:
            break
    if not _SUMMARY.fullmatch(label) or pc.index(columns[at], columns[at][count - 1]).as_py() < count - 1:
        return None
    others = [_cell(columns[other], count - 1) for other in used if other != at]
    if any(is_word(cell) and not _SUMMARY.fullmatch(cell) for cell in others):
        return None
    # Max may be a person, in a table of names and numbers.
    sure = at in layout.number_columns or not all(others) or re.fullmatch(f"(?:{TOTAL}|mean|average):?", label, re.I)
    return label if sure else None


def ends_in_sums(columns: list[Array | pd.api.extensions.ExtensionArray]) -> bool:
    """Whether the last row is one of totals without a label: every number in it is the sum of those above."""
    sums = 0
    for cells in columns:
        if isinstance(cells, np.ndarray) and not np.isnan(cells[-1]):
            with np.errstate(over="ignore", invalid="ignore"):
                if len(cells) < 6 or not abs(np.nansum(cells[:-1]) - cells[-1]) <= 1e-6 * abs(cells[-1]):
                    return False
            sums += bool(np.count_nonzero(cells[:-1]) > 3 and cells[-1])
    return sums > 1 or (sums == 1 and any(pd.isna(cells[-1]) for cells in columns))
