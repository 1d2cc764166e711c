"""A column of text as numbers, if all of it is numbers and gaps."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.numerals import Array, Numerals, are_codes, is_number, matches, mixes_units
from logreg.data.spelling import GAP_WORDS, INVISIBLE, key_of
from logreg.phrases import counted, examples

DOUBT = " The file does not show which decimal mark it uses: if that is wrong, change the mark."
MARK_OFFERS = Offer("Use a decimal point", (("decimal", "."),)), Offer("Use a decimal comma", (("decimal", ","),))
PLAIN = re.compile(r"[-+0-9.eE\n]*")
_EITHER_MARK = re.compile(r"-?(?:[1-9][0-9]{0,2}\.[0-9]{3}|[0-9]+)")
_BARE_LINES = re.compile(r"(?:-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?\n)*")
_USUAL_GAPS = frozenset({"NA", "N/A", "n/a", "NaN", "nan", "?", "NULL", "null", "None", "#N/A", " "})
_USUAL_GAP_CELLS, _GAP_WORDS = pa.array(sorted(_USUAL_GAPS)), pa.array(sorted(GAP_WORDS))
_NULL = pa.scalar(None, pa.string())
_PADDING = " \t\n\u00a0\u202f\u2009\u3000" + INVISIBLE
_EXACT = 1e15  # a float holds every whole number below this


@dataclass(frozen=True)
class PlainNumbers:
    """A column that Arrow converts by itself, such as -1.5 and NA."""

    cells: pa.ChunkedArray | None  # kept only if they could be read in another way
    numbers: Array
    decimal: str | None
    doubtful: bool  # all that have a point are like 1.234
    gap_words: pa.Array | None


def shows_point(cells: Sequence[str]) -> bool:
    """Whether these are bare numbers or blanks, and one such as 12.5 proves that the point is their decimal mark."""
    known = list(filter(None, cells))
    lines = "\n".join(known) + "\n"
    return "." in lines and _BARE_LINES.fullmatch(lines) is not None and not _either_mark(known)


def read_floats(cells: pa.ChunkedArray) -> PlainNumbers:
    """The quickest way, for a column that Arrow converted as it split the rows."""
    # A copy outside Arrow's memory lets all of that be handed back.
    return PlainNumbers(None, cells.to_numpy().copy(), ".", False, None)


def plain_numbers(cells: pa.ChunkedArray, first: list[str]) -> PlainNumbers | None:
    """The quick way. `first` holds the first few cells that are not blank."""
    numerals = [text for text in first if text not in _USUAL_GAPS]
    joined = "\n".join(numerals)
    if not PLAIN.fullmatch(joined) or ("." not in joined and _has_padded_digits(cells, numerals)):
        return None
    whole, gap_words = "." not in joined, None
    numbers = _cast(cells, whole) if len(numerals) == len(first) else None
    if numbers is None:
        gaps = pc.is_in(cells, _USUAL_GAP_CELLS)
        gap_words = cells.filter(gaps).combine_chunks()
        known = pc.if_else(gaps, _NULL, cells)
        if known.null_count == len(known) or (numbers := _cast(known, whole)) is None:
            return None
    pointed = not whole or (numbers.dtype.kind == "f" and pc.any(pc.match_substring(cells, ".")).as_py())
    doubtful = pointed and _either_mark(numerals) and _either_mark(_fractions(cells, numbers))
    maybe_categories = gap_words is not None and len(np.unique(numbers[:200])) < 30
    decimal = "." if pointed and not doubtful else None
    return PlainNumbers(cells if doubtful or maybe_categories else None, numbers, decimal, doubtful, gap_words)


def _cast(cells: pa.ChunkedArray, whole: bool) -> Array | None:
    # A cast that fails takes many times longer than one that works, so look before trying integers.
    whole = whole and (len(cells) < 2000 or not pc.any(pc.match_substring(cells, ".")).as_py())
    for kind in (pa.int64(), pa.float64())[not whole :]:
        try:
            numbers = cells.cast(kind).to_numpy()
        except pa.ArrowInvalid:
            continue
        usable = np.count_nonzero(np.abs(numbers) < (_EXACT if whole else np.inf))
        if usable + cells.null_count < len(numbers):
            return None
        return numbers if numbers.flags.writeable else numbers.copy()
    return None


def _either_mark(texts: Iterable[str]) -> bool:
    return all(map(_EITHER_MARK.fullmatch, texts))


def _fractions(cells: pa.ChunkedArray, numbers: Array) -> Iterable[str]:
    """The cells that would best show a decimal point: the first fractions and the extremes, or any with a point."""
    rows = np.flatnonzero(np.floor(numbers) < numbers)
    if not len(rows):
        return cells.filter(pc.match_substring(cells, "."))[:100].to_pylist()
    sizes = np.abs(numbers[rows])
    return (cells[row].as_py() for row in (rows[sizes.argmin()], rows[sizes.argmax()], *rows[:60].tolist()))


def _has_padded_digits(cells: pa.ChunkedArray, first: list[str]) -> bool:
    """Codes are padded to one width, so only numbers of one width can hide a leading zero further down."""
    widths = set(map(len, first))
    if len(widths) > 1 or max(widths, default=0) < 3:
        return any(len(text) > 2 and text[0] == "0" for text in first)
    zero_first = cells.filter(pc.starts_with(cells, "0"))
    return len(zero_first) > 0 and pc.max(pc.binary_length(zero_first)).as_py() > 2


def gaps_notice(name: str, words: pa.Array) -> Notice:
    shown = examples(pc.unique(words)[:4].to_pylist())
    return Notice(NoticeKind.GAPS, f"{name}: read {counted(len(words), 'cell')} as missing ({shown}).", name)


@dataclass(frozen=True)
class UntidyNumbers:
    """A column of numbers with marks, signs or rarer gaps. Each distinct text is converted once."""

    cells: pa.ChunkedArray
    codes: Array  # each cell's position among the distinct texts; -1 for a blank
    numerals: Numerals

    @property
    def decimal(self) -> str | None:
        return self.numerals.decimal

    def convert(self, decimal: str) -> Array:
        """Integers, if they were written so and none is missing."""
        distinct = self.numerals.values(decimal, self.numerals.percentages)
        numbers = np.append(distinct, np.nan)[self.codes]
        whole = (np.abs(numbers) < 2**53).all() and not (distinct % 1).any()
        return (
            numbers.astype(np.int64) if whole and not matches(self.numerals.texts, f"[{decimal}%]").any() else numbers
        )

    def notices(self, name: str, numbers: Array, decimal: str, guessed: bool) -> Iterator[Notice]:
        gaps = np.isnan(numbers) & (self.codes >= 0)
        if gaps.any():
            yield gaps_notice(name, self.cells.filter(gaps).combine_chunks())
        dressed = matches(self.numerals.texts, "[^-+0-9.eE]|-$") & self.numerals.valid
        if guessed or decimal == ",":
            dressed = self.numerals.doubtful | (dressed & (not guessed))
        rows = np.flatnonzero(np.append(dressed, False)[self.codes])
        if self.numerals.mixes_marks:
            yield self._mixed_marks_notice(name, numbers)
        elif self.numerals.percentages.any() and not guessed:
            rows = np.flatnonzero(np.append(self.numerals.with_percent_sign, False)[self.codes])
            reading = f"{examples([self.cells[rows[0]].as_py()])} is {numbers[rows[0]]:.15g}"
            yield Notice(NoticeKind.NUMBERS, f"{name}: read percentages as a spreadsheet does, so {reading}.", name)
        elif len(rows):
            reading = f"{examples([self.cells[rows[0]].as_py()])} as {numbers[rows[0]]:.15g}"
            message = f"{name}: tidied {counted(len(rows), 'number')}, reading {reading}."
            if guessed:
                yield Notice(NoticeKind.AMBIGUOUS, message + DOUBT, name, MARK_OFFERS)
            else:
                yield Notice(NoticeKind.NUMBERS, message, name)

    def _mixed_marks_notice(self, name: str, numbers: Array) -> Notice:
        marked = (self.numerals.doubtful & matches(self.numerals.texts, mark) for mark in (",", r"\."))
        rows = [int(np.append(mask, False)[self.codes].argmax()) for mask in marked]
        read = " and ".join(f"{examples([self.cells[row].as_py()])} as {numbers[row]:.15g}" for row in rows)
        if self.numerals.shows_fractions:
            return Notice(NoticeKind.NUMBERS, f"{name} has both decimal marks: read {read}.", name)
        return Notice(NoticeKind.AMBIGUOUS, f"{name}: read {read}; to be sure, use one mark in the file.", name)


def untidy_numbers(cells: pa.ChunkedArray, first: list[str]) -> UntidyNumbers | None:
    """None if any cell is a word or a code: nothing meaningful may become a gap."""
    if not all(is_number(text.strip(_PADDING)) or key_of(text) in GAP_WORDS for text in first):
        return None
    encoded = cells.combine_chunks().dictionary_encode()
    numerals = Numerals(pc.utf8_trim(encoded.dictionary, _PADDING))
    texts = numerals.texts
    others = pc.utf8_lower(texts.filter(~numerals.valid))
    if not numerals.valid.any() or not pc.all(pc.is_in(others, _GAP_WORDS), min_count=0).as_py():
        return None
    if are_codes(texts) or mixes_units(texts):
        return None
    return UntidyNumbers(cells, encoded.indices.fill_null(-1).to_numpy(), numerals)
