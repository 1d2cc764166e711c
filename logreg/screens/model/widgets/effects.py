"""Effects: what goes with a change in each column."""

from typing import Any

import streamlit as st

from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.resumable import completed
from logreg.screens.model.effects import Effect, weighing_effects
from logreg.screens.model.effects_panel import AT_A_TIME, effects_screen
from logreg.stage.scene import Scene
from logreg.state.widgets.live_stage import live_stage


def effects_of(model: Model, data: Dataset) -> list[Effect]:
    """Remembered for the latest weights."""

    def weigh() -> list[Effect]:
        with st.spinner("Weighing each column…", show_time=True):
            return completed(weighing_effects(model, data))

    return data.cache.get(effects_of, weigh, version=(model.exact, model.weights.tobytes()))


def effects_view(model: Model, data: Dataset, kept: dict[str, Any]) -> None:
    _stage(effects_of(model, data), kept.setdefault("effects shown", {"most": AT_A_TIME, "most_collinear": AT_A_TIME}))


@st.fragment
def _stage(effects: list[Effect], shown: dict[str, int]) -> None:
    live_stage(
        "effects",
        lambda _: Scene(effects_screen(effects, **shown), facts={"view": "effects"}),
        lambda changes: shown.update({name: int(changes[name]) for name in shown if name in changes}),
    )
