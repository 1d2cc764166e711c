"""A case whose values can be changed, beside its probability and each column's push."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.columns import MISSING, Column, NumberColumn
from logreg.data.read_as import ReadAs
from logreg.data.token_columns import TokenColumn
from logreg.model.model import Model
from logreg.phrases import brief, first_few, percent
from logreg.screens.model.equation import threshold_of
from logreg.screens.model.what_if import Span, WhatIf
from logreg.screens.model.what_if_fields import case_field
from logreg.stage.axes import NO, YES, Figure, axis, figure, literal
from logreg.stage.blocks import button, chart, entry, faint, group, heading, legend, strong, text
from logreg.stage.scene import Block

FIELDS_AT_A_TIME = 40
_MOST_PUSHES = 10


class Picker(NamedTuple):
    """The box that fetches a row of the table."""

    label: str
    typed: str


def what_if_screen(
    model: Model,
    result: WhatIf,
    spans: Mapping[str, Span],
    collinear: Collection[str],
    picker: Picker | None,
    origin: str,
    most: int,
) -> Block:
    """Beside its fields it sends `row`, `random`, `typical` and `most`. `origin` says where the case came from."""
    columns = model.encoder.columns
    fields = (case_field(at, each, result, spans.get(each.name)) for at, each in enumerate(columns[:most]))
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


def _answer(model: Model, result: WhatIf, collinear: Collection[str]) -> Block:
    pushes = _pushes_in_detail(result)
    moved = pushes[pushes.abs() > 1e-9]
    described = "; ".join(f"{name}: {push:+.2f}" for name, push in moved.items())
    hollow = legend(("swatch hollow", "overlaps with other columns")) if moved.index.isin(collinear).any() else None
    beyond = [each.name for each in model.encoder.columns if _is_beyond(each, result.case[each.name])]
    return group(
        "card case-answer",
        text("case-chance", strong(percent(result.probability)), faint(f" probability of {model.classes.yes}")),
        text("said-of-case", what_if_sentence(model, result, collinear), announce=True),
        text("warning", strong("Beyond the training rows: "), f"{first_few(beyond, 5)}. The model is guessing there.")
        if beyond
        else None,
        heading("Each column's push" if not result.token_pushes else "What pushes it", "pushes", hollow),
        chart(pushes_figure(pushes, collinear, model.classes.yes), [], [described])
        if len(moved)
        else text("faint no-push", "Nothing pushes a typical case. Change a value to see its push."),
    )


def _pushes_in_detail(result: WhatIf) -> pd.Series:
    """With a push for each word or answer in the place of its column's."""
    parts = [result.pushes.drop(list(result.token_pushes))]
    for name, pushes in result.token_pushes.items():
        whose = f" in {name}" * (len(result.token_pushes) > 1)
        parts.append(pushes.set_axis([TokenColumn.quoted(token) + whose for token in pushes.index]))
    return pd.concat(parts)


def _is_beyond(column: Column, value: float | str) -> bool:
    if not isinstance(column, NumberColumn) or column.seen is None or isinstance(value, str):
        return False
    return not column.seen[0] <= value <= column.seen[1]


def what_if_sentence(model: Model, result: WhatIf, collinear: Collection[str] = ()) -> str:
    verdict = "flagged" if result.probability >= model.settings.threshold else "not flagged"
    sentence = f"This case gets {percent(result.probability)}"
    if result.pushes.abs().max() > 1e-9:
        sentence += f", against {percent(result.typical_probability)} for a typical one"
        held = {
            "words" if each.kind is ReadAs.TEXT else "ticks" for each in model.encoder.columns if each.kind.has_tokens
        }
        sentence += f" with no {' or '.join(sorted(held))}" * bool(held)
    sentence += f". At a threshold of {threshold_of(model)} it is {verdict}."
    for direction, pushes in (("up", result.pushes), ("down", -result.pushes)):
        if pushes.max() > 1e-9:
            name = pushes.idxmax()
            shown = _value_said(model, result, name, direction == "up")
            sentence += (
                f" Pushed {direction} most by {name} ({shown}){', which overlaps with others' * (name in collinear)}."
            )
    return sentence


def _value_said(model: Model, result: WhatIf, name: str, up: bool) -> str:
    column, value = next(each for each in model.encoder.columns if each.name == name), result.case[name]
    if isinstance(column, TokenColumn):
        pushes = result.token_pushes[name] * (1 if up else -1)
        return ", ".join(column.quoted(token) for token in pushes[pushes > 0].nlargest(3).index)
    return "missing" if value == MISSING else value if isinstance(value, str) else column.text_of(value)


def pushes_figure(pushes: pd.Series, collinear: Collection[str], yes: str) -> Figure:
    """The largest pushes, and the sum of the rest. That of a collinear column is hollow."""
    moved = pushes[pushes.abs() > 1e-9].sort_values(key=np.abs, ascending=False)
    shown = moved if len(moved) <= _MOST_PUSHES + 1 else moved.iloc[:_MOST_PUSHES]
    names, sizes, firm = list(shown.index), shown.tolist(), [name not in collinear for name in shown.index]
    if rest := len(moved) - len(shown):
        names, sizes, firm = [*names, f"{rest} others"], [*sizes, moved.iloc[-rest:].sum()], [*firm, True]
    reach = 1.3 * max([1.0, *map(abs, sizes)])
    places, colours = list(range(len(names))), [YES if size > 0 else NO for size in sizes]
    fills = [colour if solid else "rgba(0,0,0,0)" for colour, solid in zip(colours, firm, strict=True)]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": sizes,
        "y": places,
        "width": 0.62,
        "text": [f"{'+' if size > 0 else '−'}{brief(abs(size), 2)}" for size in sizes],
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "marker": {"color": fills, "line": {"color": colours, "width": 1.5}},
        "hovertext": [literal(name, 80) for name in names],
        "hovertemplate": "%{hovertext}: %{text}<extra></extra>",
    }
    middle, half = (len(names) - 1) / 2, max(len(names), 4) / 2
    ticks = [literal(name, 22) for name in names]
    return figure(
        axis(f"← less · {literal(yes, 20)} · more →", (-reach, reach), fixedrange=True, zeroline=True, tickvals=[]),
        axis(range=(middle + half, middle - half), fixedrange=True, showgrid=False, tickvals=places, ticktext=ticks),
        [bars],
    )
