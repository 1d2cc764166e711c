"""A diagnosis in words, and the labels of its cures. Plain text, in the user's own names."""

from typing import Any

import numpy as np

from logreg.diagnosis.confidence import LastSteps
from logreg.diagnosis.cures import Cure
from logreg.diagnosis.verdict import Diagnosis
from logreg.metrics.thresholds import threshold_position
from logreg.model.convergence import has_died_away, stable_rate, tolerance
from logreg.model.curvature import LOSS_AT_ZERO
from logreg.model.penalty_names import penalty_words
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, counted, listed, loss_text, percent
from logreg.settings import DEFAULTS, Settings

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
_PLAIN_DIFFERENCE, _PLAIN_SWING = 0.05, 0.02  # in a share of the cases


def verdict_text(diagnosis: Diagnosis, threshold: float = DEFAULTS.threshold) -> tuple[str, str]:
    """A heading, and a sentence or two. Any share of right answers is at `threshold`."""
    sentence = _SENTENCES[diagnosis.verdict](diagnosis)
    if diagnosis.last_steps and diagnosis.verdict == "too_slow":
        sentence = f"{_unsure(diagnosis.last_steps, threshold)} {sentence}"
    elif diagnosis.last_steps:
        sentence = f"{sentence} {_unsteady(diagnosis.last_steps, threshold, diagnosis.verdict == 'overshooting')}"
    return HEADINGS[diagnosis.verdict], sentence.strip()


def cure_action(cure: Cure) -> str:
    """What to do, such as "set the rate to 0.5"."""
    return listed([_change(name, value, cure.baseline.run.settings) for name, value in cure.changes.items()])


def cure_result(cure: Cure) -> str:
    result = f"{'test loss' if cure.on_test_rows else 'loss'} {loss_text(cure.loss)}"
    # Its loss may well be higher, which alone would read as no cure.
    return f"the weights settle, at {result}" if cure.baseline.verdict == "separable" else result


def _unsure(last_steps: LastSteps, threshold: float) -> str:
    last, exact = last_steps.last, last_steps.exact
    if last.leaning_right < exact.leaning_right - _PLAIN_DIFFERENCE:
        return f"It gets only {percent(last_steps.late_accuracy[-1, threshold_position(threshold)])} right."
    return f"It is mostly right, but only {last.mean:.0%} sure." if last.mean < exact.mean - _PLAIN_DIFFERENCE else ""


def _unsteady(last_steps: LastSteps, threshold: float, flung: bool) -> str:
    wrong, late = last_steps.last.sure_and_wrong, last_steps.late_accuracy[:, threshold_position(threshold)]
    said = []
    if flung and wrong > 1.5 * last_steps.exact.sure_and_wrong + 1:
        said.append(f"it is sure of itself and wrong on {counted(wrong, 'case')}")
    if np.ptp(late) >= _PLAIN_SWING:
        said.append(f"its last steps swing between {percent(late.min())} and {percent(late.max())} right")
    return f"{_capitalised(', and '.join(said))}." if said else ""


def _converged(diagnosis: Diagnosis) -> str:
    run, curvature, step = diagnosis.run, diagnosis.curvature, diagnosis.settled_step
    after = f"after {'about ' * (step > 20)}{_steps(float(f'{step:.2g}'))}"
    settled = f"The loss stopped improving {after}" if step else "The loss had next to nothing to gain"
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
    penalty = run.settings.penalty
    if penalty and curvature.signal <= 2 * tolerance(curvature):
        return f"{settled}, but with {penalty_words(penalty)} the model does little better than guessing."
    if not penalty and curvature.signal <= min(by_chance, 0.1 * curvature.guessing):
        return f"{settled}, but this model tells little more about {_name(run.data.target)} than guessing does."
    zeros = int((run.weights[-1, 1:] == 0).sum()) if penalty.l1 and run.full_batch else 0
    dropped = f", which drops {count(zeros)} of its {count(terms_used)} terms" if zeros else ""
    return f"{settled}: as good as this model can get{' with this penalty' if penalty else ''}{dropped}."


def _too_slow(diagnosis: Diagnosis) -> str:
    run, settings = diagnosis.run, diagnosis.run.settings
    if ravine := _ravine(diagnosis):
        return f"{ravine}, so descent crawls along a ravine: {_shortfall(diagnosis)}."
    if has_died_away(settings) and settings.learning_rate > diagnosis.usual_rate / 4:
        cause = f"Decay has cut the rate from {brief(settings.learning_rate)} to {brief(settings.last_rate, 2)}"
    elif run.objective[0] > 3 * LOSS_AT_ZERO and not isinstance(settings.start, str):
        cause = "It started far from the best fit"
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
    rate, last_rate, optimizer = settings.learning_rate, settings.rate_at(run.steps[-1] - 1), run.optimizer
    if not optimizer.adaptive and last_rate * settings.penalty.sharpness >= optimizer.stability_edge:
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
            f"{brief(last_rate)} in every weight however gentle the slope, so it jumps past the lowest loss."
        )
    if last_rate > stable_rate(optimizer, diagnosis.curvature) and not diagnosis.curvature.perfect:
        return f"A learning rate of {_decaying_rate(settings)} jumps past the lowest loss, again and again."
    if optimizer.momentum:
        return f"At a rate of {brief(rate)}, momentum carried it past the lowest loss, and it has not settled."
    return f"A learning rate of {brief(rate)} threw it far past the lowest loss, and it is not back yet."


def _noisy(diagnosis: Diagnosis) -> str:
    run = diagnosis.run
    rows = counted(run.rows_per_step, "row")
    return (
        f"Each step follows only {rows} of {count(len(run.data.train_rows))}, so at a learning rate of "
        f"{_decaying_rate(run.settings)} it jitters: {_shortfall(diagnosis, jittering=True)}."
    )


def _decaying_rate(settings: Settings) -> str:
    first, last = brief(settings.learning_rate), brief(settings.last_rate, 2)
    return f"{first}, decaying to {last}," if settings.decay and last != first else first


def _separable(diagnosis: Diagnosis) -> str:
    target = _name(diagnosis.run.data.target)
    return f"Many lines get “{target}” right in every training row, so none is best: it only grows ever more sure."


def _overfitting(diagnosis: Diagnosis) -> str:
    run = diagnosis.run
    rows, terms = run.data.train.rows.shape
    return (
        f"{count(terms)} weights are fitting the quirks of {count(rows)} training rows: the test loss rose from "
        f"{loss_text(run.test_loss.min())} at step {count(diagnosis.best_test_step)} to {loss_text(run.test_loss[-1])}."
    )


def _shortfall(diagnosis: Diagnosis, jittering: bool = False) -> str:
    if (tested := diagnosis.generalization).optimum_is_worse:
        return f"the test loss is {loss_text(tested.loss)}; going all the way would test worse"
    loss = "loss with penalty" if diagnosis.run.settings.penalty else "loss"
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
            return f"set the rate to {brief(value)}"
        case "iterations":
            return f"stop after {_steps(value)}" if value < before.iterations else f"take {_steps(value)}"
        case "batch_size":
            return "use all rows in each step" if value is None else f"use batches of {count(value)}"
        case "l2":
            return f"set the penalty to {brief(value)}"
        case "l1":
            return f"set the L1 penalty to {brief(value)}"
        case "decay":
            return f"set the rate's decay to {brief(value)}" if value else "turn decay off"
    return f"set the {name} to {value}"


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
