"""Effects: what goes with a change in each column."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from logreg.screens.model.effects import Effect, weighing_effects
from logreg.screens.model.effects_panel import effects_screen
from logreg.screens.model.state import EffectsShown
from logreg.stage.blocks import awaiting
from logreg.stage.scene import Request, Scene
from logreg.state.results import Results, model_key
from logreg.state.widgets.live_stage import live_stage
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Work


def effects_of(results: Results) -> list[Effect] | None:
    model, data = results.model(), results.work.data
    if not model or not results.optimum(penalised=False):
        return None
    return results.job(
        "effects", model_key(model), lambda: weighing_effects(model, data), "Weighing each column"
    ).result


def effects_view() -> None:
    if awaited(effects_of) is not None:
        _stage()


@st.fragment
def _stage() -> None:
    live_stage("effects", _scene, _apply)


def _scene(results: Results, _: Request) -> Scene:
    effects, shown = effects_of(results), results.work.part(EffectsShown)
    root = awaiting("Weighing each column…") if effects is None else effects_screen(effects, **vars(shown))
    return Scene(root, subject=str(results.work.source.serial), facts={"view": "effects"})


def _apply(work: Work, changes: Mapping[str, Any]) -> Work:
    return work.with_part(
        EffectsShown, **{name: int(changes[name]) for name in vars(EffectsShown()) if name in changes}
    )
