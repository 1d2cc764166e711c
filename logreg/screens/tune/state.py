"""What the Tune page keeps for one table: the pins, its own choices, and the work under way. No Streamlit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from logreg.data.dataset import Dataset
from logreg.diagnosis.sweep import MAP_RATES, Sweep, map_batch_sizes, sweeping
from logreg.model.run import Run
from logreg.numerics.resumable import completed
from logreg.screens.tune.comparison import Comparison
from logreg.screens.tune.landscape import Landscape, surveying
from logreg.screens.tune.penalty_panel import PenaltyPath, tracing_penalties
from logreg.screens.tune.pins_panel import ACROSS, CURVES
from logreg.settings import PREPARING, TRAINING
from logreg.state.jobs import Job, work_a_slice
from logreg.state.pins import Pin, pin_of
from logreg.state.workspace import Workspace

_SHAPE_THE_MAP = tuple(name for name in TRAINING if name not in ("learning_rate", "batch_size"))
_FIRST_SLICE_SECONDS = 0.25  # enough for the whole map of a small table, which then appears at once


@dataclass
class _Work:
    """All that was made from one dataset. It is dropped as a whole, so that it keeps no earlier data alive."""

    data: Dataset | None = None
    sweeping: Job | None = None
    map: Sweep | None = None
    landscape: Landscape | None = None
    tracing: Job | None = None


class TuneState:
    def __init__(self) -> None:
        self.pins: dict[int, Pin] = {}
        self.across, self.curve = "steps", "train"
        self.moving = False  # whether the latest request changed something
        self._pin_wanted = False
        self._terms: tuple[str, str] | None = None
        self._work = _Work()

    def apply(self, workspace: Workspace, changes: Mapping[str, Any]) -> None:
        """Carry out what the stage's controls sent."""
        self.moving = bool(changes)
        if changes:
            self._pin_wanted = "pin" in changes
        self.across = changes["across"] if changes.get("across") in ACROSS else self.across
        self.curve = changes["curve"] if changes.get("curve") in CURVES else self.curve
        self.pins.pop(changes.get("unpin", 0), None)
        workspace.apply(changes)
        if pin := self.pins.get(changes.get("load", 0)):
            _load(workspace, pin)
        if "penalty_at" in changes:
            workspace.tune(l2=changes["penalty_at"][0])
        work = self._work
        if work.data is not workspace.data:  # the picture that was clicked is of other data
            return
        if "cell" in changes and work.map:
            rate, batch = changes["cell"]
            cell = work.map.settings_at(rate, min(batch, len(work.map.batch_sizes) - 1))
            workspace.tune(learning_rate=cell.learning_rate, batch_size=cell.batch_size)
        if work.landscape:
            self._apply_to_landscape(workspace, work.landscape, changes)

    def comparison(self, run: Run) -> Comparison:
        """The runs on show. A run that was pinned while it trained joins the pins when it ends."""
        if run.data is not self._work.data:
            self._work = _Work(run.data)
        comparison = Comparison(pin_of(run), dict(self.pins))
        if self._pin_wanted and run.finished:
            self._pin_wanted = False
            if comparison.free_number and not comparison.current_number:
                self.pins[comparison.free_number] = comparison.current
                return Comparison(comparison.current, dict(self.pins))
        return comparison

    def map(self, run: Run) -> tuple[Sweep, bool]:
        """The map after one more slice of work, and whether it is of earlier settings. It waits for the run."""
        work = self._work
        stale = work.map is None or work.map.settings.only(_SHAPE_THE_MAP) != run.settings.only(_SHAPE_THE_MAP)
        if work.map and (self.moving or not run.finished):
            return work.map, stale
        if stale or not work.sweeping:
            work.sweeping = Job(sweeping(run.data, run.settings, MAP_RATES, map_batch_sizes(len(run.data.train_rows))))
        longer = {"seconds": _FIRST_SLICE_SECONDS} if stale else {}
        work.map = work_a_slice(work.sweeping.advance, lambda sweep: sweep.finished, **longer)
        return work.map, False

    def landscape(self, run: Run, comparison: Comparison) -> Landscape:
        """The two terms stay as they are for as long as both exist, so that other changes can be watched."""
        comparable = [entry.pin for entry in comparison.entries if not entry.other_data]
        self._work.landscape = completed(surveying(run, run.best, self._terms, comparable))
        self._terms = self._work.landscape.terms
        return self._work.landscape

    def penalty_path(self, run: Run) -> PenaltyPath:
        self._work.tracing = self._work.tracing or Job(tracing_penalties(run.data))
        while not (path := work_a_slice(self._work.tracing.advance, lambda path: bool(path and path.finished))):
            pass
        return path

    def _apply_to_landscape(self, workspace: Workspace, view: Landscape, changes: Mapping[str, Any]) -> None:
        if "point" in changes:
            workspace.tune(start=view.start_at(*changes["point"]))
        if "x_term" in changes or "y_term" in changes:
            x, y = changes.get("x_term", view.terms[0]), changes.get("y_term", view.terms[1])
            self._terms = (x, y) if x != y else view.terms[::-1]  # choosing the other axis's term swaps the two


def _load(workspace: Workspace, pin: Pin) -> None:
    # Degree 1 suits any columns, so the change of columns cannot fail on the way to the pin's own degree.
    if pin.choices != workspace.data.choices:
        workspace.tune(degree=1)
        workspace.choose(pin.choices)
        if workspace.problem:
            return
    workspace.tune(**pin.settings.only(PREPARING + TRAINING))
