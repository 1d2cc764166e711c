"""Learning rate and iterations."""

import numpy as np

from logreg.diagnosis.verdict import diagnose
from logreg.model.run import Run
from logreg.phrases import brief
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Values, compared, watched
from logreg.settings import RULES
from logreg.stage import controls
from logreg.stage.blocks import text
from logreg.stage.panels.verdict import verdict_sentence
from logreg.state.workspace import Workspace

_LONGER_STEPS = 100


def _exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    sliders = [controls.learning_rate_slider(run.settings), controls.iterations_slider(run.settings)]
    reading = [verdict_sentence(run), text("", stride_reading(run))]
    return watched(run, first_frame, sliders, reading, {diagnose(run).verdict})


def stride_reading(run: Run) -> str:
    way, stride = (brief(float(np.linalg.norm(to - run.weights[0])), 2) for to in (run.best.weights, run.weights[1]))
    return f"The weights start {way} away from the best ones, and the first step is {stride} long."


def _on_my_data(workspace: Workspace, run: Run) -> str:
    before, most = run.settings.learning_rate, RULES["learning_rate"].control_range[1]
    rate = min(before * _LONGER_STEPS, most) if before < most else before / _LONGER_STEPS
    return compared(workspace, f"Learning rate is now {brief(rate)}; it was {brief(before)}.", learning_rate=rate)


LESSON = Lesson(
    tab="Learning rate",
    title="Learning rate and iterations",
    story=(
        "With two measurements per tumour, the cut-off becomes a line: the boundary. Training finds it in small steps "
        "downhill on the loss (gradient descent). The learning rate is the size of a step, and iterations is how "
        "many it takes."
    ),
    question="At a rate of 0.01, 100 steps fall short of the dashed best loss. What would a huge rate do?",
    guesses=("Get there fastest", "Never settle", "Change nothing"),
    answer="Never settle",
    task="Drag Learning rate from left to right. Press Play to watch any run from its start.",
    why=(
        "Small steps go the right way but run out before they arrive; more iterations make up for that. Huge steps "
        "jump over the lowest point and land on the far side, again and again, and no number of iterations helps. In "
        "between is a wide range that works."
    ),
    page="Playground",
    start={"example": "tumours", "test_share": 0, "learning_rate": 0.01, "iterations": 100, "batch_size": None},
    goals={
        "too_slow": Goal("Too small", {"learning_rate": 0.01, "iterations": 100}),
        "converged": Goal("About right", {"learning_rate": 2, "iterations": 100}),
        "overshooting": Goal("Too large", {"learning_rate": 60, "iterations": 100}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
