"""The Playground as one HTML file that needs no server: its own scenes, worked out ahead on a grid of settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from logreg.diagnosis.cures import Cure, cures_among
from logreg.diagnosis.faults import fault_trials
from logreg.diagnosis.verdict import Diagnosis, Verdict, diagnosing
from logreg.documents.grid import Cell, Grid, cell_of, fullest_grid, growing_grids
from logreg.documents.offline import Stops, WorkingControls, finishing
from logreg.documents.page import page
from logreg.errors import InputError
from logreg.model.run import Run, training
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.phrases import brief, count, counted
from logreg.screens.playground.headline import question
from logreg.screens.playground.scene import playground_scene
from logreg.screens.playground.screen import FAULTS
from logreg.settings import Settings
from logreg.stage.controls import batch_size_slider
from logreg.stage.picture import Picture
from logreg.stage.scene import Request
from logreg.stage.store import Store, Values
from logreg.state.jobs import Jobs
from logreg.state.pins import Recipe, Trace, trace_of
from logreg.state.results import Results
from logreg.state.sharing import as_shared
from logreg.state.work import Work

_SCENE_BYTES = 5_300_000  # with Plotly and the descriptions, under 8 MB
_WILDER = 1.2  # a new stop may take more room than the usual one
_TRAINING_SHARE, _DRAWING_SHARE = 0.4, 0.52  # of the progress


@dataclass(eq=False)
class _OnTheGrid(Results):
    """Every run has been trained, and a cure is looked for among them."""

    diagnoses: Mapping[Cell, Diagnosis] = field(default_factory=dict)

    def run(self) -> Run:
        return self.diagnosis().run

    def diagnosis(self) -> Diagnosis:
        return self.diagnoses[_cell(self.work)]

    def cures(self, diagnosis: Diagnosis, resting: bool) -> tuple[Cure, ...]:
        return cures_among(diagnosis, self._tried)

    def picture(self, whole: bool) -> Picture:
        return replace(super().picture(whole), offline=True)

    def _tried(self, settings: Settings) -> Diagnosis | None:
        own = self.run().settings
        if settings.but(learning_rate=own.learning_rate, batch_size=own.batch_size) != own:
            return None
        return self.diagnoses.get(cell_of(self.work.data, settings.learning_rate, settings.batch_size))


def making_web_page(work: Work) -> Resumable[str]:
    if work.source.is_blank:
        raise InputError("Paint some dots of each colour first.")
    work = as_shared(work)
    work = work.but(view=replace(work.view, presenting=False))
    present = yield from nested(_diagnosing(work))
    fullest = fullest_grid(present, work.view.hidden)
    grids = growing_grids(fullest, work.data, work.settings.iterations)
    diagnoses, cells = {_cell(work): present}, grids[-1].cells
    for done, cell in enumerate(cells[1:], 1):
        progress = Progress(_TRAINING_SHARE * done / len(cells))
        diagnoses[cell] = yield from nested(_diagnosing(_moved(work, cell)), progress)
    store, grid = yield from _drawing(work, grids, diagnoses)

    rates, sizes = grid.in_order()
    rows = len(work.data.train_rows)
    stops: Stops = {
        "learning_rate": {rate: brief(rate) for rate in rates},
        "batch_size": {size: batch_size_slider(work.settings.but(batch_size=size), rows)["shown"] for size in sizes},
    }
    faults = {verdict: _failing(verdict, grid, diagnoses) for verdict in FAULTS}
    free = () if "threshold" in work.view.hidden else ("threshold",)
    controls = WorkingControls(store, stops, partial(_meaning, faults), free)
    opening = _values(work, opening=True) | {"threshold": work.settings.threshold}
    packed = yield from nested(store.packing(opening, controls.kept), Progress(_TRAINING_SHARE + _DRAWING_SHARE))
    return page("web_page", title=question(work), store=packed, footer=[_contents(work, grid, fullest)])


def _diagnosing(work: Work) -> Resumable[Diagnosis]:
    return (yield from diagnosing((yield from training(work.data, work.settings))))


def _cell(work: Work) -> Cell:
    return cell_of(work.data, work.settings.learning_rate, work.settings.batch_size)


def _moved(work: Work, cell: Cell) -> Work:
    """As one drag from the saved settings leaves it in the app, so the grey run is the one that was saved."""
    if cell == _cell(work):
        return work.but(from_start=False, before=None)
    return work.tuned(**cell._asdict()).compared_with(work)


def _values(work: Work, opening: bool) -> dict[str, object]:
    return {**_cell(work)._asdict(), "hill": work.view.hill, "opening": opening}


def _drawing(work: Work, grids: list[Grid], diagnoses: Mapping[Cell, Diagnosis]) -> Resumable[tuple[Store, Grid]]:
    """The scenes of the largest grid that there is room for."""
    left = {"opening": False}
    store, jobs = Store((*Cell._fields, "hill", "opening"), dict.fromkeys(Cell._fields, left)), Jobs()
    traces: dict[Recipe, Trace] = {work.recipe: trace_of(diagnoses[_cell(work)].run)}

    def adding(shown: Work, opening: bool = False) -> Resumable[None]:
        for hill in (False, True):
            seen = shown.but(view=replace(shown.view, hill=hill))
            results = _OnTheGrid(seen, jobs, traces, diagnoses=diagnoses)
            store.add(
                _values(seen, opening), (yield from finishing(jobs, partial(playground_scene, results, Request())))
            )

    yield from nested(adding(work, opening=True))
    drawn: list[Cell] = []
    filled, fixed = grids[0], store.size
    for grid in grids:
        new = [cell for cell in grid.cells if cell not in drawn]
        usual = (store.size - fixed) / max(len(drawn) - 1, 1)  # the first has the opening's buffers
        if len(drawn) > 1 and store.size + _WILDER * usual * len(new) > _SCENE_BYTES:
            break
        for cell in new:
            share = max(len(drawn) / len(diagnoses), store.size / _SCENE_BYTES)
            yield from nested(adding(_moved(work, cell)), Progress(_TRAINING_SHARE + _DRAWING_SHARE * min(share, 1)))
            drawn.append(cell)
        filled = grid
    return store, filled


def _failing(wanted: Verdict, grid: Grid, diagnoses: Mapping[Cell, Diagnosis]) -> Cell | None:
    """The one that Break it would find, if the grid has it, and else another with this verdict."""
    present = diagnoses[grid.cells[0]]
    data = present.run.data
    trials = fault_trials(data, present.run.settings, wanted, present.safe_rate)
    tried = (cell_of(data, trial["learning_rate"], trial["batch_size"]) for trial in trials)
    cells = grid.cells
    return next((cell for cell in (*tried, *cells) if cell in cells and diagnoses[cell].verdict == wanted), None)


def _meaning(faults: Mapping[Verdict, Cell | None], changes: Values) -> Values | None:
    if "break" in changes:
        cell = faults[changes["break"]]
        return cell._asdict() if cell else None
    return changes


def _contents(work: Work, grid: Grid, fullest: Grid) -> str:
    held = f"{counted(len(grid.rates), 'learning rate')} and {counted(len(grid.sizes), 'batch size')}"
    fewer = ", fewer than usual because this table or its runs are large" * (len(grid.cells) < len(fullest.cells))
    return (
        f"Saved from Logistic Regression Playground, with {held}{fewer}. "
        "A grey run marked “before” is the one that the page opens with. "
        f"The dots are {count(work.data.drawn.sum())} rows of the table, so share this file as you would those."
    )
