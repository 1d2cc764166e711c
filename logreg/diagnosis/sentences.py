"""A diagnosis in words, and the labels of its cures. Plain text, in the user's own names."""

from typing import Any

from logreg.diagnosis.cures import Cure
from logreg.diagnosis.verdict import Diagnosis
from logreg.model.convergence import stable_rate, tolerance
from logreg.model.curvature import LOSS_AT_ZERO
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, counted, loss_text
from logreg.settings import Settings

HEADINGS = {
    "converged": "Converged",
    "too_slow": "Too slow",
    "stopped_early": "Stopped early",
    "overshooting": "Overshooting",
    "noisy": "Noisy batches",
    "separable": "Separable classes",
    "overfitting": "Overfitting",
}
ZONE_NAMES = {"too_slow": "too slow", "good": "good", "noisy": "noisy", "overshooting": "overshooting"}

_LONGEST_NAME = 28
_FEW_STEPS = 100


def verdict_text(diagnosis: Diagnosis) -> tuple[str, str]:
    """A heading and one sentence."""
    return HEADINGS[diagnosis.verdict], _SENTENCES[diagnosis.verdict](diagnosis)


def cure_label(cure: Cure) -> str:
    before = cure.baseline.run.settings
    action = ", ".join(_change(name, value, before) for name, value in cure.changes.items())
    result = f"{'test loss' if cure.on_test_rows else 'loss'} {loss_text(cure.loss)}"
    if cure.baseline.verdict == "separable":  # its loss may well be higher, which alone would read as no cure
        result = f"the weights settle, at {result}"
    return f"{_capitalised(action)}: {result}"


def _converged(diagnosis: Diagnosis) -> str:
    run, curvature, step = diagnosis.run, diagnosis.curvature, diagnosis.settled_step
    settled = (
        f"Settled after {'about ' * (step > 20)}{_steps(float(f'{step:.2g}'))}" if step else "Settled from the start"
    )
    if (tested := diagnosis.generalization).worse_than_guessing:
        why = "the test rows differ from the rest" if tested.beyond_luck else "perhaps by the luck of the split"
        losses = f"loss {loss_text(tested.loss)} against {loss_text(tested.guessing)}"
        return f"{settled}, but it tests worse than guessing ({losses}): {why}."
    if terms := diagnosis.separating_terms:
        term = _name(next((term for term in terms if term != "intercept"), terms[0]))
        return f"{settled}, but {term} decides some rows perfectly, so its weight has no best value (quasi-separation)."
    # By chance alone, each term lowers the training loss by about 1 / (2 * rows).
    rows, terms_used = len(run.data.train_rows), int(diagnosis.best.optimum.kept.sum()) - 1
    by_chance = (terms_used + 2 * (2 * terms_used) ** 0.5) / (2 * rows)
    if run.settings.l2 and curvature.signal <= 2 * tolerance(curvature):
        return f"{settled}, but with a penalty of {brief(run.settings.l2)} the model does little better than guessing."
    if not run.settings.l2 and curvature.signal <= min(by_chance, 0.1 * curvature.guessing):
        return f"{settled}, but this model tells little more about {_name(run.data.target)} than guessing does."
    return f"{settled}: as good as this model can get{' with this penalty' if run.settings.l2 else ''}."


def _too_slow(diagnosis: Diagnosis) -> str:
    run, settings = diagnosis.run, diagnosis.run.settings
    if ravine := _ravine(diagnosis):
        return f"{ravine}, so descent crawls along a ravine: {_shortfall(diagnosis)}."
    if run.objective[0] > 3 * LOSS_AT_ZERO:
        cause = "The starting weights are far from the best ones"
    elif settings.learning_rate <= diagnosis.usual_rate / 4:
        cause = f"A learning rate of {brief(settings.learning_rate)} takes small steps"
    elif diagnosis.generalization.optimum_is_worse:
        cause = "Training has not settled"
    elif run.steps[-1] < _FEW_STEPS or diagnosis.convergence.gap > 0.5:
        cause = "Training stopped too soon"
    elif diagnosis.held_back_by_batches:
        cause = f"Such small batches hold {run.optimizer.title} back"
    else:
        cause = "The last stretch is nearly flat, so it needs more steps or longer ones"
    return f"{cause}: after {_steps(run.steps[-1])} {_shortfall(diagnosis)}."


def _stopped_early(diagnosis: Diagnosis) -> str:
    tested = diagnosis.generalization
    no_gain = ", no better than guessing" if tested.loss >= tested.guessing else ""
    return (
        f"After {_steps(diagnosis.run.steps[-1])} the test loss is {loss_text(tested.loss)}{no_gain}. "
        f"Going all the way would raise it to {loss_text(tested.optimum)}."
    )


def _overshooting(diagnosis: Diagnosis) -> str:
    run, settings = diagnosis.run, diagnosis.run.settings
    rate, optimizer = settings.learning_rate, run.optimizer
    if not optimizer.adaptive and rate * settings.penalty.sharpness >= optimizer.stability_edge:
        result = f"they overflowed after {_steps(run.steps[-1])}" if run.overflowed else "they never settle"
        return (
            f"With a learning rate of {brief(rate)}, a penalty of {brief(settings.l2)} "
            f"throws the weights past zero and further out each step, so {result}."
        )
    if (ravine := _ravine(diagnosis)) and rate > diagnosis.safe_rate and diagnosis.unpenalised_safe_rate < 0.1:
        return f"{ravine}, so steps of rate {brief(rate)} jump across a narrow ravine."
    if optimizer.adaptive:
        return (
            f"{_capitalised(optimizer.title)} takes steps of {'up to' if optimizer.momentum else 'about'} "
            f"{brief(rate)} in every weight however gentle the slope, so it jumps past the lowest point."
        )
    limit = stable_rate(optimizer, diagnosis.curvature)
    if rate > limit and not diagnosis.curvature.perfect:
        return f"A learning rate of {brief(rate)} jumps past the lowest point; none above {brief(limit, 2)} can settle."
    if optimizer.momentum:
        return f"At a rate of {brief(rate)}, momentum carried the weights past the lowest point; they have not settled."
    return f"A learning rate of {brief(rate)} threw the weights past the lowest point, and they have not settled yet."


def _noisy(diagnosis: Diagnosis) -> str:
    run = diagnosis.run
    rows = counted(run.rows_per_step, "row")
    return (
        f"Each step follows only {rows} of {count(len(run.data.train_rows))}, so at a learning rate of "
        f"{brief(run.settings.learning_rate)} the weights jitter: {_shortfall(diagnosis, jittering=True)}."
    )


def _separable(diagnosis: Diagnosis) -> str:
    target = _name(diagnosis.run.data.target)
    return f"A boundary can get “{target}” right in every training row, so none is best: the weights grow for ever."


def _overfitting(diagnosis: Diagnosis) -> str:
    run = diagnosis.run
    rows, terms = run.data.train.rows.shape
    return (
        f"{count(terms)} weights are fitting the quirks of {count(rows)} training rows: the test loss rose from "
        f"{loss_text(run.test_loss.min())} at step {count(diagnosis.best_test_step)} to {loss_text(run.test_loss[-1])}."
    )


def _shortfall(diagnosis: Diagnosis, jittering: bool = False) -> str:
    if (tested := diagnosis.generalization).optimum_is_worse:
        return f"the test loss is {loss_text(tested.loss)}; the exact solution tests worse"
    loss = "loss with penalty" if diagnosis.run.settings.l2 else "loss"
    best = "near 0" if diagnosis.curvature.perfect else loss_text(diagnosis.curvature.floor)
    verb, value = ("hovers around", diagnosis.convergence.value) if jittering else ("is", diagnosis.run.objective[-1])
    return f"the {loss} {verb} {loss_text(value)} and could be {best}"


def _ravine(diagnosis: Diagnosis) -> str | None:
    found = diagnosis.imbalance
    if found is None:
        return None
    size = brief(float(f"{found.size:.2g}"))
    if found.narrow is None:
        return f"{_name(found.term)} is unscaled, with values around {size}"
    return f"{_name(found.term)} spreads {size} times wider than {_name(found.narrow)}"


def _change(name: str, value: Any, before: Settings) -> str:
    match name:
        case "standardize":
            return "scale the columns"
        case "start":
            return "start from zero"
        case "optimizer":
            return f"use {OPTIMIZERS[value].title}"
        case "learning_rate":
            return f"rate {brief(value)}"
        case "iterations":
            return f"stop after {_steps(value)}" if value < before.iterations else _steps(value)
        case "batch_size":
            return "all rows each step" if value is None else f"batches of {count(value)}"
        case "l2":
            return f"penalty {brief(value)}"
    return f"{name} {value}"


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def _steps(number: float) -> str:
    return counted(round(number), "step")


def _name(name: str) -> str:
    """Long names lose their middle, because a category's level is at the end."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


_SENTENCES = {
    "converged": _converged,
    "too_slow": _too_slow,
    "stopped_early": _stopped_early,
    "overshooting": _overshooting,
    "noisy": _noisy,
    "separable": _separable,
    "overfitting": _overfitting,
}
