"""CSV that a spreadsheet opens rightly: accents intact, numbers as numbers, and text never as a formula."""

import re

import numpy as np
import pandas as pd

from logreg.numerics.resumable import Progress, Resumable, completed

_PIECE_CELLS = 50_000

# Where a cell may start. A spreadsheet that expects another separator ignores our quotes and splits inside them.
_BREAK = r"[,;\t\r\n]"
_SIGN = "[-=+@－＝＋＠]"
_NUMBER = r"[-+][$€£]?[.,]?[0-9][0-9.,]*+(?:[eE][-+]?[0-9]+)?%?"
_MAY_BE_FORMULA = rf"(?:^|{_BREAK})[\s\pZ\"]*{_SIGN}"  # for a quick first look, in pyarrow's dialect
_FORMULA = re.compile(rf"(^|{_BREAK})(?=(?:[^\S\t\r\n]|\")*+(?!{_NUMBER}(?:\Z|{_BREAK})){_SIGN})")


def csv_bytes(frame: pd.DataFrame, decimal: str | None = None) -> bytes:
    return completed(writing_csv(frame, decimal))


def writing_csv(frame: pd.DataFrame, decimal: str | None = None) -> Resumable[bytes]:
    """With a decimal comma, fields are separated by semicolons, as spreadsheets in those countries expect."""
    columns = {}
    for at, (_, cells) in enumerate(frame.reset_index(drop=True).items()):
        columns[at] = _safe_column(cells)
        yield None
    safe, header = pd.DataFrame(columns), [_as_text(str(name)) for name in frame.columns]
    style = {"index": False, "sep": ";" if decimal == "," else ",", "decimal": decimal or ".", "lineterminator": "\r\n"}
    pieces = [safe.iloc[:0].to_csv(header=header, **style).encode("utf-8-sig")]  # Excel needs the mark to see UTF-8
    rows = max(1, _PIECE_CELLS // max(1, len(header)))
    for first in range(0, len(safe), rows):
        yield Progress(first / len(safe))
        pieces.append(safe.iloc[first : first + rows].to_csv(header=False, **style).encode())
    return b"".join(pieces)


def _safe_column(cells: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(cells):
        infinite = cells.isin([np.inf, -np.inf])  # "-inf" would be read as a formula
        return cells.mask(infinite) if infinite.any() else cells
    text = cells.astype("str")
    suspect = text.str.contains(_MAY_BE_FORMULA)
    if suspect.any():  # a column as written may hold many negative numbers
        suspect &= ~text.str.fullmatch(_NUMBER.replace("*+", "*"))
    return text.mask(suspect, text[suspect].map(_as_text)) if suspect.any() else text


def _as_text(cell: str) -> str:
    """An apostrophe goes before anything that could start a formula."""
    return _FORMULA.sub(r"\1'", cell)
