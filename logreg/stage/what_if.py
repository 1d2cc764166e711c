"""A case whose values can be changed, beside its probability and each column's push."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from logreg.analysis.effects import round_step
from logreg.analysis.what_if import Span, WhatIf
from logreg.data.columns import Column, NumberColumn
from logreg.figures.effects import pushes_figure
from logreg.model.model import Model
from logreg.stage.blocks import button, chart, entry, faint, group, heading, legend, select, slider, strong, text
from logreg.stage.scene import Block
from logreg.text.effects import value_text, what_if_sentence
from logreg.text.numbers import percent

FIELDS_AT_A_TIME = 40
_SLIDER_STOPS = 100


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
    tangled: Collection[str],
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
    return group("what-if", case, _answer(model, result, spans, tangled))


def _field(position: int, column: Column, value: float | str, span: Span | None) -> Block:
    name = field_name(position)
    if not isinstance(column, NumberColumn) or isinstance(value, str):
        levels = () if isinstance(column, NumberColumn) else column.levels
        return group("case-field", select(name, column.name, [(level, level) for level in levels], value))
    if span is None or span.low == span.high:
        return group("case-field", entry(name, column.name, f"{value:.12g}", round_step(abs(column.typical) / 50 or 1)))
    if column.two_valued:
        ends = sorted({span.low, value, span.high})
        return group("case-field", select(name, column.name, [(end, value_text(end)) for end in ends], value))
    step = max(round_step((span.high - span.low) / _SLIDER_STOPS), int(span.whole))
    inside = np.arange(np.floor(span.low / step) + 1, np.ceil(span.high / step)) * step
    stops = [span.low, *(float(f"{stop:.12g}") for stop in inside), span.high]
    nearest = int(np.abs(np.array(stops) - value).argmin())
    return group(
        "case-field",
        entry(name, column.name, f"{value:.12g}", step),
        slider(name, column.name, "what_if_case", stops, list(map(value_text, stops)), nearest, value_text(value)),
    )


def _answer(model: Model, result: WhatIf, spans: Mapping[str, Span], tangled: Collection[str]) -> Block:
    moved = result.pushes[result.pushes.abs() > 1e-9]
    described = "; ".join(f"{name}: {push:+.2f}" for name, push in moved.items())
    hollow = legend(("swatch hollow", "tangled with other columns")) if moved.index.isin(tangled).any() else None
    beyond = [name for name, span in spans.items() if not span.low <= float(result.case[name]) <= span.high]
    return group(
        "card case-answer",
        text("case-chance", strong(percent(result.probability)), faint(f" probability of {model.classes.yes}")),
        text("said-of-case", what_if_sentence(model, result, tangled), announce=True),
        text("warning", strong("Beyond the training rows: "), f"{', '.join(beyond[:5])}. The model is guessing there.")
        if beyond
        else None,
        heading("Each column's push", "pushes", hollow),
        chart(pushes_figure(result.pushes, tangled, model.classes.yes), [], [described])
        if len(moved)
        else text("faint no-push", "Nothing pushes a typical case. Change a value to see its push."),
    )
