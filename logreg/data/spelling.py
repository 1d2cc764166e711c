"""When two pieces of text are the same name or the same value."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

INVISIBLE = "\u200b\u2060\ufeff\u00ad"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")

_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#nv", "#wert!")
# No category is ever called this.
ALWAYS_GAPS = frozenset({"", "?", "nan", "<na>", "null", "\\n", *_ERRORS})
# Gaps among numbers, but among words they may be real: North America, or no plan at all.
GAP_WORDS = ALWAYS_GAPS | {
    *("na", "n/a", "n.a.", "n.a", "n/d", "n.d.", "k.a.", "none", "nil", "missing", "unknown", "(blank)", "(null)"),
    *("not available", "not applicable", "no data", "-", "--", "---", "–", "—", ".", "..", "...", "??", "*"),
    *(sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞", "nan")),
}


def tidy(text: str) -> str:
    """In one Unicode form, with single spaces between words and none around them."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def key_of(text: str) -> str:
    """Equal for texts that differ only in case, spacing, Unicode form, or a full stop after a word."""
    key = tidy(text if text.isascii() else unicodedata.normalize("NFKC", text)).casefold()
    return key[:-1] if key.endswith(".") and key[-3:-1].isalpha() and len(key) > 2 else key


def usual_spellings(texts: Sequence[str], counts: Iterable[int]) -> list[str | None]:
    """For each text, the commonest way of writing the same value, or None for a gap."""
    keys = [key_of(text) for text in texts]
    usual: dict[str, str] = {}
    for _, text, key in sorted(zip((-count for count in counts), texts, keys, strict=True)):
        usual.setdefault(key, tidy(text))
    return [None if key in ALWAYS_GAPS else usual[key] for key in keys]


def words_of(name: str) -> list[str]:
    """The words of a column's name: customerID is "customer" and "id"."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def column_names(written: Iterable[Any]) -> list[str]:
    """A distinct name for each column: a blank is "column 3", and a second income is "income (2)"."""
    wanted = [tidy(str(name)) or f"column {position}" for position, name in enumerate(written, 1)]
    reserved = set(wanted)
    copies: dict[str, int] = {}
    names = []
    for name in wanted:
        copies[name] = copies.get(name, 0) + 1
        while copies[name] > 1 and f"{name} ({copies[name]})" in reserved:
            copies[name] += 1
        names.append(name if copies[name] == 1 else f"{name} ({copies[name]})")
    return names
