"""A column of text as numbers, if all of it is numbers and gaps."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.numerals import Array, Numerals, are_codes, is_number, matches, mixes_units
from logreg.data.spelling import GAP_WORDS, INVISIBLE, key_of
from logreg.data.table import DECIMALS, Notice, counted, examples

_PLAIN = re.compile(r"[-+0-9.eE\n]*")
_EITHER_MARK = re.compile(r"(?:-?(?:[1-9][0-9]{0,2}\.[0-9]{3}|[0-9]+)\n)*")
_GAP_WORDS = pa.array(sorted(GAP_WORDS))
_PADDING = " \t\n\u00a0\u202f\u2009\u3000" + INVISIBLE
_EXACT = 1e15  # a float holds every whole number below this


def plain_numbers(cells: pa.ChunkedArray, first: list[str]) -> Array | None:
    """The quick way, for a column that starts with numbers such as -1.5 and goes on so."""
    joined = "\n".join(first) + "\n"
    if not _PLAIN.fullmatch(joined):
        return None
    whole = "." not in joined
    if not whole and _EITHER_MARK.fullmatch(joined):
        return None
    # Codes are padded to one width, so only numbers of one width can hide a leading zero further down.
    if whole and (len(set(map(len, first))) == 1 or "\n0" in "\n" + joined) and _has_padded_digits(cells, first):
        return None
    for kind in (pa.int64(), pa.float64())[not whole :]:
        try:
            numbers = pc.cast(cells, kind).to_numpy()
        except pa.ArrowInvalid:
            continue
        usable = np.count_nonzero(np.abs(numbers) < (_EXACT if whole else np.inf))
        return np.require(numbers, requirements="W") if usable + cells.null_count == len(numbers) else None
    return None


def _has_padded_digits(cells: pa.ChunkedArray, first: list[str]) -> bool:
    if max(map(len, first), default=0) < 3:
        return False
    zero_first = cells.filter(pc.starts_with(cells, "0"))
    return len(zero_first) > 0 and pc.max(pc.binary_length(zero_first)).as_py() > 2


@dataclass(frozen=True)
class WrittenNumbers:
    """A column of numbers that need tidying, held as its distinct texts."""

    codes: Array  # each cell's position among the texts; -1 for a blank
    written: pa.Array
    numerals: Numerals

    def as_categorical(self) -> pd.Categorical:
        return pd.Categorical.from_codes(self.codes, pd.Index(self.written, dtype="str"), validate=False)

    def notices(self, name: str, numbers: Array, decimal: str, guessed: bool) -> list[Notice]:
        texts, doubtful = self.numerals.texts, self.numerals.doubtful
        counts = np.bincount(self.codes + 1)[1:]
        found = []

        def shown(chosen: Array) -> str:
            return examples(self.written.filter(chosen)[:4].to_pylist())

        if (gaps := np.isnan(numbers)).any():
            message = f"{name}: read {counted(counts[gaps].sum(), 'cell')} as missing ({shown(gaps)})."
            found.append(Notice("gaps", message, name))
        dressed = ~gaps & (matches(texts, "[^-+0-9.eE]|-$") | (doubtful & (decimal == ",")))
        if dressed.any():
            at = int((doubtful if guessed else dressed).argmax())
            reading = f"{examples([texts[at]])} as {numbers[at]:.15g}"
            message = f"{name}: tidied {counted(counts[dressed].sum(), 'number')}, reading {reading}."
            if guessed:
                message += f" Nothing shows the decimal mark; if it is not a {DECIMALS[decimal]}, change it."
            found.append(Notice("ambiguous" if guessed else "numbers", message, name))
        return found


def written_numbers(cells: pa.ChunkedArray, first: list[str]) -> WrittenNumbers | None:
    """None if any cell is a word or a code: nothing meaningful may become a gap."""
    if not all(is_number(text.strip(_PADDING)) or key_of(text) in GAP_WORDS for text in first):
        return None
    encoded = cells.combine_chunks().dictionary_encode()
    texts = pc.utf8_trim(encoded.dictionary, _PADDING)
    numerals = Numerals(texts)
    others = pc.utf8_lower(texts.filter(~numerals.valid))
    if not numerals.valid.any() or not pc.all(pc.is_in(others, _GAP_WORDS), min_count=0).as_py() or are_codes(texts):
        return None
    if mixes_units(texts):
        return None
    return WrittenNumbers(encoded.indices.fill_null(-1).to_numpy(), encoded.dictionary, numerals)
