"""The map, the landscape and the penalty path in words."""

from collections.abc import Sequence

import numpy as np

from logreg.analysis.landscape import Landscape
from logreg.analysis.penalty_path import PENALTIES, PenaltyPath
from logreg.analysis.sweep import Sweep
from logreg.phrases import counted
from logreg.text.numbers import brief, count, loss_text, percent
from logreg.text.verdicts import OPTIMIZER_NAMES, ZONE_NAMES

_WORTH_HAVING = 0.01  # of the test loss


def batch_text(size: int | None) -> str:
    return "all rows" if size is None else counted(size, "row")


def cell_lines(found: Sweep, rate: int, batch: int) -> list[str]:
    setting = f"Rate {brief(found.learning_rates[rate])}, {batch_text(found.batch_sizes[batch])} a step"
    if not (zone := found.zone[rate, batch]):
        return [setting, "Still to come"]
    gap = found.gap[rate, batch]
    gap_text = "over 1,000%" if gap > 10 else percent(gap)
    return [setting, f"{ZONE_NAMES[zone].capitalize()}: loss {loss_text(found.loss[rate, batch])}, gap {gap_text}"]


def map_scope(found: Sweep) -> str:
    settings = found.settings
    steps = counted(settings.iterations, "step")
    penalty = f", penalty {brief(settings.l2)}" if settings.l2 else ""
    start = ", from your starting point" if settings.start else ""
    return f"Each cell is a whole run: {steps} of {OPTIMIZER_NAMES[settings.optimizer]}{penalty}{start}."


def map_advice(found: Sweep) -> str:
    if (found.zone == "good").any():
        return "Click one to load it."
    if not found.finished:
        return ""
    cure = "more iterations or another optimizer" if found.settings.standardize else "scaling the columns"
    return f"None is good: try {cure}."


def map_description(found: Sweep) -> str:
    """The good rates for each batch size."""
    parts = []
    for size, zones in zip(found.batch_sizes, found.zone.T, strict=True):
        good = np.array(found.learning_rates)[zones == "good"]
        span = " to ".join(dict.fromkeys(map(brief, good[[0, -1]]))) if len(good) else "none"
        parts.append(f"with {batch_text(size)}, {span if all(zones) else 'still to come'}")
    return f"Learning rate against batch size. Good rates: {'; '.join(parts)}."


def landscape_notes(view: Landscape, left_out: Sequence[str]) -> str:
    """What a reader must know not to be misled. `left_out` names the pinned runs that cannot be drawn."""
    others = len(view.held) - 2
    which = "weight is" if others == 1 else f"{count(others)} weights are"
    held = "where descent is heading" if view.run.best.perfect else "at the optimum"
    notes = [
        f"A slice: the other {which} held {held}, and paths are shadows on it." if view.is_slice else "",
        "" if view.optimum else "No point is marked as best, because some weights can grow for ever.",
        "" if view.exact else "The rings are estimated from a sample of the rows.",
        f"Not drawn, being on other data or terms: {', '.join(left_out)}." if left_out else "",
    ]
    return " ".join(filter(None, notes))


def penalty_text(path: PenaltyPath) -> str:
    best = path.best_penalty
    if not path.finished:
        return f"Solving for penalty {len(path.penalties) + 1} of {len(PENALTIES)}."
    if best is None:
        return "A penalty can only raise the training loss. Hold out some test rows to see whether it helps."
    weakest, lowest = path.test_loss[0], path.test_loss.min()
    if lowest > (1 - _WORTH_HAVING) * weakest:
        return f"A penalty gains little or nothing here: with almost none, the test loss is {loss_text(weakest)}."
    return (
        f"A penalty of {brief(best)} lowers the test loss from {loss_text(weakest)} to {loss_text(lowest)}. "
        "It was picked on those same rows, so expect a little less on new ones."
    )
