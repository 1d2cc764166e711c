"""How a run is being looked at. None of this changes the run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

PRESENTABLE = ("learning_rate", "iterations", "batch_size", "l2", "threshold")
# What a teacher can keep from students. The verdict and its cures show when asked for; the rest stay away.
HIDEABLE = {
    "learning_rate": "Learning rate",
    "iterations": "Iterations",
    "batch_size": "Batch size",
    "threshold": "Threshold",
    "more": "Break it and More",
    "verdict": "The verdict and its cures",
}


@dataclass(frozen=True)
class View:
    pair: tuple[str, str] | None = None  # the two columns of a slice
    details: bool = False  # the technical figures, on every page
    hill: bool = False  # in the place of the loss curve
    log_loss: bool = False
    step_axis: str = "stretched"  # among STEP_AXES
    presenting: bool = False
    presented: tuple[str, ...] = ("learning_rate", "batch_size", "threshold")
    hidden: tuple[str, ...] = ()

    def applied(self, changes: Mapping[str, Any], features: Collection[str]) -> "View":
        pair = list(changes.get("pair", self.pair) or ())
        return View(
            (pair[0], pair[1]) if len(pair) == len(set(pair).intersection(features)) == 2 else None,
            bool(changes.get("details", self.details)),
            bool(changes.get("hill", self.hill)),
            bool(changes.get("log_loss", self.log_loss)),
            changes.get("step_axis", self.step_axis),
            bool(changes.get("presenting", self.presenting)),
            tuple(name for name in PRESENTABLE if changes.get(f"show {name}", name in self.presented)),
            self.hidden,
        )
