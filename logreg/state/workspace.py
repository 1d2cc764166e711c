"""One visitor's data, settings and run. It knows nothing of Streamlit; `session` keeps one per visitor."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any

from logreg.data.dataset import Choices, build_dataset
from logreg.data.examples import EXAMPLES, USUAL_NOISE, example_table
from logreg.data.table import Table
from logreg.diagnosis.cures import Cure, curing
from logreg.diagnosis.verdict import diagnose
from logreg.errors import InputError
from logreg.model.model import Model
from logreg.model.run import Run, training
from logreg.settings import DEFAULTS, PREPARING, TRAINING, Settings
from logreg.state.jobs import Job, others_are_waiting, work_a_slice
from logreg.state.stored_file import StoredFile
from logreg.state.view import PRESENTABLE, View

_serials = count()
_SETTINGS = {each.name for each in fields(Settings)}


@dataclass(frozen=True, eq=False)
class Source:
    """A table and where it came from: an example, or the visitor's own file."""

    name: str
    table: Table
    file: StoredFile | None = None
    example: str | None = None
    size: int | None = None
    noise: float = USUAL_NOISE
    serial: int = field(default_factory=lambda: next(_serials))  # goes into widget keys, so nothing is inherited


def example_source(key: str, size: int | None = None, noise: float = USUAL_NOISE) -> Source:
    example = EXAMPLES[key]
    return Source(example.title, example_table(key, size, noise), None, key, size or example.size, noise)


class Workspace:
    """Everything that belongs to one table. A change that cannot be made leaves it as it was, with a `problem`."""

    def __init__(self, source: Source, choices: Choices, settings: Settings) -> None:
        self.source = source
        self.data = build_dataset(source.table, choices, settings)
        self.choices = self.data.choices  # as last asked for, which `data` follows whenever it can
        self.first_choices = self.data.choices
        self.settings = settings
        self.view = View()
        self.problem: str | None = None
        self.ghost: Run | None = None  # the run before a cure
        self.use_exact = False  # Decide and Model take the exact solution instead of the run
        self.kept: dict[str, Any] = {}  # what pages keep for as long as this table is open
        self.cures: tuple[Cure, ...] = ()
        self._run: Run | None = None
        self._search: Job | None = None
        self._restart()

    @classmethod
    def of_example(cls, key: str) -> "Workspace":
        return cls(example_source(key), EXAMPLES[key].choices, DEFAULTS.but(**EXAMPLES[key].settings))

    def choose(self, choices: Choices) -> None:
        self.choices = choices
        try:
            settings = self.settings.but(start=())
            self.data = build_dataset(self.source.table, choices, settings)
        except InputError as error:
            self.problem = str(error)
            return
        self.choices, self.settings = self.data.choices, settings
        self.view = replace(self.view, pair=None)
        self._restart()

    def tune(self, **changes: Any) -> None:
        """Change any settings."""
        before = self.settings
        try:
            if changes.get("degree", before.degree) != before.degree:
                changes.setdefault("start", ())  # its terms may be gone
            settings = before.but(**changes)
            data = self.data.with_settings(settings)
            job = Job(training(data, settings)) if _differ(settings, before) else None
        except InputError as error:
            self.problem = str(error)
            return
        self.settings = settings
        if job:
            self.data = data
            self._restart(job)

    def apply(self, changes: Mapping[str, Any]) -> None:
        """Carry out what the stage's controls sent."""
        previous = self._run
        self.tune(**{name: value for name, value in changes.items() if name in _SETTINGS})
        if changes.get("compare"):
            self.ghost = previous
        if "features" in changes:
            self.choose(self.data.choices.but(features=tuple(changes["features"])))
        if "pair" in changes:
            self.show_pair(changes["pair"])
        shown = tuple(name for name in PRESENTABLE if changes.get(f"show {name}", name in self.view.presented))
        switches: dict[str, Any] = {name: bool(changes[name]) for name in ("log_loss", "presenting") if name in changes}
        self.view = replace(self.view, presented=shown, **switches)

    def show_pair(self, names: Any) -> None:
        usable = names and len(names) == 2 and len(set(names) & set(self.data.features)) == 2
        self.view = replace(self.view, pair=(names[0], names[1]) if usable else None)

    def advance(self) -> Run:
        """The run, after one more slice of training if it needs any."""
        if self._run is None or not self._run.finished:
            self._run = work_a_slice(self._training.advance, lambda run: run.finished)
        return self._run

    def search_cures(self) -> None:
        """Cures can wait, so on a busy server they give way to other visitors' sliders."""
        if self._run and self._run.finished:
            diagnosis = diagnose(self._run)
            search = self._search = self._search or Job(curing(diagnosis))
            if diagnosis.verdict == "converged" or not others_are_waiting():
                self.cures = work_a_slice(search.advance, lambda _: search.finished)

    @property
    def seeking_cures(self) -> bool:
        return self._search is None or not self._search.finished

    def model_of(self, run: Run) -> Model:
        """The model that decisions rest on, with the threshold as it is now."""
        return replace(run.best.model if self.use_exact else run.model, settings=self.settings)

    def _restart(self, job: Job | None = None) -> None:
        self._training = job or Job(training(self.data, self.settings))
        self._run = self._search = self.ghost = self.problem = None
        self.cures, self.use_exact = (), False


def _differ(one: Settings, other: Settings) -> bool:
    return one.only(PREPARING + TRAINING) != other.only(PREPARING + TRAINING)
