"""Puts panels on one playhead and one threshold. The Playground, the lessons and the report all go through here."""

from dataclasses import dataclass
from typing import Literal

from logreg.data.encoder import Encoder
from logreg.diagnosis.verdict import Diagnosis
from logreg.metrics.metrics_by_step import MetricsByStep
from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.numerics.loss import Array
from logreg.phrases import shortened
from logreg.stage.backdrop import Backdrop
from logreg.stage.blocks import group
from logreg.stage.controls import threshold_slider, transport
from logreg.stage.scene import Block, Scene


@dataclass(frozen=True, eq=False)
class Ghost:
    """The run before, which is drawn in grey."""

    label: str  # what has changed since
    epochs_per_step: float
    steps: Array
    train_loss: Array
    weights: Array
    encoder: Encoder
    with_line: bool = True  # beside a start that is being placed, it would give the answer away


@dataclass(frozen=True, eq=False)
class Picture:
    """A run, and what jobs have worked out about it. None is still to come."""

    run: Run
    first_frame: int
    by_step: MetricsByStep  # from the first frame on
    backdrop: Backdrop | None
    best: Solution | None
    diagnosis: Diagnosis | None
    details: bool = False  # whether panels add their technical figures
    ghost: Ghost | None = None
    offline: bool = False  # no server will answer, so nothing can be edited, and words must follow the threshold


def first_frame_of(run: Run, whole: bool) -> int:
    """Until Play or Step is used only the last step is seen, so the others are left out."""
    return 0 if whole else len(run.steps) - 1


def panels(left: Block, *right: Block) -> Block:
    return group("panels", left, group("column", *right) if right else None)


def playhead(run: Run, with_threshold: bool = True) -> Block:
    threshold = threshold_slider(f"say {shortened(run.data.classes.yes, 22)} from") if with_threshold else None
    return group("controls playhead", transport(run.steps, run.settings.iterations), threshold)


def run_scene(run: Run, root: Block, first_frame: int, threshold: float, subject: str) -> Scene:
    more: Literal["now"] | None = None if run.finished else "now"
    facts = {
        "learning-rate": run.settings.learning_rate,
        "iterations": run.settings.iterations,
        "batch-size": run.rows_per_step,
        "rows": run.data.rows_in_use,
    }
    return Scene(root, run.steps, first_frame, threshold, subject, facts=facts, more=more, training=not run.finished)
