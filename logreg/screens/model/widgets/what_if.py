"""What if: a case that the visitor picks or types."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import randrange
from typing import Any

import pandas as pd
import streamlit as st

from logreg.data.columns import Column
from logreg.data.dataset import Dataset
from logreg.data.values import label_of
from logreg.errors import InputError
from logreg.model.model import Model
from logreg.phrases import shortened
from logreg.screens.model.effects import Effect
from logreg.screens.model.state import EditedCase, Saved
from logreg.screens.model.what_if import CaseValues, find_row, training_spans, what_if
from logreg.screens.model.what_if_fields import sent_value, suits
from logreg.screens.model.what_if_panel import Picker, what_if_screen
from logreg.screens.model.widgets.predictors import effects_of
from logreg.stage.blocks import awaiting
from logreg.stage.scene import Request, Scene
from logreg.state.results import Results
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Work


def what_if_view() -> None:
    if awaited(effects_of) is not None:
        _own_stage()


@st.fragment
def _own_stage() -> None:
    def scene(results: Results, _: Request) -> Scene:
        model, effects, work = results.model(), effects_of(results), results.work
        if not model or effects is None:
            return Scene(awaiting("Weighing each column…"))
        return _scene(model, work.data, effects, work.part(EditedCase))

    def apply(work: Work, changes: Mapping[str, Any]) -> Work:
        return work.with_part(
            EditedCase, **vars(_edited(work.part(EditedCase), changes, work.data.encoder.columns, work.data))
        )

    live_stage("what-if", scene, apply)


@st.fragment
def saved_what_if_view(model: Model) -> None:
    """A saved model has no rows to pick, and no ranges for sliders."""

    def apply(work: Work, changes: Mapping[str, Any]) -> Work:
        return work.with_part(Saved, draft=_edited(work.part(Saved).draft, changes, model.encoder.columns, None))

    live_stage("what-if", lambda results, _: _scene(model, None, [], results.work.part(Saved).draft), apply)


def _edited(
    draft: EditedCase, changes: Mapping[str, Any], columns: tuple[Column, ...], data: Dataset | None
) -> EditedCase:
    draft = replace(draft, mistyped="", refusal="", most=int(changes.get("most", draft.most)))
    if "typical" in changes or changes.get("row") == "":
        draft = EditedCase(None, most=draft.most)
    elif data and "random" in changes:
        draft = EditedCase(randrange(len(data.table.frame)), most=draft.most)
    elif data and "row" in changes:
        try:
            draft = EditedCase(find_row(data, changes["row"]), most=draft.most)
        except InputError as error:
            draft = replace(draft, mistyped=changes["row"], refusal=str(error))
    edits = dict(draft.edits)
    for at, column in enumerate(columns):
        try:
            if (value := sent_value(at, column, changes, partial(_present, draft, column, data))) is not None:
                edits[column.name] = value
        except InputError as error:
            draft = replace(draft, refusal=str(error))
    return replace(draft, edits=tuple(edits.items()))


def _present(draft: EditedCase, column: Column, data: Dataset | None) -> pd.Series:
    """The column's cell in the case as it stands."""
    edits = dict(draft.edits)
    if data and draft.row is not None and column.name not in edits:
        return column.restored(data.table.frame[column.name].iloc[draft.row : draft.row + 1], data.table.written)
    return pd.Series([edits.get(column.name)])


def _scene(model: Model, data: Dataset | None, effects: list[Effect], draft: EditedCase) -> Scene:
    columns = {column.name: column for column in model.encoder.columns}
    edits = {name: value for name, value in draft.edits if name in columns and suits(columns[name], value)}
    start: CaseValues = {}
    origin, typed = "A typical case", ""
    if data and draft.row is not None and draft.row < len(data.table.frame):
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
    picker = Picker(shortened(data.id_column or "Row number", 24), draft.mistyped or typed) if data else None
    spans = data.cache.get(training_spans, lambda: training_spans(data)) if data else {}
    root = what_if_screen(model, result, spans, collinear, picker, draft.refusal or origin, draft.most)
    return Scene(root, facts={"view": "what-if", "probability": result.probability})
