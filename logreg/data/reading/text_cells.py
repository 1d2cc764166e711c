"""A column of text, with one spelling for each value."""

from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.notices import Notice, NoticeKind
from logreg.data.spelling import ALWAYS_GAPS, key_of, tidy, usual_spellings
from logreg.phrases import counted, examples

_MOST_CATEGORIES = 5000
_TEXT = pd.StringDtype("pyarrow", na_value=float("nan"))


class Text(NamedTuple):
    values: pd.api.extensions.ExtensionArray
    notices: list[Notice]


def text_column(name: str, cells: pa.ChunkedArray) -> Text:
    notices: list[Notice] = []
    # IDs and free text stay as written: aB3 and Ab3 may be two customers.
    mostly_distinct = len(cells) > 2000 and len(cells.slice(0, 1000).unique()) > 900
    distinct = None if mostly_distinct else cells.unique()
    if distinct is None or len(distinct) > min(_MOST_CATEGORIES, max(10, 0.9 * len(cells))):
        cells = pc.ascii_trim_whitespace(cells)
    elif not _are_tidy([text for text in distinct.to_pylist() if text is not None]):
        cells = _respelled(name, cells, notices)
    return Text(text_array(cells), notices)


def text_array(cells: pa.ChunkedArray) -> pd.api.extensions.ExtensionArray:
    large = cells if cells.type == pa.large_string() else cells.cast(pa.large_string())
    return pd.arrays.ArrowStringArray(large, dtype=_TEXT)


def _are_tidy(texts: list[str]) -> bool:
    keys = set(map(key_of, texts))
    return len(keys) == len(texts) and keys.isdisjoint(ALWAYS_GAPS) and texts == list(map(tidy, texts))


def _respelled(name: str, cells: pa.ChunkedArray, notices: list[Notice]) -> pa.ChunkedArray:
    values, tallies = pc.value_counts(cells.drop_null()).flatten()
    texts, counts = values.to_pylist(), tallies.to_pylist()
    spellings = usual_spellings(texts, counts)
    changes = [change for change in zip(texts, spellings, counts, strict=True) if change[0] != change[1]]
    if gaps := {text: count for text, usual, count in changes if usual is None}:
        message = f"{name}: read {counted(sum(gaps.values()), 'cell')} as missing ({examples(gaps)})."
        notices.append(Notice(NoticeKind.GAPS, message, name))
    if merged := [change for change in changes if change[1] is not None]:
        total = counted(sum(count for _, _, count in merged), "cell")
        such_as = f"{examples(merged[0][:1])} as {examples(merged[0][1:2])}"
        message = f"{name}: evened out the spelling in {total}, such as {such_as}."
        notices.append(Notice(NoticeKind.SPELLING, message, name))
    return pa.chunked_array([pa.array(spellings, pa.string())]).take(pc.index_in(cells, values))
