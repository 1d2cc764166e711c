"""Puts panels on one playhead and one threshold. The Playground, the lessons and the report all go through here."""

from typing import Literal

from logreg.model.run import Run
from logreg.stage.blocks import group
from logreg.stage.controls import threshold_slider, transport
from logreg.stage.scene import Block, Scene


def first_frame_of(run: Run, whole: bool) -> int:
    """While a slider is dragged only the last step is seen, so a draft leaves out the others."""
    return 0 if whole else len(run.steps) - 1


def panels(left: Block, *right: Block) -> Block:
    return group("panels", left, group("column", *right) if right else None)


def playhead(run: Run, with_threshold: bool = True) -> Block:
    return group("controls playhead", transport(run.steps), threshold_slider() if with_threshold else None)


def run_scene(
    run: Run,
    root: Block,
    first_frame: int,
    threshold: float,
    subject: str,
    busy: bool = False,
    presenting: bool = False,
) -> Scene:
    """`busy` asks the browser to come back at rest, even though this scene is whole."""
    more: Literal["now", "at rest"] | None = "now" if not run.finished else "at rest" if first_frame or busy else None
    facts = {
        "learning-rate": run.settings.learning_rate,
        "iterations": run.settings.iterations,
        "batch-size": run.rows_per_step,
        "rows": run.data.rows_in_use,
        "state": "training" if not run.finished else "draft" if more else "ready",
    }
    return Scene(root, run.steps, first_frame, threshold, subject, facts, more, presenting)
