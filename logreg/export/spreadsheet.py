"""CSV that a spreadsheet opens rightly: accents intact, numbers as numbers, and text never as a formula."""

import re
from collections.abc import Iterator
from io import BytesIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.export.streams import Stream
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Progress, Resumable, completed

_BLOCK_CELLS, _FEWEST_BLOCK_ROWS = 200_000, 1000
_PLAIN_FLOATS = 1e-4, 1e10  # between these, neither Python nor pyarrow writes an exponent

# Where a cell may start. A spreadsheet that expects another separator ignores our quotes and splits inside them.
_BREAK = r"[,;\t\r\n]"
_SIGNS = "-=+@－＝＋＠"
_NUMBER = r"[-+][$€£]?[.,]?[0-9][0-9.,]*+(?:[eE][-+]?[0-9]+)?%?"
_FORMULA = re.compile(rf"(^|{_BREAK})(?=(?:[^\S\t\r\n]|\")*+(?!{_NUMBER}(?:\Z|{_BREAK}))[{_SIGNS}])")
# For quick first looks, in pyarrow's dialect.
_PLAIN_NUMBER = _NUMBER.replace("*+", "*")
_HARMLESS_LINES = rf"^(?:(?:{_PLAIN_NUMBER}|[^{_SIGNS}\n]*)(?:\n|$))*$"
_MAY_BE_FORMULA = rf"(?:^|{_BREAK})[\s\pZ\"]*[{_SIGNS}]"


def csv_bytes(frame: pd.DataFrame, decimal: str | None = None) -> bytes:
    return completed(writing_csv(frame, decimal))


def writing_csv(frame: pd.DataFrame, decimal: str | None = None) -> Resumable[bytes]:
    file = BytesIO()
    for piece in _pieces(frame, decimal):
        if isinstance(piece, bytes):
            file.write(piece)
        else:
            yield piece
    return file.getvalue()


def csv_pieces(frame: pd.DataFrame, decimal: str | None = None) -> Iterator[bytes]:
    """The same file a block of rows at a time, for a caller that need not hold it."""
    return (piece for piece in _pieces(frame, decimal) if isinstance(piece, bytes))


def csv_stream(frame: pd.DataFrame, decimal: str | None = None) -> Stream:
    return Stream("text/csv", lambda: csv_pieces(frame, decimal))


def _pieces(frame: pd.DataFrame, decimal: str | None) -> Iterator[bytes | Progress | None]:
    """With a decimal comma, fields are separated by semicolons, as spreadsheets in those countries expect."""
    separator = ";" if decimal == "," else ","
    header = pd.DataFrame(columns=[_as_text(str(name)) for name in frame.columns])
    # Excel needs the mark to see UTF-8.
    yield header.to_csv(index=False, sep=separator, lineterminator="\r\n").encode("utf-8-sig")
    columns = []
    for _, cells in frame.items():
        columns.append(cells.to_numpy() if cells.dtype == np.float64 else _texts(cells, decimal))
        yield None
    rows = max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // max(1, len(columns)))
    for first in range(0, len(frame) if columns else 0, rows):
        fields = []
        for column in columns:
            block = column[first : first + rows]
            if isinstance(block, np.ndarray):
                fields.append(_float_texts(block, decimal))
            else:
                fields.append(_quoted(_without_formulas(block.combine_chunks().fill_null("")), separator))
            yield Progress(first / len(frame))
        lines = pc.binary_join_element_wise(*fields, _scalar(separator))
        if len(fields) == 1:  # an empty line would be skipped
            lines = pc.if_else(pc.equal(lines, ""), '""', lines)
        yield b"".join([_joined(lines, "\r\n").as_buffer(), b"\r\n"])


def _texts(cells: pd.Series, decimal: str | None) -> pa.ChunkedArray:
    if pd.api.types.is_float_dtype(cells):
        cells = cells.mask(cells.isin([np.inf, -np.inf])).astype("str").str.replace(".", decimal or ".")
    return pa.table({"cells": cells.astype("str")})["cells"].cast(pa.large_string())


def _float_texts(numbers: Array, decimal: str | None) -> pa.Array:
    """As Python writes them. Gaps are blank, and so are infinities, since "-inf" would be read as a formula."""
    texts, sizes = pa.array(numbers).cast(pa.large_string()), np.abs(numbers)
    finite = np.isfinite(numbers)
    plain = (sizes == 0) | ((sizes >= _PLAIN_FLOATS[0]) & (sizes < _PLAIN_FLOATS[1]))
    if (whole := plain & (numbers == np.trunc(numbers))).any():
        texts = pc.binary_join_element_wise(texts, pc.if_else(whole, _scalar(".0"), _scalar("")), _scalar(""))
    if (others := finite & ~plain).any():
        texts = pc.replace_with_mask(texts, others, pa.array(map(repr, numbers[others].tolist()), texts.type))
    if not finite.all():
        texts = pc.if_else(finite, texts, "")
    return pc.replace_substring(texts, ".", ",") if decimal == "," else texts


def _without_formulas(texts: pa.Array) -> pa.Array:
    if pc.match_substring_regex(_joined(texts, "\n"), _HARMLESS_LINES).as_py():
        return texts
    suspect = pc.and_not(
        pc.match_substring_regex(texts, _MAY_BE_FORMULA), pc.match_substring_regex(texts, f"^{_PLAIN_NUMBER}$")
    )
    return pc.replace_with_mask(texts, suspect, pa.array(map(_as_text, texts.filter(suspect).to_pylist()), texts.type))


def _quoted(texts: pa.Array, separator: str) -> pa.Array:
    """Only where a cell needs it, which pyarrow's own writer cannot do."""
    marks, everything = f'{separator}"\r\n', _joined(texts, "").as_buffer().to_pybytes()
    if not any(mark in everything for mark in marks.encode()):
        return texts
    quote = _scalar('"')
    in_quotes = pc.binary_join_element_wise(quote, pc.replace_substring(texts, '"', '""'), quote, _scalar(""))
    return pc.if_else(pc.match_substring_regex(texts, f"[{marks}]"), in_quotes, texts)


def _joined(texts: pa.Array, between: str) -> pa.Scalar:
    return pc.binary_join(pa.LargeListArray.from_arrays([0, len(texts)], texts), _scalar(between))[0]


def _scalar(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())


def _as_text(cell: str) -> str:
    """An apostrophe goes before anything that could start a formula."""
    return _FORMULA.sub(r"\1'", cell)
