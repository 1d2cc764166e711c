"""Which of a target's values say yes, and which say no."""

import re
import unicodedata
from collections.abc import Collection

from logreg.data.spelling import key_of, words_of

BLANK = "(blank)"  # the label of the rows without a tick
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")


def _bare(text: str) -> str:
    """Without case or accents, which people leave off: nao is não."""
    key = key_of(text)
    return key if key.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", key)).replace("ı", "i")


def _words(text: str) -> frozenset[str]:
    return frozenset(map(_bare, text.split()))


_YES = _words(
    "1 1.0 +1 yes y true t ja oui sí sim tak ano áno da igen kyllä jah taip evet ya ndiyo có oo wahr vrai verdadero "
    "verdadeiro vero waar prawda doğru да так истина ναι כן نعم بله हाँ हां হ্যাঁ ใช่ 是 是的 有 はい あり 예 네"
)
_NO = _words(
    "0 0.0 -1 no n false f nein non não nie ne nee nej nei nem nu ei hayır tidak hapana không hindi falsch faux falso "
    "onwaar fałsz yanlış нет не ні ложь όχι לא لا خیر نه नहीं না ไม่ ไม่ใช่ 否 不是 无 無 没有 いいえ なし 아니요 아니오"
)
_TICKS = _words("x ✓ ✔ ☑ ☒ ✅ √ × ○ ● • * + checked ticked selected on")
_INITIALS = {"t", "f", "n"}  # on its own, each may as well be treated, female or north
# Words that are a yes and a no only beside each other.
_PAIRS = tuple(
    (_words(yes), _words(no))
    for yes, no in (
        ("s j o", "n"),
        ("e", "h"),
        ("+", "- − –"),
        ("✓ ✔ ✅", "✗ ✘ ❌ x"),
        ("positive pos positivo positiva positif positiv", "negative neg negativo negativa négatif negativ"),
        ("阳性 陽性", "阴性 陰性"),
        (
            "approved approve accepted accept admitted admit granted hired selected aprobado aprovado",
            "rejected reject denied deny declined decline refused rechazado denegado reprobado reprovado suspenso",
        ),
        ("pass passed success successful succeeded", "fail failed failure"),
        ("present presence", "absent absence"),
        ("win won", "lose loss lost"),
        ("agree", "disagree"),
        ("up on", "down off"),
        ("dead died deceased", "alive living censored"),
        ("case treated treatment active drug", "control placebo"),
        ("malignant", "benign"),
        ("abnormal sick diseased", "normal healthy"),
        ("spam fraud fraudulent", "ham legit legitimate genuine"),
    )
)
_NEGATIONS = _words("not non no none never without didn doesn nicht kein keine pas sans sin sem não niet nie не без")
_NEGATING_PREFIXES = _NEGATIONS | _words("un in dis 不 未 非 无 無")


def says_yes(label: str) -> bool:
    return _bare(label) in _YES


def says_no(label: str) -> bool:
    return _bare(label) in _NO


def is_tick(label: str) -> bool:
    return says_yes(label) or _bare(label) in _TICKS


def plain_yes(labels: Collection[str]) -> tuple[str, ...]:
    """The labels that say yes, if all the others say no. Otherwise none."""
    bare = {label: _bare(label) for label in labels}
    said = set(bare.values())
    if {"0", "-1"} <= said:  # a scale
        return ()
    for yes, no in ((_YES, _NO), *_PAIRS):
        if said & yes and said & no and said <= yes | no:
            return tuple(label for label in labels if bare[label] in yes)
    if len(labels) != 2:
        return ()
    first, second = labels
    affirmed = [one for one, other in ((first, second), (second, first)) if _denies(other, one)]
    return tuple(affirmed) if len(affirmed) == 1 else ()


def _denies(label: str, other: str) -> bool:
    """As "not fire", "notckd" and "Did not survive" do."""
    if label == BLANK or _NEGATIONS.intersection(map(_bare, words_of(label))):
        return True
    own, others = _bare(label), _bare(other)
    return own.endswith(others) and own.removesuffix(others) in _NEGATING_PREFIXES


def ranked_numbers(labels: Collection[str]) -> list[str]:
    """The labels from low to high if all are numbers. Otherwise none."""
    try:
        return sorted(labels, key=float)
    except ValueError:
        return []


def obvious_yes(sizes: dict[str, int]) -> tuple[str, ...] | None:
    """What says yes, else the higher of two numbers, else the rarer of two words. None without two sides."""
    if yes := plain_yes(sizes):
        return yes
    if len(sizes) != 2:
        return None
    if numbers := ranked_numbers(sizes):
        return (numbers[-1],)
    telling = [label for label in sizes if _bare(label) not in _INITIALS]
    yeses = [label for label in telling if says_yes(label)]
    not_noes = [label for label in sizes if not (label in telling and says_no(label))]
    return next((tuple(found) for found in (yeses, not_noes) if len(found) == 1), (rarest(sizes),))


def rarest(sizes: dict[str, int]) -> str:
    """Of equally rare labels, the last."""
    return min(reversed(sizes), key=lambda label: sizes[label])
