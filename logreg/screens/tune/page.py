"""The Tune page: one stage, showing the part that is open."""

from dataclasses import replace
from functools import partial

import streamlit as st

from logreg.numerics.resumable import completed
from logreg.screens.tune.landscape import aiming
from logreg.screens.tune.landscape_panel import landscape_panel
from logreg.screens.tune.map_panel import map_panel
from logreg.screens.tune.penalty_panel import penalty_panel
from logreg.screens.tune.pins_panel import pins_panel
from logreg.screens.tune.screen import tune_screen
from logreg.screens.tune.state import TuneState
from logreg.screens.tune.weights_panel import weights_panel
from logreg.stage.blocks import group
from logreg.stage.panels.loss import loss_panel
from logreg.stage.picture import first_frame_of, playhead, run_scene
from logreg.stage.scene import Scene
from logreg.state import session
from logreg.state.widgets.display import refusals_shown
from logreg.state.widgets.live_stage import Request, live_stage
from logreg.state.widgets.parts import choose_view
from logreg.state.workspace import Workspace

PARTS = {"map": "Map", "runs": "Pinned runs", "landscape": "Landscape", "weights": "Weights", "penalty": "Penalty"}
_PURPOSE = "Find settings that work on this data, and see why they do. Whatever you set here holds on every other page."


def tune() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        part = choose_view("tune", PARTS)
        st.caption(_PURPOSE, width=340)
    _stage(part)


@st.fragment
def _stage(part: str) -> None:
    workspace = session.workspace()
    state = workspace.kept.setdefault("tune", TuneState())
    state.moving = False
    with refusals_shown():
        live_stage("tune", partial(tune_scene, workspace, state, part), partial(state.apply, workspace))


def tune_scene(workspace: Workspace, state: TuneState, part: str, request: Request) -> Scene:
    run = workspace.advance()
    comparison = state.comparison(run)
    first_frame = first_frame_of(run, request.whole)
    transport, working = None, False
    if part == "map":
        found, stale = state.map(run)
        body = group("panels wide", map_panel(found, run, stale), loss_panel(run, first_frame))
        working = stale or not found.finished
    elif part == "landscape":
        ground = landscape_panel(state.landscape(run, comparison), comparison, first_frame)
        body = group("panels wide", ground, loss_panel(run, first_frame))
        transport = playhead(run, with_threshold=False)
    elif part == "penalty":
        path = state.penalty_path(run)
        body, working = penalty_panel(path, run.settings), not path.finished
    elif part == "weights":
        body = weights_panel(run, run.best, completed(aiming(run.best)))
    else:
        body = pins_panel(comparison, state.across, state.curve)

    root, subject = tune_screen(run, comparison, body, transport), f"{workspace.source.serial} {part}"
    scene = run_scene(run, root, first_frame, workspace.settings.threshold, subject, busy=working)
    more = "now" if working and not state.moving else scene.more
    return replace(scene, more=more, facts=scene.facts | {"part": part, "pins": len(state.pins)})
