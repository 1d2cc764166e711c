"""CSV that a spreadsheet opens rightly: accents intact, numbers as numbers, and text never as a formula."""

import re

import numpy as np
import pandas as pd

# Where a cell may start. A spreadsheet that expects another separator ignores our quotes and splits inside them.
_BREAK = r"[,;\t\r\n]"
_SIGN = "[-=+@－＝＋＠]"
_NUMBER = r"[-+][$€£]?[.,]?[0-9][0-9.,]*+(?:[eE][-+]?[0-9]+)?%?"
_MAY_BE_FORMULA = rf"(?:^|{_BREAK})[\s\pZ\"]*{_SIGN}"  # for a quick first look, in pyarrow's dialect
_FORMULA = re.compile(rf"(^|{_BREAK})(?=(?:[^\S\t\r\n]|\")*+(?!{_NUMBER}(?:\Z|{_BREAK})){_SIGN})")


def csv_bytes(frame: pd.DataFrame, decimal: str | None = None) -> bytes:
    """With a decimal comma, fields are separated by semicolons, as spreadsheets in those countries expect."""
    safe = pd.DataFrame({at: _safe_column(cells) for at, (_, cells) in enumerate(frame.reset_index(drop=True).items())})
    text = safe.to_csv(
        index=False,
        header=[_as_text(str(name)) for name in frame.columns],
        sep=";" if decimal == "," else ",",
        decimal=decimal or ".",
        lineterminator="\r\n",
    )
    return text.encode("utf-8-sig")  # without the mark, Excel does not take it for UTF-8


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
