"""A file's text. The detector alone guesses the encoding; where it is unsure, the user picks by sight."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

import chardet
import numpy as np
import pyarrow as pa

from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.reading.source import SAVE_AS
from logreg.data.table import ENCODINGS
from logreg.errors import InputError

LONG_ROW_CURE = "Keep fewer columns, and leave out those of long text."
GARBLED = "Some letters in this file may be garbled: choose the spelling that is right."
_LONGEST_LINE, _SAMPLE_BYTES = 2**23, 2**16
_BLOCK_BYTES = 2**22  # Python keeps the interpreter's lock for the whole of a call, so a file goes a block at a time
_UTF8 = ("ascii", "utf-8", "utf-8-sig")
_IN_BLOCKS = ENCODINGS.keys() - {"utf-16", "utf-32"}  # those two need a byte order mark when read in blocks
_LONE_RETURN = re.compile(rb"\r(?!\n)")
# Digits dilute the detector's confidence in a table. On generated ones, no wrong guess led by half of this.
_CLEAR_LEAD = 0.02
_MOST_READINGS, _MOST_WORDS, _REACH = 7, 3, 2000
_ASCII = bytes(range(128))
_WORD_BYTES = re.compile(rb"[^\x00-/:;]+")  # no encoding uses these for the second half of a character
_FOREIGN_WORD = re.compile(r"[^|]{0,10}[^\x00-\x7f][^|]{0,10}")


class Guess(NamedTuple):
    encoding: str
    offers: tuple[Offer, ...] = ()  # if it is unsure: a word in each likely reading, starting with its own


def guess_encoding(raw: bytes) -> Guess:
    """Of a large file that is valid UTF-8, the start tells the detector enough."""
    if len(raw) > _BLOCK_BYTES and _is_utf8(raw) and b"\0" not in raw:
        start = _detected(raw[:_SAMPLE_BYTES].decode(errors="ignore").encode()).encoding
        if start in _UTF8:
            return Guess("utf-8" if start == "ascii" and not raw.isascii() else start)
    return _detected(raw)


def _detected(raw: bytes) -> Guess:
    found = chardet.detect_all(
        raw, ignore_threshold=True, max_bytes=len(raw), include_encodings=ENCODINGS, compat_names=False
    )
    confidence = {each["encoding"]: each["confidence"] for each in found if each["encoding"]}
    if not confidence:
        raise InputError(f"This file is not text, so it holds no table that can be read. {SAVE_AS}")
    best = next(iter(confidence))
    if is_unicode(best):
        return Guess(best)
    words = _foreign_words(raw)
    readings: dict[tuple[str, ...], str] = {}
    for encoding in confidence:
        readings.setdefault(tuple(word.decode(encoding, "replace") for word in words), encoding)
    likely = {encoding: reading for reading, encoding in list(readings.items())[:_MOST_READINGS]}
    if len(likely) == 1 or confidence[best] - confidence[list(likely)[1]] >= _CLEAR_LEAD:
        return Guess(best)
    return Guess(best, _offers(likely))


def is_unicode(encoding: str) -> bool:
    return encoding.startswith(("ascii", "utf"))


def as_utf8(raw: bytes, encoding: str | None, notices: list[Notice]) -> tuple[bytes, str]:
    """The file's text as UTF-8 with \\n for every line end, and the encoding that it had."""
    check_lines(raw, encoding)
    encoding, offers = guess_encoding(raw) if encoding is None else Guess(encoding)
    if offers:
        notices.append(Notice(NoticeKind.ENCODING, GARBLED, offers=offers))
    is_ready = raw.isascii() if encoding == "ascii" else encoding in _UTF8 and _is_utf8(raw)
    text = raw if is_ready else b"".join(map(str.encode, _decoded(raw, encoding, "strict")))
    if b"\0" in text:  # fixed-width exports pad with these
        text = text.replace(b"\0", b"")
    if b"\r" in text:
        text = b"".join(_with_line_feeds(text))
    return text.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a"), encoding


def _with_line_feeds(text: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(text):
        stop = start + _BLOCK_BYTES
        stop += text[stop - 1 : stop + 1] == b"\r\n"
        yield _LONE_RETURN.sub(b"\n", text[start:stop]).replace(b"\r", b"")
        start = stop


def as_one_cell(data: bytes | pa.Buffer) -> pa.Array:
    """Without a copy. Arrow can then go through it while other threads have the interpreter's lock."""
    ends = np.array([0, len(data)], np.int64)
    return pa.Array.from_buffers(pa.large_binary(), 1, [None, pa.py_buffer(ends), pa.py_buffer(data)])


def _is_utf8(raw: bytes) -> bool:
    try:
        as_one_cell(raw).cast(pa.large_string())
    except pa.ArrowInvalid:
        return False
    return True


def check_lines(raw: bytes, encoding: str | None) -> None:
    """Refuse a huge line before it is decoded or split, which takes twenty times its size."""
    start = 0
    while (stop := start + _LONGEST_LINE) < len(raw):
        feed = raw.rfind(b"\n", start, stop)
        end = max(feed, raw.rfind(b"\r", max(start, feed), stop))
        if end < 0:
            above = raw[: start + 3] if start else b""  # with the rest of a line end in UTF-16 or UTF-32
            text = "".join(_decoded(above, encoding or guess_encoding(raw[:_SAMPLE_BYTES]).encoding, "ignore"))
            line = 1 + text.count("\n") + text.count("\r") - text.count("\r\n")
            raise InputError(
                f"Line {line:,} of this file is over {_LONGEST_LINE >> 20} megabytes long. {LONG_ROW_CURE}"
            )
        start = end + 1


def _foreign_words(raw: bytes) -> list[bytes]:
    """The first word with each byte beyond ASCII: readings that agree on these agree on the file."""
    foreign = raw.translate(None, _ASCII)
    words = []
    for at in sorted(raw.find(byte) for byte in range(128, 256) if byte in foreign):
        nearby = _WORD_BYTES.finditer(raw, max(0, at - _REACH), at + _REACH)
        words.append(next(word[0] for word in nearby if word.end() > at))
    return list(dict.fromkeys(words))


def _offers(readings: dict[str, tuple[str, ...]]) -> tuple[Offer, ...]:
    """Each is labelled with the same few words: those that best tell the readings apart."""
    shown = [[_excerpt(word) for word in reading] for reading in readings.values()]

    def labels(positions: list[int]) -> list[str]:
        return [", ".join(words[at] for at in positions) for words in shown]

    chosen: list[int] = []
    while len(chosen) < _MOST_WORDS and len(set(labels(chosen))) < len(shown):
        chosen.append(max(range(len(shown[0])), key=lambda at: len(set(labels([*chosen, at])))))
    named = zip(labels(list(dict.fromkeys(chosen))), readings, strict=True)
    return tuple(Offer(label, (("encoding", encoding),)) for label, encoding in named)


def _excerpt(word: str) -> str:
    found = _FOREIGN_WORD.search(word)
    return found[0] if found else word[:20]


def _decoded(raw: bytes, encoding: str, errors: str) -> Iterator[str]:
    try:
        if encoding not in _IN_BLOCKS:
            yield raw.decode(encoding, errors)
            return
        blocks = (raw[at : at + _BLOCK_BYTES] for at in range(0, len(raw), _BLOCK_BYTES))
        yield from codecs.iterdecode(blocks, encoding, errors)
    except (UnicodeError, LookupError):
        raise InputError(f"This file is not {encoding} text. Choose another encoding, or save it as UTF-8.") from None
