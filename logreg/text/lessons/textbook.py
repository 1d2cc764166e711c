"""Why the textbook formula gives NaN, worked through on one row."""

from math import isnan

from logreg.analysis.lessons.textbook import ROUNDS_TO_ONE, Case
from logreg.text.lessons.readings import signed
from logreg.text.numbers import count

CAUSE = (
    "A computer's numbers have limits, so an extreme score makes p exactly 1 or 0, and log(0) is −infinity. A wrongly "
    "predicted row then gets an infinite loss. A rightly predicted one gets 0 × infinity, which is NaN: not a number. "
    "One such row spoils the average."
)
REPAIR = (
    "Work out the loss from the score, and never take the log of a probability. Clipping p also hides the NaN, "
    "but undercharges confident mistakes. The gradient needs no repair: p − y takes no log."
)


def finding(case: Case) -> tuple[str, str]:
    """A heading and a sentence."""
    row, step = count(case.row + 1), count(case.step)
    if not case.broken:
        return "On this run the formula holds", (
            f"It breaks above a score of {ROUNDS_TO_ONE:.1f}. The highest in any batch is {signed(case.score)}, on row "
            f"{row} at step {step}. High learning rates and unscaled columns make large scores: try them."
        )
    result = "NaN" if isnan(case.textbook_loss) else "infinite"
    return f"On this run the formula first breaks at step {step}, on row {row}", (
        f"A score of {signed(case.score)} rounds the probability to exactly {case.probability:g}, "
        f"and the loss comes out {result}."
    )


def textbook_working(case: Case) -> list[tuple[str, str]]:
    """Lines of Python, each with its value."""
    log_yes, log_no = case.logs
    return [
        ("score", _printed(case.score)),
        ("y", str(case.label)),
        ("p = 1 / (1 + np.exp(-score))", repr(case.probability)),
        ("np.log(p)", _printed(log_yes)),
        ("np.log(1-p)", _printed(log_no)),
        ("-(y*np.log(p) + (1-y)*np.log(1-p))", _printed(case.textbook_loss)),
    ]


def repaired_working(case: Case) -> list[tuple[str, str]]:
    return [("np.logaddexp(0, (1 - 2*y) * score)", _printed(case.loss) if case.loss > 1e-30 else "almost 0")]


def _printed(number: float) -> str:
    return f"{number:.4g}"
