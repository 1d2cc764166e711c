"""The signs, in a sample of a column's text, of durations, of several answers in a cell, and of prose."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from logreg.data.durations import as_seconds, colon_parts, tidy_texts, unit_parts
from logreg.data.numerals import is_number
from logreg.data.spelling import key_of, words_of
from logreg.data.token_columns import MOST_ANSWERS
from logreg.data.tokens import SEPARATORS, answers_in, words_in

_LENGTH_WORDS = {
    *("duration", "dur", "length", "elapsed", "wait", "waiting", "waited", "lap", "pace", "runtime", "spent", "took"),
    *("taken", "talk", "hold", "handle", "handling", "aht", "delay", "downtime", "uptime", "dwell", "chip", "net"),
    *("total", "worked", "played", "minutes", "mins", "seconds", "secs", "dauer", "durée", "duree", "duración"),
}
_HOUR_WORDS = {"hours", "hrs", "hh", "hhmm", "sleep", "slept", "shift", "flight", "worked", "stunden"}
_MOMENT_WORDS = {"start", "started", "end", "ended", "at", "arrival", "departure", "clock", "opens", "closes"}
_RATIO_WORDS = {"ratio", "odds", "score", "titre", "titer", "dilution", "aspect", "scale", "verse", "mix"}
_FEW = 20


def could_be_durations(texts: Sequence[str]) -> bool:
    some = [text for text in texts[:: 1 + len(texts) // 200] if not is_number(text)]
    timed = np.isfinite(as_seconds(pd.Series(some, dtype="str"))) if any(map(_has_digit, some)) else np.zeros(0)
    return bool(timed.any() and timed.mean() >= 0.8)


def are_durations(name: str, texts: Sequence[str]) -> bool:
    """For texts that could be. Times of day, ratios and scores look the same, so the name or the values must tell."""
    words, different = set(words_of(name)), pd.Index(list(dict.fromkeys(texts)))
    if words & _RATIO_WORDS:
        return False
    if len(different) > 5 and different.str.match(r"PT\d").mean() > 0.5:  # ISO 8601, even with one unit
        return True
    tidied = tidy_texts(different)
    units = {unit for unit, amounts in unit_parts(tidied).items() if np.isfinite(amounts).any()}
    if len(units) > 1:  # with one unit they are numbers in that unit; beside days alone, m may be months
        return len(different) > 5 and (bool(units & {"hours", "seconds"}) or "minutes" not in units)
    parts = colon_parts(tidied)
    timed = np.isfinite(parts["first"])
    if timed.sum() < 3 or (parts["am"] | parts["pm"]).any():
        return False
    first, second, has_three = parts["first"][timed], parts["second"][timed], np.isfinite(parts["third"]).any()
    if np.isfinite(parts["days"]).any() or (words & _LENGTH_WORDS and not words & _MOMENT_WORDS):
        return True
    if words & _MOMENT_WORDS or len(different) <= _FEW:
        return False
    if has_three:  # no clock leaves out its hours, or stays just after midnight
        return bool(first.max() > 24 or first.max() <= 3 or np.isnan(parts["third"][timed]).mean() > 0.1)
    fills_the_minute = second.min() < 10 and second.max() >= 45 and np.ptp(first + second) > 0
    return bool(fills_the_minute and ((first > 24).mean() > 0.02 or parts["fraction"].any() or words & _HOUR_WORDS))


def has_hours_first(name: str, texts: Sequence[str], of_day: bool) -> bool:
    """Whether 1:30 is an hour and a half. Beside 1:02:03 it is not."""
    parts = colon_parts(tidy_texts(pd.Index(texts)))
    if np.isfinite(parts["third"]).any() or parts["fraction"].any():
        return False
    return bool(_HOUR_WORDS.intersection(words_of(name)) or (of_day and not (parts["first"] > 24).any()))


def reads_two_ways(texts: Sequence[str]) -> bool:
    """Whether nothing in the cells says if 1:30 is hours and minutes, or minutes and seconds."""
    parts = colon_parts(tidy_texts(pd.Index(texts)))
    settled = np.isfinite(parts["third"]) | np.isfinite(parts["days"]) | parts["am"] | parts["pm"]
    return bool(np.isfinite(parts["second"]).any() and not settled.any() and not parts["fraction"].any())


def likely_separator(texts: Sequence[str]) -> str | None:
    """The first that many cells hold. A semicolon comes before a comma, which may be part of an answer."""
    some = texts[:: 1 + len(texts) // 500]
    cells = {mark: sum(mark in text for text in some) for mark in SEPARATORS}
    return next((mark for mark in SEPARATORS if cells[mark] and cells[mark] >= max(cells.values()) / 3), None)


def could_be_answers(texts: Sequence[str], separator: str) -> bool:
    """Whether a few parts keep coming back."""
    parts = Counter(key_of(part) for text in texts[:: 1 + len(texts) // 500] for part in answers_in(text, separator))
    return sum(count for _, count in parts.most_common(MOST_ANSWERS) if count > 1) > parts.total() / 2


def are_answers(texts: Sequence[str], separator: str) -> bool:
    """Answers mix freely. The parts of "Smith, John", "Paris, France" or "Yes, often" each keep their place."""
    cells = {text: [key_of(part) for part in answers_in(text, separator)] for text in dict.fromkeys(texts)}
    mentions = Counter(part for text in texts for part in cells[text])
    common = {part for part, count in mentions.most_common(MOST_ANSWERS) if count > 1}
    several = [text for text in texts if len(cells[text]) > 1]
    if separator not in ";|," or len(common) < 3 or len(several) < 0.05 * len(texts):
        return False
    if sum(mentions[part] for part in common) < 0.8 * mentions.total() or all(map(is_number, several)):
        return False
    lists = [parts for parts in cells.values() if parts]
    repeating = sum(len(set(parts)) < len(parts) for parts in lists)  # as in a sequence, or a pair of coordinates
    if len(set(map(len, lists))) < 2 or repeating > 0.05 * len(lists):
        return False
    partners: dict[str, set[str]] = defaultdict(set)
    for parts in lists:
        for part in parts:
            partners[part] |= common.intersection(parts) - {part}
    mixed = [part for part, _ in mentions.most_common(MOST_ANSWERS) if part in common and partners[part]]
    mixtures = {frozenset(parts) for parts in lists if common.issuperset(parts)}
    if not mixed or len(mixtures) < 1.25 * len(mixed) or np.mean([len(partners[part]) > 1 for part in mixed]) < 0.75:
        return False
    # In a long list, late answers seldom come first. But then the common ones all meet, as two streets never do.
    firsts, pairs = {parts[0] for parts in lists}, list(combinations(mixed[:10], 2))
    also_first = [part in firsts for parts in lists for part in parts[1:] if part in common]
    return sum(also_first) > 0.6 * len(also_first) or sum(b in partners[a] for a, b in pairs) >= 0.95 * len(pairs) > 5


def words_per_cell(texts: Sequence[str]) -> float:
    some = texts[:: 1 + len(texts) // 200]
    return sum(word.isalpha() for text in some for word in words_in(text[:500])) / max(len(some), 1)


def are_prose(texts: Sequence[str]) -> bool:
    """Sentences, and too many different ones to stand as categories."""
    counts = Counter(texts)
    commonest = sum(count for _, count in counts.most_common(MOST_ANSWERS))
    varied = commonest < len(texts) / 2 or len(counts) > max(_FEW, len(texts) / 2)
    return (
        varied
        and words_per_cell(texts) >= 3.5
        and sum(" " in text or not text.isascii() for text in counts) > len(counts) / 2
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text[:4]))
