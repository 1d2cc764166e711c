"""One column's effect, and the pushes on one case."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd

from logreg.analysis.effects import Change, Effect
from logreg.figures.style import NO, YES, Figure, axis, figure, literal
from logreg.text.effects import value_text
from logreg.text.numbers import brief, percent

_TYPICAL = "#8a92a1"
_MOST_BARS = 6
_MOST_PUSHES = 10


def drawn_changes(effect: Effect) -> list[Change]:
    """The headline and the largest other changes, in the column's order. A tangled one is never drawn."""
    others = [each for each in effect.changes if each.support.kind != "tangled" and each is not effect.headline]
    others.sort(key=lambda each: (-each.support.rank, -abs(each.probability - effect.probability)))
    chosen = [effect.headline, *others[: _MOST_BARS - 2]]
    return [each for each in effect.changes if each in chosen]


def bars_figure(effect: Effect, ceiling: float) -> Figure:
    """The typical value first, then the others."""
    changes = drawn_changes(effect)
    chances = [effect.probability, *(each.probability for each in changes)]
    return _bars(
        [value_text(value) for value in (effect.typical, *(each.value for each in changes))],
        chances,
        [percent(chance) for chance in chances],
        [_TYPICAL, *(YES if each.probability > effect.probability else NO for each in changes)],
        [True, *(each.support.firm for each in changes)],
        axis(None, (0, ceiling * 1.35), fixedrange=True, visible=False, domain=(0.4, 1)),  # one scale on every card
        most_letters=21,
    )


def curve_figure(effect: Effect, ceiling: float) -> Figure:
    """The axes, and the two cases that the sentence compares. The curve is a mark on the stage."""
    change, low, high = effect.headline, effect.grid[0], effect.grid[-1]
    colour = YES if change.probability > effect.probability else NO
    symbol = "circle" if change.support.firm else "circle-open"
    pair = {
        "x": [effect.typical, change.value],
        "y": [effect.probability, change.probability],
        "mode": "markers",
        "marker": {"size": 10, "color": [_TYPICAL, colour], "symbol": ["circle", symbol], "line": {"width": 0}},
        "text": [percent(effect.probability), percent(change.probability)],
        "hovertemplate": "%{x}: %{text}<extra></extra>",
        "cliponaxis": False,
    }
    return figure(
        axis(None, (low, high), fixedrange=True, nticks=6, tickangle=0, separatethousands=True, showgrid=False),
        axis(None, (0, ceiling * 1.04), fixedrange=True, nticks=5, tickformat=".3~%"),
        [pair],
    )


def pushes_figure(pushes: pd.Series, tangled: Collection[str], yes: str) -> Figure:
    """The largest pushes, and the sum of the rest."""
    moved = pushes[pushes.abs() > 1e-9].sort_values(key=np.abs, ascending=False)
    shown = moved if len(moved) <= _MOST_PUSHES + 1 else moved.iloc[:_MOST_PUSHES]
    names, sizes, firm = list(shown.index), shown.tolist(), [name not in tangled for name in shown.index]
    if rest := len(moved) - len(shown):
        names, sizes, firm = [*names, f"{rest} others"], [*sizes, moved.iloc[-rest:].sum()], [*firm, True]
    reach = 1.3 * max([1.0, *map(abs, sizes)])
    return _bars(
        names,
        sizes,
        [f"{'+' if size > 0 else '−'}{brief(abs(size), 2)}" for size in sizes],
        [YES if size > 0 else NO for size in sizes],
        firm,
        axis(f"← less · {literal(yes, 20)} · more →", (-reach, reach), fixedrange=True, zeroline=True, tickvals=[]),
        most_letters=22,
    )


def _bars(
    names: Sequence[str],
    sizes: Sequence[float],
    texts: Sequence[str],
    colours: Sequence[str],
    firm: Sequence[bool],
    x: dict[str, Any],
    most_letters: int,
) -> Figure:
    """A bar that is not firm is hollow."""
    places = list(range(len(names)))
    fills = [colour if solid else "rgba(0,0,0,0)" for colour, solid in zip(colours, firm, strict=True)]
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": sizes,
        "y": places,
        "width": 0.62,
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "marker": {"color": fills, "line": {"color": colours, "width": 1.5}},
        "hovertext": [literal(name, 80) for name in names],
        "hovertemplate": "%{hovertext}: %{text}<extra></extra>",
    }
    middle, half = (len(names) - 1) / 2, max(len(names), 4) / 2
    ticks: dict[str, Any] = {"tickvals": places, "ticktext": [literal(name, most_letters) for name in names]}
    return figure(x, axis(range=(middle + half, middle - half), fixedrange=True, showgrid=False, **ticks), [trace])
