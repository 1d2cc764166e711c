"""What has changed from one run to another, in a few words."""

from collections.abc import Sequence
from typing import Any

from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, listed, percent, shortened
from logreg.settings import RULES, START_NAMES
from logreg.state.pins import Recipe

_NOUNS = {"standardize": "scaling", "start": "starting point", "l1": "L1 penalty"}  # other settings go by their labels
_SHORT_NAMES = {"learning_rate": "rate", "batch_size": "batch"}
_MOST_DIGITS = 12  # beyond these, two values differ only by the rounding of a calculation
_MOST_NAMED = 2


def what_changed(before: Recipe, now: Recipe) -> str:
    """Such as "rate 0.5 → 5"."""
    old, new = before.settings.of_the_run, now.settings.of_the_run
    changes = [_setting_change(name, old[name], new[name]) for name in old if old[name] != new[name]]
    if before.source is not now.source:
        changes.append("other dots" if now.source.drawing else "other rows")
    if before.choices != now.choices:
        changes.append(_columns(before.choices.features or (), now.choices.features or ()))
    return ", ".join(changes[:_MOST_NAMED]) + ", and more" * (len(changes) > _MOST_NAMED)


def _columns(before: tuple[str, ...], now: tuple[str, ...]) -> str:
    dropped, added = (
        [shortened(name, 20) for name in one if name not in other] for one, other in ((before, now), (now, before))
    )
    if len(dropped) + len(added) > _MOST_NAMED:
        return f"{count(len(before))} → {count(len(now))} columns" if len(before) != len(now) else "other columns"
    named = [f"{word} {listed(names)}" for word, names in (("with", dropped), ("without", added)) if names]
    return ", ".join(named) or "other rules"


def _setting_change(name: str, old: Any, new: Any) -> str:
    was, is_now = setting_texts(name, (old, new))
    if name == "start" or was == is_now:
        return f"another {name.replace('_', ' ')}"
    return f"{_SHORT_NAMES.get(name) or setting_noun(name)} {was} → {is_now}"


def setting_noun(name: str) -> str:
    return _NOUNS.get(name) or RULES[name].label.lower()


def setting_texts(name: str, values: Sequence[Any], digits: int = 3) -> list[str]:
    """One setting's value in each of several runs, with more digits if it takes more to tell them apart."""
    for shown in range(digits, _MOST_DIGITS + 1):
        texts = [_text(name, value, shown) for value in values]
        if len(set(texts)) == len(set(values)):
            return texts
    return [_text(name, value, digits) for value in values]


def _text(name: str, value: Any, digits: int) -> str:
    match name:
        case "start" if isinstance(value, str) or not value:
            return START_NAMES[value]
        case "start" if len(value) > _MOST_NAMED:
            return "a chosen point"
        case "start":
            return ", ".join(f"{term} at {brief(weight)}" for term, weight in value)
        case "optimizer":
            return OPTIMIZERS[value].title
        case "standardize":
            return "on" if value else "off"
        case "test_share":
            return percent(value)
        case "seed" | "split_seed":
            return str(value)
    return "all rows" if value is None else brief(value, digits) if value else "none"
