"""The Tune page: one stage, showing the part that is open."""

from dataclasses import replace
from functools import partial

import streamlit as st

from logreg.stage.blocks import group
from logreg.stage.loss_panel import loss_panel
from logreg.stage.picture import first_frame_of, playhead, run_scene
from logreg.stage.scene import Scene
from logreg.stage.tune.landscape_panel import landscape_panel
from logreg.stage.tune.map_panel import map_panel
from logreg.stage.tune.penalty_panel import penalty_panel
from logreg.stage.tune.pins_panel import pins_panel
from logreg.stage.tune.screen import tune_screen
from logreg.stage.tune.weights_panel import weights_panel
from logreg.ui import session
from logreg.ui.display import refusals_shown
from logreg.ui.live import Request, live_stage
from logreg.ui.parts import choose_view
from logreg.ui.tune.bench import Bench
from logreg.ui.workspace import Workspace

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
    bench = workspace.kept.setdefault("tune", Bench())
    bench.moving = False
    with refusals_shown():
        live_stage("tune", partial(tune_scene, workspace, bench, part), partial(bench.apply, workspace))


def tune_scene(workspace: Workspace, bench: Bench, part: str, request: Request) -> Scene:
    run = workspace.advance()
    lineup = bench.lineup(run)
    first_frame = first_frame_of(run, request.whole)
    transport, working = None, False
    if part == "map":
        found, stale = bench.map(run)
        body = group("panels wide", map_panel(found, run, stale), loss_panel(run, first_frame))
        working = stale or not found.finished
    elif part == "landscape":
        ground = landscape_panel(bench.landscape(run, lineup), lineup, first_frame)
        body = group("panels wide", ground, loss_panel(run, first_frame))
        transport = playhead(run, with_threshold=False)
    elif part == "penalty":
        path = bench.penalty_path(run)
        body, working = penalty_panel(path, run.settings), not path.finished
    else:
        body = weights_panel(run) if part == "weights" else pins_panel(lineup, bench.across, bench.curve)

    root, subject = tune_screen(run, lineup, body, transport), f"{workspace.source.serial} {part}"
    scene = run_scene(run, root, first_frame, workspace.settings.threshold, subject, busy=working)
    more = "now" if working and not bench.moving else scene.more
    return replace(scene, more=more, facts=scene.facts | {"part": part, "pins": len(bench.pins)})
