"""The control for each kind of column in What if, and the value that it sends."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.columns import MISSING, CategoryColumn, Column, NumberColumn
from logreg.data.measure_columns import LogColumn
from logreg.data.token_columns import AnswersColumn, TokenColumn
from logreg.errors import InputError
from logreg.numerics.round_numbers import nearest_round
from logreg.phrases import counted, shortened
from logreg.screens.model.what_if import Span, WhatIf, plain_value
from logreg.stage.blocks import Part, entry, faint, group, long_entry, select, slider, text, toggle
from logreg.stage.scene import Block

_SLIDER_STOPS = 100
_MOST_WORDS_LISTED = 40
_LONGEST_TEXT = 100_000


def field_name(position: int, answer: int | None = None) -> str:
    return f"value {position}" if answer is None else f"value {position} {answer}"


def case_field(position: int, column: Column, result: WhatIf, span: Span | None) -> Block:
    name, value = field_name(position), result.case[column.name]
    if isinstance(column, CategoryColumn):
        return group("case-field", select(name, column.name, [(level, level) for level in column.levels], value))
    if isinstance(column, NumberColumn):
        return group("case-field", *_number_controls(name, column, value, span))
    pushes = result.token_pushes[column.name]
    if isinstance(column, AnswersColumn):
        ticks = (toggle(field_name(position, at), each, each in pushes.index) for at, each in enumerate(column.tokens))
        return group("case-field whole", text("", column.name), group("ticks", *ticks))
    return group("case-field whole", long_entry(name, column.name, str(value)), _words_that_count(column, pushes))


def _words_that_count(column: TokenColumn, pushes: pd.Series) -> Block:
    known = counted(len(column.tokens), "word")
    if pushes.empty:
        return text("small faint", f"Type a text and press Enter. So far it has none of the model's {known}.")
    parts: list[Part] = [faint(f"Of the model's {known}, it has: ")]
    for word, push in pushes.sort_values(key=np.abs, ascending=False).iloc[:_MOST_WORDS_LISTED].items():
        parts += [{"inner": f"{word} {'↑' if push > 0 else '↓'}", "style": f"word {'up' if push > 0 else 'down'}"}, " "]
    return text("small", *parts, faint("…" * (len(pushes) > _MOST_WORDS_LISTED)))


def _number_controls(name: str, column: NumberColumn, value: float | str, span: Span | None) -> list[Block]:
    plain = column.kind.is_amount  # a date or a duration is typed as text
    shown = value if isinstance(value, str) else column.text_of(value)
    typed = "" if isinstance(value, str) else f"{value:.12g}" if plain else shown
    value = column.typical if isinstance(value, str) else value  # where a gap's slider rests
    if span is None or span.low == span.high:
        return [entry(name, column.name, typed, nearest_round(abs(column.typical) / 50 or 1) if plain else None)]
    if column.two_valued:
        ends = sorted({span.low, value, span.high})
        return [select(name, column.name, [(end, column.text_of(end)) for end in ends], value)]
    step = max(column.round_step((span.high - span.low) / _SLIDER_STOPS), int(span.whole))
    if isinstance(column, LogColumn):
        inside = column.from_linear(np.linspace(column.to_linear(span.low), column.to_linear(span.high), _SLIDER_STOPS))
        inside = np.array([float(f"{each:.2g}") for each in (np.rint(inside) if span.whole else inside)])
        step = max(nearest_round(abs(column.typical) / 10 or 1), int(span.whole))
    else:
        inside = np.arange(np.floor(span.low / step) + 1, np.ceil(span.high / step)) * step
    stops = sorted({span.low, *(float(f"{stop:.12g}") for stop in inside if span.low < stop < span.high), span.high})
    nearest = int(np.abs(np.array(stops) - value).argmin())
    return [
        entry(name, column.name, typed, step if plain else None),
        slider(name, column.name, "what_if_case", stops, list(map(column.text_of, stops)), nearest, shown),
    ]


def sent_value(
    position: int, column: Column, changes: Mapping[str, Any], present: Callable[[], pd.Series]
) -> float | str | None:
    """The value that these changes give a column, if any. A tick changes one answer in the `present` cell."""
    if isinstance(column, AnswersColumn):
        ticks = {at: changes[key] for at in range(len(column.tokens)) if (key := field_name(position, at)) in changes}
        if not ticks:
            return None
        held = dict.fromkeys(next(iter(column.read(present())), ()), True) | ticks
        return plain_value(column, [at for at, ticked in held.items() if ticked])
    if (sent := changes.get(field_name(position))) is None:
        return None
    return _number(sent, column) if isinstance(column, NumberColumn) else str(sent)[:_LONGEST_TEXT]


def _number(sent: Any, column: NumberColumn) -> float | str:
    if isinstance(sent, str) and sent.strip() and not column.kind.is_amount:
        cell = pd.Series([sent])
        if column.faults(cell)[column.unread].any():
            such_as = column.text_of(column.typical)
            raise InputError(f"“{shortened(sent)}” is not clear as a {column.kind}. Type it like this: {such_as}.")
        return plain_value(column, column.read(cell)[0])
    with suppress(ValueError):
        if isfinite(number := float(sent)):
            return number
    return MISSING if column.missing_term else column.typical


def suits(column: Column, value: float | str) -> bool:
    """False for a value from before the column was given another kind."""
    if isinstance(column, NumberColumn):
        return value == MISSING or not isinstance(value, str)
    return isinstance(value, str)
