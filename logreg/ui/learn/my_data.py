"""“Try this on my data”: each lesson's idea, applied to the visitor's workspace. Each says what it found or changed."""

from collections.abc import Callable
from typing import Any

from logreg.analysis.decision import decide
from logreg.analysis.lessons.straight_line import impossible_predictions
from logreg.analysis.money import OutcomeValues
from logreg.model.run import Run
from logreg.numerics.loss import case_losses, sigmoid
from logreg.phrases import shortened
from logreg.settings import RULES
from logreg.text.lessons.readings import signed
from logreg.text.numbers import brief, count, loss_text, percent
from logreg.ui.workspace import Workspace

_LONGER_STEPS = 100
_MISS = 5  # in false alarms
_CURVED = 3
_GREY = " The grey loss curve is the run before."


def _line(workspace: Workspace, run: Run) -> str:
    impossible = impossible_predictions(run.data.scaled.train)
    return (
        f"A straight line would put {count(impossible) if impossible else 'none'} of your "
        f"{count(len(run.data.train_rows))} training rows below 0% or above 100%. The S-curve used here never can. "
        "To see the curve itself, keep just one number column under Using."
    )


def _sigmoid(workspace: Workspace, run: Run) -> str:
    score = run.model.scores(run.data.train.rows[:1])
    return (
        f"Your model works the same way, with a bias (the intercept) and a weight for each column. For row "
        f"{count(run.data.train_rows[0] + 1)} they add up to a score of {signed(score[0])}, so its probability of "
        f"{shortened(run.data.classes.yes)} is {percent(sigmoid(score)[0])}."
    )


def _loss(workspace: Workspace, run: Run) -> str:
    rows, labels = run.data.train
    scores = run.model.scores(rows)
    prices = case_losses(scores, labels)
    worst = prices.argmax()
    truth, sign = (run.data.classes.yes, 1) if labels[worst] else (run.data.classes.no, -1)
    return (
        f"Your costliest training row is row {count(run.data.train_rows[worst] + 1)}. It is {shortened(truth)}, and "
        f"the model gave that {percent(sigmoid(sign * scores)[worst])}, so it pays {loss_text(prices[worst])}. "
        f"The average, {loss_text(prices.mean())}, is where the training loss ends below."
    )


def _rate(workspace: Workspace, run: Run) -> str:
    before, most = run.settings.learning_rate, RULES["learning_rate"].control_range[1]
    rate = min(before * _LONGER_STEPS, most) if before < most else before / _LONGER_STEPS
    return _compared(workspace, f"Learning rate is now {brief(rate)}; it was {brief(before)}.", learning_rate=rate)


def _batch(workspace: Workspace, run: Run) -> str:
    if run.rows_per_step == 1:
        return _compared(workspace, "Batch size is now all rows; it was 1.", batch_size=None)
    return _compared(workspace, f"Batch size is now 1 row; it was {count(run.rows_per_step)}.", batch_size=1)


def _scaling(workspace: Workspace, run: Run) -> str:
    scaled = not run.settings.standardize
    return _compared(
        workspace, f"Scale columns, in the sidebar, is now {'on' if scaled else 'off'}.", standardize=scaled
    )


def _curves(workspace: Workspace, run: Run) -> str:
    before, terms = run.settings.degree, run.weights.shape[1]
    degree = _CURVED if before == 1 else 1
    said = _compared(workspace, f"The degree, in the sidebar, is now {degree}; it was {before}.", degree=degree)
    if workspace.problem:
        return said
    if len(workspace.data.encoder.terms) == terms:
        return f"{said} Nothing bends, because your columns have no squares or products to add."
    return f"{said} Penalty is under More."


def _threshold(workspace: Workspace, run: Run) -> str:
    before = workspace.settings.threshold
    best = decide(workspace.model_of(run), run.data, OutcomeValues(0, -1, -_MISS)).best_value
    workspace.tune(threshold=best)
    return (
        f"The threshold is now {percent(best)}; it was {percent(before)}. On your training rows, that is the cheapest "
        f"if a miss costs as much as {_MISS} false alarms. Put in your own prices here."
    )


def _compared(workspace: Workspace, said: str, **settings: Any) -> str:
    workspace.apply({**settings, "compare": True})
    if workspace.problem:
        workspace.ghost = None
        return "The lesson's change does not fit your table, so your settings are as they were."
    return said + _GREY


ON_MY_DATA: dict[str, Callable[[Workspace, Run], str]] = {
    "line": _line,
    "sigmoid": _sigmoid,
    "loss": _loss,
    "rate": _rate,
    "batch": _batch,
    "scaling": _scaling,
    "curves": _curves,
    "threshold": _threshold,
}
