"""What predicts it: the ranked chart, with one column open."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from logreg.screens.model.effects import Effect, weighing_effects
from logreg.screens.model.predictors import finding_predictors
from logreg.screens.model.predictors_panel import predictors_screen
from logreg.screens.model.rates_panel import opened_panel
from logreg.screens.model.state import PredictorsShown
from logreg.stage.blocks import awaiting, group
from logreg.stage.panels.dominance import dominance_panel
from logreg.stage.scene import Request, Scene
from logreg.state.offers import applied_with_offers
from logreg.state.results import Results, model_key
from logreg.state.widgets.live_stage import live_stage
from logreg.state.work import Work


def effects_of(results: Results) -> list[Effect] | None:
    model, data = results.model(), results.work.data
    if not model or not results.optimum(penalised=False):
        return None
    return results.job(
        "effects", model_key(model), lambda: weighing_effects(model, data), "Weighing each column"
    ).result


@st.fragment
def predictors_view() -> None:
    live_stage("predictors", _scene, _apply)


def _scene(results: Results, _: Request) -> Scene:
    work, data = results.work, results.work.data
    effects, shown = effects_of(results), work.part(PredictorsShown)
    found = results.job("predictors", None, lambda: finding_predictors(data), "Ranking the columns").so_far()
    if effects is None or not found or not found.ranking.columns:
        root = awaiting("Ranking the columns…")
    else:
        opening = partial(opened_panel, found, effects)
        screen = predictors_screen(found, shown.opened, shown.most, work.view.details, opening)
        root = group("column", dominance_panel(data, found.ranking), screen)
    return Scene(root, subject=str(work.source.serial), facts={"view": "predictors"})


def _apply(work: Work, changes: Mapping[str, Any]) -> Work:
    shown = {name: kind(changes[name]) for name, kind in (("opened", str), ("most", int)) if name in changes}
    return work.with_part(PredictorsShown, **shown) if shown else applied_with_offers(work, changes)
