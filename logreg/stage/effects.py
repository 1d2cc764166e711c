"""Each column's effect as a card, the largest first. Tangled columns get words and no picture."""

from collections.abc import Sequence

from logreg.analysis.effects import Effect
from logreg.figures.effects import bars_figure, curve_figure, drawn_changes
from logreg.phrases import listed
from logreg.stage import marks
from logreg.stage.blocks import button, chart, faint, group, heading, legend, strong, text
from logreg.stage.pieces import numbers
from logreg.stage.scene import Block
from logreg.text.effects import ASSOCIATION_NOTE, TANGLED_NOTE, effect_sentence, value_text
from logreg.text.numbers import percent

AT_A_TIME = 6


def effects_screen(effects: Sequence[Effect], most: int, most_tangled: int) -> Block:
    """The buttons for more send new values of `most` and `most_tangled`."""
    tangled = [each for each in effects if each.headline.support.kind == "tangled"]
    drawn = [each for each in effects if each.headline.support.kind != "tangled"]
    return group(
        "column effects",
        _cards(drawn, most) if drawn else None,
        _tangled(tangled, most_tangled) if tangled else None,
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
    sentence, firm = effect_sentence(effect), effect.headline.support.firm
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
        picture,
        text("faint small", left_out) if left_out else None,
    )


def _not_drawn(effect: Effect) -> str:
    tangled = [value_text(each.value) for each in effect.changes if each.support.kind == "tangled"]
    smaller = len(effect.changes) - len(tangled) - len(drawn_changes(effect))
    named = f"“{tangled[0]}”" if len(tangled) == 1 else f"{len(tangled)} values"
    parts = [f"{named}, tangled with other columns"] * bool(tangled) + [f"{smaller} lesser"] * bool(smaller)
    return f"Not drawn: {'; '.join(parts)}." if parts else ""


def _highest(effect: Effect) -> float:
    chances = effect.curve[1].tolist() if effect.continuous else [each.probability for each in drawn_changes(effect)]
    return max(effect.probability, *chances)


def _tangled(effects: Sequence[Effect], most: int) -> Block:
    def line(effect: Effect) -> Block:
        return text("", strong(effect.column.name), faint(f" overlaps with {listed(effect.headline.support.partners)}"))

    return group(
        "card tangled-columns",
        heading("Tangled with other columns", "tangled_columns"),
        text("", TANGLED_NOTE),
        *map(line, effects[:most]),
        _more("most_tangled", most, len(effects)),
    )


def _more(name: str, shown: int, total: int) -> Block | None:
    label = f"Show more columns ({total - shown} left)"
    return group("row", button(label, {name: shown + 2 * AT_A_TIME})) if total > shown else None
