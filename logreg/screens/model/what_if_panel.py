"""A case whose values can be changed, beside its probability and each column's push."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.columns import MISSING, Column, NumberColumn
from logreg.model.model import Model
from logreg.numerics.round_numbers import nearest_round
from logreg.phrases import brief, percent
from logreg.screens.model.bars import horizontal_bars, value_text
from logreg.screens.model.equation import threshold_of
from logreg.screens.model.what_if import Span, WhatIf
from logreg.stage.axes import NO, YES, Figure, axis, literal
from logreg.stage.blocks import button, chart, entry, faint, group, heading, legend, select, slider, strong, text
from logreg.stage.scene import Block

FIELDS_AT_A_TIME = 40
_SLIDER_STOPS = 100
_MOST_PUSHES = 10


class Picker(NamedTuple):
    """The box that fetches a row of the table."""

    label: str
    typed: str


def field_name(position: int) -> str:
    return f"value {position}"


def what_if_screen(
    model: Model,
    result: WhatIf,
    spans: Mapping[str, Span],
    collinear: Collection[str],
    picker: Picker | None,
    origin: str,
    most: int,
) -> Block:
    """It sends `field_name`s, `row`, `random`, `typical` and `most`. `origin` says where the case came from."""
    columns = model.encoder.columns
    fields = (_field(at, each, result.case[each.name], spans.get(each.name)) for at, each in enumerate(columns[:most]))
    more = button(f"Show more columns ({len(columns) - most} left)", {"most": most + FIELDS_AT_A_TIME})
    case = group(
        "card",
        heading("The case", "what_if_case"),
        group(
            "row",
            picker and entry("row", picker.label, picker.typed),
            picker and button("Any row", {"random": True}),
            button("Typical case", {"typical": True}),
        ),
        text("faint small", origin, announce=True),
        group("case-fields", *fields),
        group("row", more) if len(columns) > most else None,
    )
    return group("what-if", case, _answer(model, result, collinear))


def _field(position: int, column: Column, value: float | str, span: Span | None) -> Block:
    name = field_name(position)
    if not isinstance(column, NumberColumn):
        return group("case-field", select(name, column.name, [(level, level) for level in column.levels], value))
    typed, shown = "" if isinstance(value, str) else f"{value:.12g}", value_text(value)
    value = column.typical if isinstance(value, str) else value  # where a gap's slider rests
    if span is None or span.low == span.high:
        return group("case-field", entry(name, column.name, typed, nearest_round(abs(column.typical) / 50 or 1)))
    if column.two_valued:
        ends = sorted({span.low, value, span.high})
        return group("case-field", select(name, column.name, [(end, value_text(end)) for end in ends], value))
    step = max(nearest_round((span.high - span.low) / _SLIDER_STOPS), int(span.whole))
    inside = np.arange(np.floor(span.low / step) + 1, np.ceil(span.high / step)) * step
    stops = [span.low, *(float(f"{stop:.12g}") for stop in inside), span.high]
    nearest = int(np.abs(np.array(stops) - value).argmin())
    return group(
        "case-field",
        entry(name, column.name, typed, step),
        slider(name, column.name, "what_if_case", stops, list(map(value_text, stops)), nearest, shown),
    )


def _answer(model: Model, result: WhatIf, collinear: Collection[str]) -> Block:
    moved = result.pushes[result.pushes.abs() > 1e-9]
    described = "; ".join(f"{name}: {push:+.2f}" for name, push in moved.items())
    hollow = legend(("swatch hollow", "tangled with other columns")) if moved.index.isin(collinear).any() else None
    beyond = [each.name for each in model.encoder.columns if _is_beyond(each, result.case[each.name])]
    return group(
        "card case-answer",
        text("case-chance", strong(percent(result.probability)), faint(f" probability of {model.classes.yes}")),
        text("said-of-case", what_if_sentence(model, result, collinear), announce=True),
        text("warning", strong("Beyond the training rows: "), f"{', '.join(beyond[:5])}. The model is guessing there.")
        if beyond
        else None,
        heading("Each column's push", "pushes", hollow),
        chart(pushes_figure(result.pushes, collinear, model.classes.yes), [], [described])
        if len(moved)
        else text("faint no-push", "Nothing pushes a typical case. Change a value to see its push."),
    )


def _is_beyond(column: Column, value: float | str) -> bool:
    if not isinstance(column, NumberColumn) or column.seen is None or isinstance(value, str):
        return False
    return not column.seen[0] <= value <= column.seen[1]


def what_if_sentence(model: Model, result: WhatIf, collinear: Collection[str] = ()) -> str:
    verdict = "flagged" if result.probability >= model.settings.threshold else "not flagged"
    sentence = f"This case gets {percent(result.probability)}"
    if result.pushes.abs().max() > 1e-9:
        sentence += f", against {percent(result.typical_probability)} for a typical one"
    sentence += f". At a threshold of {threshold_of(model)} it is {verdict}."
    for direction, pushes in (("up", result.pushes), ("down", -result.pushes)):
        if pushes.max() > 1e-9:
            name = pushes.idxmax()
            shown = "missing" if result.case[name] == MISSING else value_text(result.case[name])
            sentence += (
                f" Pushed {direction} most by {name} ({shown}){', which is tangled with others' * (name in collinear)}."
            )
    return sentence


def pushes_figure(pushes: pd.Series, collinear: Collection[str], yes: str) -> Figure:
    """The largest pushes, and the sum of the rest."""
    moved = pushes[pushes.abs() > 1e-9].sort_values(key=np.abs, ascending=False)
    shown = moved if len(moved) <= _MOST_PUSHES + 1 else moved.iloc[:_MOST_PUSHES]
    names, sizes, firm = list(shown.index), shown.tolist(), [name not in collinear for name in shown.index]
    if rest := len(moved) - len(shown):
        names, sizes, firm = [*names, f"{rest} others"], [*sizes, moved.iloc[-rest:].sum()], [*firm, True]
    reach = 1.3 * max([1.0, *map(abs, sizes)])
    return horizontal_bars(
        names,
        sizes,
        [f"{'+' if size > 0 else '−'}{brief(abs(size), 2)}" for size in sizes],
        [YES if size > 0 else NO for size in sizes],
        firm,
        axis(f"← less · {literal(yes, 20)} · more →", (-reach, reach), fixedrange=True, zeroline=True, tickvals=[]),
        most_letters=22,
    )
