"""One browser tab's stay: the history of its work, its jobs, and what it has just been told. No Streamlit."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from logreg.cache import Cache
from logreg.data.term_budget import term_budget_notice
from logreg.errors import InputError
from logreg.numerics.batches import step_cells
from logreg.state.address import from_query
from logreg.state.history import History, difference
from logreg.state.jobs import Jobs
from logreg.state.link import Query
from logreg.state.pending import PendingChange
from logreg.state.pins import Recipe, Trace
from logreg.state.results import Results
from logreg.state.source import Reading
from logreg.state.turns import TURNS
from logreg.state.work import Work
from logreg.state.work_file import SavedWork

Change = Callable[[Work], Work]

_QUICK_RUN_CELLS = 3e8  # a few tenths of a second


class TargetChoice(NamedTuple):
    """A refused table, and the columns that it could be opened to predict."""

    reading: Reading
    targets: tuple[str, ...]


class Refusal(NamedTuple):
    """Why the last change was not made. It stands until one is."""

    message: str
    reading: Reading | None = None  # of a file that other options could save
    column: str | None = None  # if it belongs in that column's row, and not at the top of the page
    choice: TargetChoice | None = None


@dataclass(eq=False)
class Visit:
    history: History
    views: dict[str, str] = field(default_factory=dict)  # which part of each page is open
    refusal: Refusal | None = None
    notes: list[str] = field(default_factory=list)  # they stand until the next change
    file_lost: bool = False  # the tab came back for a file that is no longer kept
    waiting: SavedWork | None = None  # it was saved without its table, and applies to the next file
    jobs: Jobs = field(default_factory=Jobs)
    cache: Cache = field(default_factory=Cache)
    pending: PendingChange = field(default_factory=PendingChange)
    _traces: dict[Recipe, Trace] = field(default_factory=dict)

    @classmethod
    def of_link(cls, query: Query, earlier: "Visit | None" = None) -> "Visit":
        """A link wins over earlier work in the same tab, which stays under Table and under Undo."""
        try:
            work, refused = from_query(query, earlier.work if earlier else None)
        except InputError as error:
            visit = earlier or cls.of_link({})
            visit.refusal = Refusal(f"Could not open the link. {error} Showing {visit.work.source.name} instead.")
            return visit
        history = earlier.history.pushed(earlier.work.opened(work)) if earlier else History(work)
        visit = cls(history, {name: texts[-1] for name, texts in query.items()})
        for name in refused:
            visit.note_refused(name)
        return visit

    @property
    def work(self) -> Work:
        return self.history.present

    def results(self) -> Results:
        return Results(self.work, self.jobs, self._traces)

    def change(self, change: Change, gesture: str | None = None, column: str | None = None) -> bool:
        """Make a change whole, or else refuse it whole and say why."""
        before = self.work
        try:
            with TURNS.beside():
                work = change(before)
            # A lesson that borrows settings, or puts them back, chooses its own grey run.
            if not work.recipe.is_same_run(before.recipe) and not work.before and work.lent == before.lent:
                work = self._with_grey_run(work, self.history.before_gesture(gesture))
        except InputError as error:
            self.refusal = Refusal(str(error), column=column)
            return False
        if work != before:
            self.push(work, gesture)
        new_columns = (work.source, work.choices.target) != (before.source, before.choices.target)
        if new_columns and (notice := term_budget_notice(work.data)):
            self.notes.append(notice.message)
        return True

    def push(self, work: Work, gesture: str | None = None) -> None:
        """Make this the present work, just as it is."""
        self._become(self.history.pushed(work, gesture))

    def amend(self, change: Change) -> None:
        """Record what a page has worked out, as a part of the last change and not as one of its own."""
        if (work := change(self.work)) != self.work:
            self.history = self.history.amended(work)

    def travel(self, entries: int) -> str | None:
        """Undo, if negative, or redo. Gives what that changed, in words."""
        before = self.work
        self._become(self.history.travelled(entries))
        return difference(before, self.work)

    @property
    def reading_in_hand(self) -> Reading | None:
        """What the reader's options act on: the refused file, else the open one. None for an example."""
        return (self.refusal and self.refusal.reading) or self.work.source.reading

    def note_refused(self, name: str) -> None:
        self.notes.append(f"The link's value for “{name}” could not be used, so the default is shown.")

    def copy(self) -> "Visit":
        """The same work and history, without any dataset or job."""
        history = replace(self.history, present=replace(self.work))
        return Visit(history, dict(self.views), file_lost=self.file_lost, waiting=self.waiting)

    def fork(self) -> "Visit":
        """For trying a change out: the same work, with all that has been worked out about it."""
        return Visit(self.history, jobs=self.jobs.fork(), cache=self.cache.copy(), _traces=dict(self._traces))

    def _with_grey_run(self, work: Work, earlier: Work) -> Work:
        """A long run that was given up is not taken up again just to be drawn."""
        if work.from_start and earlier.from_start:  # that run may never have been played
            return work.but(before=earlier.before)
        recipe, (rows, terms) = earlier.recipe, self.work.data.train.rows.shape
        cells = recipe.settings.iterations * step_cells(recipe.settings.batch_size or rows, terms)
        at_hand = recipe in self._traces or recipe == work.recipe or cells <= _QUICK_RUN_CELLS
        return work.compared_with(earlier) if at_hand else work

    def _become(self, history: History) -> None:
        self.history, self.refusal, self.notes = history, None, []
        self.pending.cancel()
        work = self.work
        wanted = {work.recipe, work.before, *(pin.recipe for pin in work.pins)}
        self._traces = {recipe: trace for recipe, trace in self._traces.items() if recipe in wanted}
        self.results()  # cancels the jobs on any earlier dataset
