"""Each column's effect as a card, the largest first. Collinear columns get words and no picture."""

from collections.abc import Sequence
from math import floor, log10

from logreg.phrases import brief, listed, percent
from logreg.screens.model.bars import horizontal_bars, value_text
from logreg.screens.model.effects import Change, Effect
from logreg.stage import marks
from logreg.stage.axes import NO, YES, Figure, axis, figure
from logreg.stage.blocks import button, chart, faint, group, heading, legend, strong, text
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

AT_A_TIME = 6
ASSOCIATION_NOTE = (
    "These are associations, not causes: changing a value need not change the outcome. A typical case has "
    "the middle value of each number and the commonest of each category, and only one column changes at a time."
)
COLLINEAR_NOTE = (
    "Each of these can nearly be worked out from other columns, so its own effect cannot be told from theirs: even "
    "its direction could flip with other rows. It may still matter a great deal."
)
_CAVEATS = {
    "clear": "",
    "chance": " That difference could be luck.",
    "unsettled": " The exact fit without a penalty goes the other way, so do not rely on this.",
    "separating": " Do not rely on the size: some training rows split perfectly, so longer training keeps changing it.",
}
_TYPICAL = "#8a92a1"
_MOST_BARS = 6


def effects_screen(effects: Sequence[Effect], most: int, most_collinear: int) -> Block:
    """The buttons for more send new values of `most` and `most_collinear`."""
    collinear = [each for each in effects if each.headline.reliability.grade == "collinear"]
    drawn = [each for each in effects if each.headline.reliability.grade != "collinear"]
    return group(
        "column effects",
        _cards(drawn, most) if drawn else None,
        _collinear(collinear, most_collinear) if collinear else None,
        None if effects else text("", "No column varies in the training rows, so there is no effect to show."),
    )


def _cards(effects: Sequence[Effect], most: int) -> Block:
    shown = effects[:most]
    ceiling = max(1e-6, *(_highest(each) for each in shown))  # one scale, so that cards can be compared
    keys = legend(
        ("swatch typical", "typical"), ("swatch up", "higher"), ("swatch down", "lower"), ("swatch hollow", "unsure")
    )
    return group(
        "column",
        heading("What goes with what", "effects", keys),
        text("faint", ASSOCIATION_NOTE),
        group("effect-cards", *(_card(each, ceiling) for each in shown)),
        _more("most", most, len(effects)),
    )


def _card(effect: Effect, ceiling: float) -> Block:
    sentence, firm = effect_sentence(effect), effect.headline.reliability.firm
    shift = f"{percent(effect.probability)} → {percent(effect.headline.probability)}"
    if effect.continuous:
        values, chances = effect.curve
        hover = "%{x:,.4~r}: %{y:.3~%}"
        line = marks.line(numbers(values), numbers(chances), "accent", dashed=not firm, hover=hover)
        ends = (f"{percent(chances[at])} at {value_text(values[at])}" for at in (0, -1))
        picture, left_out = chart(curve_figure(effect, ceiling), [line], ["A curve from " + " to ".join(ends)]), ""
    else:
        cases = [(effect.typical, effect.probability), *((c.value, c.probability) for c in drawn_changes(effect))]
        described = "; ".join(f"{value_text(value)}: {percent(chance)}" for value, chance in cases)
        picture, left_out = chart(bars_figure(effect, ceiling), [], [described]), _not_drawn(effect)
    return group(
        "card",
        group("heading", text("title one-line", effect.column.name), text("push title", shift) if firm else None),
        text("", sentence),
        text("", missing_sentence(effect, effect.if_missing)) if effect.if_missing else None,
        picture,
        text("faint small", left_out) if left_out else None,
    )


def _not_drawn(effect: Effect) -> str:
    collinear = [value_text(each.value) for each in effect.changes if each.reliability.grade == "collinear"]
    smaller = len(effect.changes) - len(collinear) - len(drawn_changes(effect))
    named = f"“{collinear[0]}”" if len(collinear) == 1 else f"{len(collinear)} values"
    parts = [f"{named}, tangled with other columns"] * bool(collinear) + [f"{smaller} lesser"] * bool(smaller)
    return f"Not drawn: {'; '.join(parts)}." if parts else ""


def _highest(effect: Effect) -> float:
    chances = effect.curve[1].tolist() if effect.continuous else [each.probability for each in drawn_changes(effect)]
    return max(effect.probability, *chances)


def _collinear(effects: Sequence[Effect], most: int) -> Block:
    def line(effect: Effect) -> Block:
        return text(
            "", strong(effect.column.name), faint(f" overlaps with {listed(effect.headline.reliability.partners)}")
        )

    return group(
        "card collinear-columns",
        heading("Tangled with other columns", "collinear_columns"),
        text("", COLLINEAR_NOTE),
        *map(line, effects[:most]),
        _more("most_collinear", most, len(effects)),
    )


def _more(name: str, shown: int, total: int) -> Block | None:
    label = f"Show more columns ({total - shown} left)"
    return group("row", button(label, {name: shown + 2 * AT_A_TIME})) if total > shown else None


def effect_sentence(effect: Effect) -> str:
    """Such as "For a typical case, 10 more in tenure (39 instead of 29) goes with a lower probability ..."."""
    name, change, typical = effect.column.name, effect.headline, effect.typical
    if change.reliability.grade == "collinear":
        return (
            f"{name} can nearly be worked out from other columns, chiefly {listed(change.reliability.partners)}, so "
            "its own effect cannot be told from theirs: even its direction could flip with other rows."
        )
    if isinstance(change.value, str) or isinstance(typical, str):
        moved = f"having “{change.value}” for {name} instead of “{typical}”"
    elif len(effect.grid) == 2:
        moved = f"having {change.value:,.12g} for {name} instead of {typical:,.12g}"
    else:
        step = change.value - typical
        decimals = max(0, 1 - floor(log10(abs(step) or 1)))
        ends = " instead of ".join(f"{round(end, decimals) + 0.0:,.15g}" for end in (change.value, typical))
        moved = f"{brief(abs(step))} {'more' if step > 0 else 'less'} in {name} ({ends})"

    after, before, yes = percent(change.probability), percent(effect.probability), effect.model.classes.yes
    if after == before:
        return f"For a typical case, {moved} leaves the probability of {yes} where it was: {before}.{_turn(effect)}"
    direction = "higher" if change.probability > effect.probability else "lower"
    caveat = _CAVEATS[change.reliability.grade] + _turn(effect)
    outcome = f"a {direction} probability of {yes}: {after} instead of {before}"
    return f"For a typical case, {moved} goes with {outcome}.{caveat}"


def missing_sentence(effect: Effect, change: Change) -> str:
    caveat = " That goes with other columns too." if change.reliability.grade == "collinear" else ""
    caveat = caveat or _CAVEATS[change.reliability.grade]
    return f"With {effect.column.name} missing, it is {percent(change.probability)}.{caveat}"


def _turn(effect: Effect) -> str:
    return " Elsewhere in its range the direction turns." if effect.turns else ""


def drawn_changes(effect: Effect) -> list[Change]:
    """The headline and the largest other changes, in the column's order. A collinear one is never drawn."""
    others = [each for each in effect.changes if each.reliability.grade != "collinear" and each is not effect.headline]
    others.sort(key=lambda each: (-each.reliability.rank, -abs(each.probability - effect.probability)))
    chosen = [effect.headline, *others[: _MOST_BARS - 2]]
    return [each for each in effect.changes if each in chosen]


def bars_figure(effect: Effect, ceiling: float) -> Figure:
    """The typical value first, then the others."""
    changes = drawn_changes(effect)
    chances = [effect.probability, *(each.probability for each in changes)]
    return horizontal_bars(
        [value_text(value) for value in (effect.typical, *(each.value for each in changes))],
        chances,
        [percent(chance) for chance in chances],
        [_TYPICAL, *(YES if each.probability > effect.probability else NO for each in changes)],
        [True, *(each.reliability.firm for each in changes)],
        axis(None, (0, ceiling * 1.35), fixedrange=True, visible=False, domain=(0.4, 1)),  # one scale on every card
        most_letters=21,
    )


def curve_figure(effect: Effect, ceiling: float) -> Figure:
    """The axes, and the two cases that the sentence compares. The curve is a mark on the stage."""
    change, low, high = effect.headline, effect.grid[0], effect.grid[-1]
    colour = YES if change.probability > effect.probability else NO
    symbol = "circle" if change.reliability.firm else "circle-open"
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
