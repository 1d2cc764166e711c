"""The few facts that let a frame's numbers be turned back into their text."""

import numpy as np
import pyarrow as pa

from logreg.data.numerals import Array
from logreg.data.origin import Origin

_MOST_IN_ALL, _FEWEST_A_COLUMN = 2000, 10


def with_spellings(origin: Origin, cells: pa.ChunkedArray, numbers: Array, columns: int) -> Origin:
    """`columns` is how many share the room. Where the decimal mark is sure, a long column needs only its gaps."""
    most = max(_FEWEST_A_COLUMN, _MOST_IN_ALL // columns)
    if origin.guessed and len(cells.slice(0, 2 * most).unique()) > most:
        return origin
    every_row = origin.guessed or len(cells) <= most
    if not every_row and len(origin.gap_words) == 1 and not cells.null_count:  # the common case, and the quick one
        return origin._replace(spellings=origin.gap_words)
    rows = np.arange(len(cells)) if every_row else np.flatnonzero(np.isnan(numbers))
    encoded = cells.take(rows).combine_chunks().dictionary_encode(null_encoding="encode")
    if len(encoded.dictionary) > most:
        return origin
    texts, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    values = np.empty(len(texts))
    values[codes] = numbers[rows]
    rarest_first = np.bincount(codes).argsort().tolist()
    usual = list({str(values[code] + 0.0): code for code in rarest_first}.values())  # as text, NaN equals NaN
    is_usual = np.zeros(len(texts), dtype=bool)
    is_usual[usual] = True
    others = np.flatnonzero(~is_usual[codes])
    if len(others) > most:
        return origin
    exceptions = [(int(rows[at]), texts[codes[at]]) for at in others]
    return origin._replace(spellings=[texts[code] for code in usual], exceptions=exceptions)
