"""Learning rate and iterations, as a ball on the hill."""

from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.numerics.round_numbers import ladder
from logreg.phrases import brief
from logreg.screens.learn.lesson import Exhibit, Goal, Judgement, Lesson, Trial, Values, watched
from logreg.settings import RULES
from logreg.stage import controls
from logreg.stage.blocks import awaiting, group, heading, note
from logreg.stage.hill import Hill
from logreg.stage.panels.hill import hill_caption, hill_chart, hill_legend
from logreg.stage.panels.verdict import verdict_sentence
from logreg.stage.picture import Picture
from logreg.stage.scene import Block
from logreg.state.work import Work

_LONGER_STEPS = 100


def _exhibit(values: Values, picture: Picture, hill: Hill | None) -> Exhibit:
    settings = picture.run.settings
    sliders = [controls.learning_rate_slider(settings), controls.iterations_slider(settings)]
    return watched(picture, sliders, _judge, _hill_card(picture, hill) if hill else awaiting("Surveying the hill…"))


def _hill_card(picture: Picture, hill: Hill) -> Block:
    return group(
        "card",
        heading("The hill, from above", None, note("The hill", hill_caption(hill))),
        hill_legend(hill),
        hill_chart(hill, picture.run, picture.first_frame),
    )


def _judge(diagnosis: Diagnosis) -> Judgement:
    return [verdict_sentence(diagnosis)], {diagnosis.verdict}


def _on_my_data(work: Work, run: Run) -> Trial:
    before, most = run.settings.learning_rate, RULES["learning_rate"].control_range[1]
    rate = min(before * _LONGER_STEPS, most) if before < most else before / _LONGER_STEPS
    return f"Learning rate is now {brief(rate)}; it was {brief(before)}.", {"learning_rate": rate}


LESSON = Lesson(
    tab="Learning rate",
    title="How long a step to take",
    story=(
        "Is a tumour malignant (cancer) or benign? With two measurements, the model draws a line between them: the "
        "boundary. Picture its loss as a hill, and training as a ball that steps down it (gradient descent). The "
        "learning rate sets the length of a step, and iterations is how many it takes."
    ),
    question="At a rate of 0.01 the ball stops far short of the lowest point. What would a huge rate do?",
    guesses=("Get there fastest", "Never settle", "Change nothing"),
    answer="Never settle",
    task="Drag Learning rate from left to right. Press Play to watch any run from its start.",
    why=(
        "Small steps go the right way, but run out before they arrive. Huge steps jump over the lowest point, again "
        "and again, and more of them do not help. In between, the ball comes to rest at the bottom: it has converged."
    ),
    page="Playground",
    start={
        "example": "tumours",
        "test_share": 0,
        "start": "guess",
        "learning_rate": 0.01,
        "iterations": 100,
        "batch_size": None,
    },
    goals={
        "too_slow": Goal("Too small", {"learning_rate": 0.01, "iterations": 100}),
        "converged": Goal("About right", {"learning_rate": 2, "iterations": 100}),
        "overshooting": Goal("Too large", {"learning_rate": 30, "iterations": 100}),
    },
    with_hill=True,
    saved_stops={"iterations": (10, 30, 100, 300, 1000), "learning_rate": ladder(1e-4, 100)},
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
