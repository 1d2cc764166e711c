"""The controls under More for the penalties and for decay."""

from logreg.model.penalty_names import course_lambda, l1_ratio, scikit_learn_c
from logreg.model.run import Run
from logreg.phrases import brief
from logreg.stage.blocks import entry, explanation, fold, group, text
from logreg.stage.round_sliders import slider_from_none
from logreg.stage.scene import Block


def penalty_controls(run: Run) -> Block:
    settings, rows = run.settings, len(run.data.train_rows)
    penalty = settings.penalty
    boxes = group(
        "row other-names",
        entry("lambda_typed", "Lambda", f"{course_lambda(penalty, rows):.4g}"),
        entry("c_typed", "C", f"{scikit_learn_c(penalty, rows):.4g}"),
        explanation("Lambda and C", "lambda_and_c"),
    )
    mix = (
        text("faint small", f"C covers both penalties, with l1_ratio={l1_ratio(penalty):.4g}.") if penalty.l1 else None
    )
    return group("column", slider_from_none("l2", settings.l2), boxes, mix)


def l1_and_decay_controls(run: Run) -> Block:
    settings = run.settings
    inexact = settings.l1 and not run.full_batch
    return fold(
        f"L1 penalty and decay{' (in use)' * bool(settings.l1 or settings.decay)}",
        slider_from_none("l1", settings.l1),
        text("faint small", "Weights stay at exactly zero only with all rows in each step.") if inexact else None,
        slider_from_none("decay", settings.decay),
        text("faint small", f"The rate ends at {brief(settings.last_rate, 2)}.") if settings.decay else None,
    )
