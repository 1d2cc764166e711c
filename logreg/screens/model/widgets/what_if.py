"""What if: a case that the visitor picks or types."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import isfinite
from random import randrange
from typing import Any

import streamlit as st

from logreg.data.columns import NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.values import label_of
from logreg.errors import InputError
from logreg.model.model import Model
from logreg.phrases import shortened
from logreg.screens.model.effects import Effect
from logreg.screens.model.what_if import CaseValues, find_row, training_spans, what_if
from logreg.screens.model.what_if_panel import FIELDS_AT_A_TIME, Picker, field_name, what_if_screen
from logreg.screens.model.widgets.effects import effects_of
from logreg.stage.scene import Scene
from logreg.state.widgets.live_stage import live_stage


@dataclass
class _Draft:
    """A row of the table or the typical case, and what has been changed in it."""

    row: int | None = 0  # a real row, because the typical case has no pushes to show
    edits: CaseValues = field(default_factory=dict)
    refusal: str = ""
    most: int = FIELDS_AT_A_TIME


def what_if_view(model: Model, data: Dataset | None, kept: dict[str, Any]) -> None:
    """A saved model has no `data`, so no rows to pick and no ranges for sliders."""
    effects = effects_of(model, data) if data else []
    _stage(model, data, effects, kept.setdefault("what if", _Draft()))


@st.fragment
def _stage(model: Model, data: Dataset | None, effects: list[Effect], draft: _Draft) -> None:
    live_stage(
        "what-if", lambda _: _scene(model, data, effects, draft), lambda changes: _apply(changes, model, data, draft)
    )


def _apply(changes: Mapping[str, Any], model: Model, data: Dataset | None, draft: _Draft) -> None:
    draft.refusal, draft.most = "", int(changes.get("most", draft.most))
    if "typical" in changes or changes.get("row") == "":
        draft.row, draft.edits = None, {}
    elif data and "random" in changes:
        draft.row, draft.edits = randrange(len(data.table.frame)), {}
    elif data and "row" in changes:
        try:
            draft.row, draft.edits = find_row(data, changes["row"]), {}
        except InputError as error:
            draft.refusal = str(error)
    for at, column in enumerate(model.encoder.columns):
        if (sent := changes.get(field_name(at))) is not None:
            draft.edits[column.name] = _number(sent, column) if isinstance(column, NumberColumn) else str(sent)


def _number(sent: Any, column: NumberColumn) -> float:
    with suppress(ValueError):
        if isfinite(number := float(sent)):
            return number
    return column.typical


def _scene(model: Model, data: Dataset | None, effects: list[Effect], draft: _Draft) -> Scene:
    edits = {each.name: draft.edits[each.name] for each in model.encoder.columns if each.name in draft.edits}
    start: CaseValues = {}
    origin, typed = "A typical case", ""
    if data and draft.row is not None:
        row = data.table.frame.iloc[[draft.row]]
        as_read = what_if(model, row)
        start = as_read.case
        typed = label_of(row[data.id_column].iloc[0]) if data.id_column else str(draft.row + 1)
        answer = row[data.target].dropna()
        origin = f"Row {draft.row + 1:,}, where {data.target} is {label_of(answer.iloc[0]) if len(answer) else 'blank'}"
        origin += f" (filled in: {as_read.filled_in})" * bool(as_read.filled_in)
    origin += ", with your changes." if edits else "."
    result = what_if(model, start | edits)
    collinear = {each.column.name for each in effects if each.collinear_at(result.case[each.column.name])}
    picker = Picker(shortened(data.id_column or "Row number", 24), typed) if data else None
    spans = data.cache.get(training_spans, lambda: training_spans(data)) if data else {}
    root = what_if_screen(model, result, spans, collinear, picker, draft.refusal or origin, draft.most)
    return Scene(root, facts={"view": "what-if", "probability": result.probability})
