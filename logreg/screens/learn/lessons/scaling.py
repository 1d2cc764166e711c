"""Why scaling matters."""

from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.phrases import signed
from logreg.screens.learn.lesson import Exhibit, Goal, Judgement, Lesson, Trial, Values, scaling_switch, watched
from logreg.stage import controls
from logreg.stage.blocks import text
from logreg.stage.panels.verdict import verdict_sentence
from logreg.stage.picture import Picture
from logreg.state.work import Work


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    settings = picture.run.settings
    return watched(picture, [controls.learning_rate_slider(settings), scaling_switch(settings)], _judge)


def _judge(diagnosis: Diagnosis) -> Judgement:
    run, verdict = diagnosis.run, diagnosis.verdict
    got, best = run.model.coefficients, diagnosis.best.model.coefficients
    ends = (f"{name} ends at {signed(got[name], 2)} (exact fit: {signed(best[name], 2)})" for name in run.data.features)
    reading = [verdict_sentence(diagnosis), text("", f"The weight of {', and that of '.join(ends)}.")]
    return reading, {verdict} if run.settings.standardize == (verdict == "converged") else ()


def _on_my_data(work: Work, run: Run) -> Trial:
    scaled = not run.settings.standardize
    return f"Scale columns, under More choices, is now {'on' if scaled else 'off'}.", {"standardize": scaled}


LESSON = Lesson(
    tab="Scaling",
    title="Why scaling matters",
    story=(
        "Each measurement is a column of the table. Radius runs from 7 to 28, and smoothness from 0.05 to 0.16. Each "
        "has its own weight, but they share one learning rate. Scaling first brings all columns to the same size."
    ),
    question="Without scaling, which learning rate gets to the exact fit in these 300 steps?",
    guesses=("A small one", "A large one", "None"),
    answer="None",
    task="Hunt for a Learning rate that works. Then tick Scale columns, and try a rate near 1.",
    why=(
        "Large numbers need tiny steps and small numbers need huge ones. A rate that is safe for radius barely moves "
        "the weight of smoothness, and one that suits smoothness throws radius about. Scaling keeps the same exact "
        "fit, and lets one rate suit both."
    ),
    page="Playground",
    table={"features": ["Radius", "Smoothness"]},
    start={
        "example": "tumours",
        "standardize": False,
        "test_share": 0,
        "start": "guess",
        "learning_rate": 0.001,
        "iterations": 300,
        "batch_size": None,
    },
    goals={
        "too_slow": Goal("Crawling", {"learning_rate": 0.02, "standardize": False}),
        "overshooting": Goal("Jumping", {"learning_rate": 1, "standardize": False}),
        "converged": Goal("Scaled and settled", {"learning_rate": 1, "standardize": True}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
