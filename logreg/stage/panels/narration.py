"""What is happening at each step of a run, until its last step, where the verdict takes over."""

import numpy as np

from logreg.model.convergence import tolerance
from logreg.numerics.loss import Array
from logreg.phrases import counted, loss_text
from logreg.stage.blocks import strong, text, worded
from logreg.stage.buffers import numbers, words
from logreg.stage.panels.outcomes import share_right
from logreg.stage.picture import Picture
from logreg.stage.scene import Block

_PHASES = {
    "learning": ("Learning.", "Each step looks at {rows} and nudges the {shape} to fit better."),
    "polishing": (
        "Nearly there.",
        "The loss has stopped improving, and each step now moves the {shape} only a little.",
    ),
    "crawling": ("Crawling.", "The steps go the right way, but they are too short to get there in time."),
    "overshooting": ("Overshooting.", "The steps are far too long: they fling the {shape} past its best place."),
    "jittering": ("Jittering.", "Each step trusts just {rows}, so the {shape} is pulled this way and that."),
    "memorising": ("Memorising.", "The loss still falls on the rows that it learns from, but rises on the test rows."),
}
_RISE = 0.05  # of the lowest loss so far


def opening_sentence(picture: Picture, draggable: bool) -> Block:
    """For step 0."""
    run, best, shape = picture.run, picture.best, _shape(picture)
    right, play = strong(share_right(picture)), f"Press Play to watch it learn{', or drag it' * draggable}."
    if not run.weights[0].any():
        return text("", strong("It knows nothing yet, "), "so every case gets 50%. Press Play to watch it learn.")
    if isinstance(run.settings.start, str):
        return text("", strong(f"This {shape} is a guess, "), "and gets ", right, f" right. {play}")
    lowest = "" if not best else ", best near 0" if best.perfect else f", best {_short(best.loss)}"
    losses = f"your loss {_short(run.train_loss[0])}{lowest}"
    return text(
        "", strong(f"Your {shape} "), "gets ", right, f" right: {losses}. Press Play to let it learn from here."
    )


def step_sentence(picture: Picture) -> Block:
    """For the steps between the first and the last."""
    run, names = picture.run, list(_PHASES)
    rows = f"{'all ' * run.full_batch}{counted(run.rows_per_step, 'row')}"
    phase = numbers([names.index(name) for name in _phases(picture)[picture.first_frame :]], "step")
    titles = words([f"{title} " for title, _ in _PHASES.values()])
    sentences = words([said.format(rows=rows, shape=_shape(picture)) for _, said in _PHASES.values()])
    return text("", strong(worded(phase, titles)), worded(phase, sentences))


def _phases(picture: Picture) -> Array:
    """Each lasts for a stretch of the run, so that the sentence can be read while it plays."""
    run, diagnosis = picture.run, picture.diagnosis
    phases = np.full(len(run.steps), "learning", dtype=object)
    if not diagnosis:
        return phases
    values, zone = run.objective, diagnosis.convergence.zone
    risen = np.flatnonzero(values > (1 + _RISE) * np.minimum.accumulate(values) + tolerance(diagnosis.curvature))
    if zone == "too_slow" and diagnosis.verdict != "stopped_early" and diagnosis.convergence.gap > 0.25:
        phases[:] = "crawling"
    if len(risen):
        past_the_optimum = run.full_batch or zone == "overshooting" or run.settings.learning_rate > diagnosis.safe_rate
        last = None if zone in ("overshooting", "noisy") else risen[-1] + 1
        phases[risen[0] : last] = "overshooting" if past_the_optimum and zone != "noisy" else "jittering"
    if zone == "noisy" or (zone == "overshooting" and not len(risen)):
        phases[:] = "jittering" if zone == "noisy" else "overshooting"
    if zone == "good":
        phases[run.steps >= diagnosis.settled_step] = "polishing"
    if diagnosis.verdict == "overfitting":
        phases[run.steps > diagnosis.best_test_step] = "memorising"
    return phases


def _shape(picture: Picture) -> str:
    curved = picture.run.settings.degree > 1 or (picture.backdrop and picture.backdrop.plane.kind == "curve")
    return "curve" if curved else "line"


def _short(loss: float) -> str:
    return f"{loss:.2f}" if 0.1 <= loss < 10 else loss_text(loss)
