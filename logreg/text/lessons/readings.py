"""What a lesson's picture shows right now, in its own numbers. Each sentence holds for any position of the controls."""

import numpy as np

from logreg.analysis.diagnosis import Diagnosis
from logreg.analysis.lessons.race import Race
from logreg.analysis.lessons.straight_line import Fit
from logreg.analysis.lessons.two_losses import STEPS
from logreg.model.run import Run
from logreg.numerics.loss import sigmoid
from logreg.text.numbers import brief, count, loss_text, percent

_ENDINGS = {
    "lowest": "reaches its low ground",
    "dip": "is caught in a dip, with lower ground beyond the bump",
    "flat": "is held up by the flat, far above its low ground",
}


def signed(number: float, digits: int = 3) -> str:
    """With a real minus sign, for sums that are written out."""
    return brief(number, digits).replace("-", "−")


def added(number: float, digits: int = 3) -> str:
    return f"{'−' if number < 0 else '+'} {brief(abs(number), digits)}"


def fit_reading(fit: Fit) -> str:
    low, high = (f"{share:.0%}".replace("-", "−") for share in (fit.predictions.min(), fit.predictions.max()))
    reach = "stays between 0% and 100%" if fit.curved else f"predicts from {low} to {high}"
    return (
        f"{reach}. It says malignant from {fit.cutoff:.1f} mm, "
        f"and misses {fit.missed or 'none'} of the {count(fit.cases.labels.sum())} malignant tumours."
    )


def score_reading(race: Race, hours: float) -> str:
    score = race.scores(hours).round(9)
    return (
        f"A student who studied {hours:g} hours scores {signed(race.weight)} × {hours:g} {added(race.bias)} = "
        f"{signed(float(score), 4)}, which the sigmoid turns into a probability of {percent(float(sigmoid(score)))}."
    )


def race_reading(race: Race) -> str:
    bias, weight = race.run.model.coefficients
    ended = f"ends at {loss_text(race.run.train_loss[-1])}, with weight {signed(weight, 2)} and bias {signed(bias, 2)}"
    if race.overtaken_at is None:
        return f"A tie! The computer {ended}."
    lead = f"beats that at step {race.overtaken_at}" if race.overtaken_at else "beats that before its first step"
    return f"The computer {lead} and {ended}. Press Play to watch."


def price_reading(chance: float, log_loss: float, squared_error: float) -> str:
    return (
        f"Giving {percent(chance)} to what happened costs {brief(log_loss)} in log loss "
        f"and {brief(squared_error)} in squared error."
    )


def walk_reading(start: float, log_ending: str, squared_ending: str) -> str:
    log_loss = "reaches the bottom of its bowl" if log_ending == "lowest" else _ENDINGS[log_ending]
    return (
        f"In {STEPS} steps from weight {signed(start)}, log loss {log_loss}; squared error {_ENDINGS[squared_ending]}."
    )


def stride_reading(run: Run) -> str:
    way, stride = (brief(float(np.linalg.norm(to - run.weights[0])), 2) for to in (run.best.weights, run.weights[1]))
    return f"The weights start {way} away from the best ones, and the first step is {stride} long."


def weights_reading(run: Run) -> str:
    got, best = run.model.coefficients, run.best.model.coefficients
    ends = (f"{name} ends at {signed(got[name], 2)} (best: {signed(best[name], 2)})" for name in run.data.features)
    return f"The weight of {', and that of '.join(ends)}."


def batch_reading(run: Run) -> str:
    rows, late = run.rows_per_step, run.train_loss[run.steps >= run.steps[-1] / 2]
    work = "" if run.full_batch else f", {percent(rows / len(run.data.train_rows))} of the work of using all"
    low, high = loss_text(late.min()), loss_text(late.max())
    held = f"stayed at {low}" if low == high else f"ranged from {low} to {high}"
    return (
        f"{count(run.steps[-1])} steps read {count(rows * run.steps[-1])} rows{work}. "
        f"In the second half, the loss {held}."
    )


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
