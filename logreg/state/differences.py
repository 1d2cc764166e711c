"""What has changed from one run to another, in a few words."""

from typing import Any

from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, listed, percent, shortened
from logreg.settings import setting_name, start_name
from logreg.state.pins import Recipe

_SHORT_NAMES = {
    "learning_rate": "rate",
    "batch_size": "batch",
    "standardize": "scaling",
    "l1": "L1 penalty",
}
_MOST_NAMED = 2


def what_changed(before: Recipe, now: Recipe) -> str:
    """Such as "rate 0.5 → 5"."""
    changes = []
    for name, old in before.settings.of_the_run.items():
        if old != (new := getattr(now.settings, name)):
            title, was, is_now = (
                _SHORT_NAMES.get(name) or setting_name(name).lower(),
                _text(name, old),
                _text(name, new),
            )
            changes.append(
                f"another {name.replace('_', ' ')}" if was == is_now or name == "start" else f"{title} {was} → {is_now}"
            )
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


def _text(name: str, value: Any) -> str:
    match name:
        case "start":
            return start_name(value)
        case "optimizer":
            return OPTIMIZERS[value].title
        case "standardize":
            return "on" if value else "off"
        case "test_share":
            return percent(value)
    return "all rows" if value is None else brief(value)
