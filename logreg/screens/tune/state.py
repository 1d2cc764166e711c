"""What the Tune page keeps in the work, and what its controls do to the work."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot
from typing import Any

from logreg.diagnosis.sweep import MAP_RATES, map_batch_sizes
from logreg.model.start import start_by_term
from logreg.screens.tune.lasso_panel import penalty_at
from logreg.screens.tune.penalty_path import KINDS, PENALTIES
from logreg.screens.tune.pins_panel import ACROSS, CURVES
from logreg.stage.hill import Hill
from logreg.state.controls import with_controls
from logreg.state.work import Part, Work

_FARTHEST_START = 0.9  # of the way to the rim of the hill, which stands for endlessly far


@dataclass(frozen=True)
class TuneState(Part):
    across: str = "steps"
    curve: str = "train"
    penalty: str | None = None  # the setting that the Penalty view varies, once one is chosen


def varied_penalty(work: Work) -> str:
    return work.part(TuneState).penalty or ("l1" if work.settings.l1 else "l2")


def applied(work: Work, changes: Mapping[str, Any], hill: Hill | None = None) -> Work:
    """Carry out what the stage's controls sent. `hill` is the one on show."""
    varied = varied_penalty(work)
    work = with_controls(work, changes).unpinned(changes.get("unpin", 0))
    for name, options in (("across", ACROSS), ("curve", CURVES), ("penalty", KINDS)):
        if changes.get(name) in options:
            work = work.with_part(TuneState, **{name: changes[name]})
    if pin := next((pin for pin in work.pins if pin.number == changes.get("load")), None):
        work = work.loaded(pin.recipe)
    if "penalty_at" in changes:
        work = work.tuned(**{varied: PENALTIES[changes["penalty_at"][0]]})
    if "l1_at" in changes:
        work = work.tuned(l1=penalty_at(changes["l1_at"][0]))
    if changes.keys() & {"l1", "penalty_at"} and varied == "l1" and not work.settings.l1:
        work = work.with_part(TuneState, penalty="l1")  # the view holds still when its slider reaches "none"
    if "cell" in changes:
        (rate, batch), sizes = changes["cell"], map_batch_sizes(work.data)
        work = work.tuned(learning_rate=MAP_RATES[rate], batch_size=sizes[min(batch, len(sizes) - 1)])
    if hill and "point" in changes and not hill.is_slice and hill.encoder == work.data.encoder:
        x, y = changes["point"]
        shrink = max(hypot(x, y) / _FARTHEST_START, 1)
        work = work.tuned(start=start_by_term(hill.encoder, hill.weights_at(x / shrink, y / shrink)))
    return work.pinned() if "pin" in changes else work
