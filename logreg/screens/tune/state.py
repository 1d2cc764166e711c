"""What the Tune page keeps in the work, and what its controls do to the work."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from logreg.diagnosis.sweep import MAP_RATES, map_batch_sizes
from logreg.screens.tune.landscape import Landscape
from logreg.screens.tune.pins_panel import ACROSS, CURVES
from logreg.state.work import Part, Work


@dataclass(frozen=True)
class TuneState(Part):
    naming_columns: ClassVar[tuple[str, ...]] = ("terms",)
    across: str = "steps"
    curve: str = "train"
    terms: tuple[str, str] | None = None  # of the landscape


def applied(work: Work, changes: Mapping[str, Any], landscape: Landscape | None = None) -> Work:
    """Carry out what the stage's controls sent. `landscape` is the one on show."""
    work = work.applied(changes).unpinned(changes.get("unpin", 0))
    for name, options in (("across", ACROSS), ("curve", CURVES)):
        if changes.get(name) in options:
            work = work.with_part(TuneState, **{name: changes[name]})
    if pin := next((pin for pin in work.pins if pin.number == changes.get("load")), None):
        work = work.loaded(pin.recipe)
    if "penalty_at" in changes:
        work = work.tuned(l2=changes["penalty_at"][0])
    if "cell" in changes:
        (rate, batch), sizes = changes["cell"], map_batch_sizes(work.data)
        work = work.tuned(learning_rate=MAP_RATES[rate], batch_size=sizes[min(batch, len(sizes) - 1)])
    if landscape and "point" in changes:
        work = work.tuned(start=landscape.start_at(*changes["point"]))
    if landscape and ("x_term" in changes or "y_term" in changes):
        x, y = changes.get("x_term", landscape.terms[0]), changes.get("y_term", landscape.terms[1])
        # Choosing the other axis's term swaps the two.
        work = work.with_part(TuneState, terms=(x, y) if x != y else landscape.terms[::-1])
    return work.pinned() if "pin" in changes else work
