"""Learning rate and iterations."""

import numpy as np

from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.phrases import brief
from logreg.screens.learn.lesson import Exhibit, Goal, Judgement, Lesson, Trial, Values, watched
from logreg.settings import RULES
from logreg.stage import controls
from logreg.stage.blocks import text
from logreg.stage.panels.verdict import verdict_sentence
from logreg.stage.picture import Picture
from logreg.state.work import Work

_LONGER_STEPS = 100


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    settings = picture.run.settings
    return watched(picture, [controls.learning_rate_slider(settings), controls.iterations_slider(settings)], _judge)


def _judge(diagnosis: Diagnosis) -> Judgement:
    start, first, *_ = diagnosis.run.weights
    way, stride = (brief(float(np.linalg.norm(to - start)), 2) for to in (diagnosis.best.weights, first))
    said = f"The weights start {way} away from the best ones, and the first step is {stride} long."
    return [verdict_sentence(diagnosis), text("", said)], {diagnosis.verdict}


def _on_my_data(work: Work, run: Run) -> Trial:
    before, most = run.settings.learning_rate, RULES["learning_rate"].control_range[1]
    rate = min(before * _LONGER_STEPS, most) if before < most else before / _LONGER_STEPS
    return f"Learning rate is now {brief(rate)}; it was {brief(before)}.", {"learning_rate": rate}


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
