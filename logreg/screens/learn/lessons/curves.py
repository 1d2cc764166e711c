"""Degree, overfitting and the penalty."""

from logreg.data.terms import count_terms
from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.model.solution import scoring_test_rows, solve
from logreg.numerics.resumable import completed
from logreg.numerics.round_numbers import ladder
from logreg.phrases import loss_text
from logreg.screens.learn.lesson import Exhibit, Goal, Judgement, Lesson, Trial, Values, holding, knob, watched
from logreg.settings import RULES
from logreg.stage import controls
from logreg.stage.blocks import strong, text
from logreg.stage.picture import Picture
from logreg.state.work import Work

_CURVED = 3


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    degrees = list(range(1, int(RULES["degree"].high) + 1))
    degree = knob(values, "degree", RULES["degree"].label, "degree", degrees, str)
    return watched(picture, [degree, controls.penalty_slider(picture.run.settings)], _judge)


def _judge(diagnosis: Diagnosis) -> Judgement:
    run, settings = diagnosis.run, diagnosis.run.settings
    # The lesson's table is so small that this takes a millisecond.
    straight = completed(scoring_test_rows(solve(run.data.with_settings(settings.but(degree=1)))))
    title, sentence = fit_of_curves(diagnosis, straight)
    overfitted = diagnosis.verdict == "overfitting"
    better = settings.degree > 1 and run.test_loss[-1] < straight and not overfitted
    reading = [text("good" if better else "warning" if settings.degree > 1 else "", strong(f"{title}. "), sentence)]
    return reading, holding(bent=better, overfitted=overfitted, tamed=better and settings.l2 and settings.degree > 3)


def fit_of_curves(diagnosis: Diagnosis, straight_test_loss: float) -> tuple[str, str]:
    """A heading and a sentence."""
    run = diagnosis.run
    test = run.test_loss[-1]
    sentence = (
        f"With {run.weights.shape[1]} weights, the loss is {loss_text(run.train_loss[-1])} on the training rows "
        f"and {loss_text(test)} on the test rows."
    )
    if run.settings.degree == 1:
        return "A straight line", sentence
    standing = "Better than" if test < straight_test_loss else "Worse than"
    if loss_text(test) == loss_text(straight_test_loss):
        standing = "Level with"
    cause = "Overfitting" if diagnosis.verdict == "overfitting" else f"{standing} a line on new rows"
    return cause, f"{sentence} For a plain straight line, the test loss is {loss_text(straight_test_loss)}."


def _on_my_data(work: Work, run: Run) -> Trial:
    before, columns = run.settings.degree, run.data.encoder.columns
    degree = _CURVED if before == 1 else 1
    said = f"The degree, under More choices, is now {degree}; it was {before}."
    if count_terms(columns, degree) == count_terms(columns, before):
        return f"{said} Nothing bends, because your columns have no squares or products to add.", {"degree": degree}
    return f"{said} Penalty is under More.", {"degree": degree}


LESSON = Lesson(
    tab="Overfitting",
    title="Curves, and too many of them",
    story=(
        "No straight line separates these two arcs, so let the boundary bend: the higher the degree, the more it can. "
        "To keep it honest, it learns from half the dots (the training rows) and is tested on the rest (the test rows)."
    ),
    question="At degree 6 it can bend the most. How will it do on the test rows, which it never saw?",
    guesses=("Best of all", "Same as degree 3", "Worse than a line"),
    answer="Worse than a line",
    task="Raise Degree and compare the two losses. At degree 6, add some Penalty: a charge for large weights.",
    why=(
        "A boundary that bends freely wraps itself round accidents in the training rows, and is then confidently "
        "wrong on new ones. That is overfitting, and only the test loss shows it. A penalty keeps the weights "
        "small, which smooths the bends away."
    ),
    page="Playground",
    table={"size": 160, "noise": 0.45},
    start={
        "example": "moons",
        "degree": 1,
        "l2": 0,
        "test_share": 0.5,
        "split_seed": 3,
        "optimizer": "adam",
        "learning_rate": 0.1,
        "iterations": 1500,
        "batch_size": None,
    },
    goals={
        "bent": Goal("A useful bend", {"degree": 3, "l2": 0}),
        "overfitted": Goal("Overfitting", {"degree": 6, "l2": 0}),
        "tamed": Goal("Tamed by a penalty", {"degree": 6, "l2": 0.003}),
    },
    saved_stops={"l2": (0, *ladder(1e-4, 1, (1, 3)))},
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
