"""What jobs work out from a work. Asking gives the job a slice of the turn; None means that it is still to come."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import pandas as pd

from logreg.diagnosis.cures import Cure, curing
from logreg.diagnosis.nonlinearity import checking_nonlinearity
from logreg.diagnosis.verdict import Diagnosis, diagnosing
from logreg.metrics.decision import Decision, Evaluations, evaluating
from logreg.metrics.metrics_by_step import measuring_by_step, metrics_by_step
from logreg.metrics.population import gathering
from logreg.metrics.ranking import Ranking, ranking_columns
from logreg.model.curvature import finding_safe_rate
from logreg.model.model import Model
from logreg.model.run import Run, training, untrained
from logreg.model.solution import Solution, solving
from logreg.numerics.penalty import NO_PENALTY
from logreg.numerics.resumable import Resumable
from logreg.stage.backdrop import placing_rows
from logreg.stage.hill import Hill, surveying
from logreg.stage.picture import Ghost, Picture, first_frame_of
from logreg.state.differences import what_changed
from logreg.state.jobs import Job, Jobs
from logreg.state.pins import Recipe, Trace, retracing, trace_of
from logreg.state.turns import TURNS
from logreg.state.work import Work

Result = TypeVar("Result")


@dataclass(eq=False)
class Results:
    """It serves one turn."""

    work: Work
    jobs: Jobs
    traces: dict[Recipe, Trace]  # of finished runs that are pinned, grey or current
    scope: str = "own"  # a lesson's jobs leave the visitor's own alone
    _run: Run | None = None

    def __post_init__(self) -> None:
        self.jobs.focus(self.scope, self.work.data)

    def job(self, name: Hashable, key: object, start: Callable[[], Resumable[Result]], label: str) -> Job[Result]:
        """A screen's own job. It starts again when `key` or the dataset changes."""
        return self.jobs.work_on((self.scope, name), key, start, label)

    def latest(self, name: Hashable) -> Job[Any] | None:
        """The job of this name as it stands, which may be for earlier settings."""
        return self.jobs.latest((self.scope, name))

    def forget(self, name: Hashable) -> None:
        self.jobs.forget((self.scope, name))

    def run(self) -> Run:
        """As far as it has got."""
        if self._run is None:
            data, settings = self.work.data, self.work.settings
            job = self.job("run", settings.of_the_run, lambda: training(data, settings), "Training")
            self._run = job.so_far()
            assert self._run, "a run has step 0 from its first piece on"
        return self._run

    def finished_run(self) -> Run | None:
        return self.run() if self.run().finished else None

    def whole_run(self, work: Work | None = None) -> Resumable[Run]:
        """For other work to wait on: the run of this work or of another, trained only if it has not been yet."""
        work, job = work or self.work, self.latest("run")
        if job and job.result and (job.result.data, job.key) == (work.data, work.settings.of_the_run):
            return job.result
        return (yield from training(work.data, work.settings))

    def optimum(self, penalised: bool = True) -> Solution | None:
        data, penalty = self.work.data, self.work.settings.penalty if penalised else NO_PENALTY
        return self.job(("optimum", bool(penalty)), penalty, lambda: solving(data, penalty), "Solving exactly").result

    def safe_rate(self) -> float | None:
        data, penalty = self.work.data, self.work.settings.penalty
        return self.job("safe rate", penalty, lambda: finding_safe_rate(data, penalty), "Checking").result

    def hill(self) -> Hill | None:
        """The ground depends on the start and the penalty, and on no other training setting."""
        best, start = self.optimum(), self.run().weights[0].astype(float)
        if not best:
            return None
        return self.job("hill", (best, start.tobytes()), lambda: surveying(best, start), "Surveying").result

    def diagnosis(self) -> Diagnosis | None:
        run = self.finished_run()
        if not run or not self.optimum() or not self.safe_rate():
            return None
        diagnosis = self.job("verdict", run, lambda: diagnosing(run), "Checking").result
        if diagnosis and (recipe := self.work.recipe) not in self.traces:
            self.traces[recipe] = trace_of(run, diagnosis.verdict, self.work.source.serial)
        return diagnosis

    def cures(self, diagnosis: Diagnosis, resting: bool) -> tuple[Cure, ...]:
        """Those found so far. The search can wait, so it gives way to the sliders, this visitor's and others'."""
        job = self.latest("cures")
        job = job if job and job.key is diagnosis else None
        if diagnosis.verdict == "converged" or (resting and not TURNS.others_are_waiting()):
            job = self.job("cures", diagnosis, lambda: curing(diagnosis), "Trying cures")
        elif not job or not job.finished:
            self.jobs.postponed = True
        return (job.so_far() if job else None) or ()

    def nonlinear(self) -> bool | None:
        data = self.work.data
        return self.job("curve", None, lambda: checking_nonlinearity(data), "Checking").result

    def ranking(self) -> Ranking:
        """As far as it has got: see its `finished`."""
        data = self.work.data
        so_far = self.job("ranking", None, lambda: ranking_columns(data), "Ranking the columns").so_far()
        assert so_far, "a ranking is reported from its first piece on"
        return so_far

    def finished_ranking(self) -> Ranking | None:
        return ranking if (ranking := self.ranking()).finished else None

    def trace(self, recipe: Recipe) -> Trace | None:
        """Of a pinned or a grey run. One that was never finished is trained after the current run."""
        if recipe not in self.traces and self.run().finished:
            data = self.work.data
            if trace := self.job("trace", recipe, lambda: retracing(recipe, data), "Training an earlier run").result:
                self.traces[recipe] = trace
        return self.traces.get(recipe)

    def ghost(self) -> Ghost | None:
        before = self.work.before
        if not before or not (trace := self.trace(before)):
            return None
        label = what_changed(before, self.work.recipe)
        history = trace.steps, trace.train_loss, trace.weights
        return Ghost(label, trace.epochs_per_step, *history, trace.encoder, not self.work.from_start)

    def hold_training(self) -> bool:
        """While a start is dragged only step 0 is seen, so a run that has not begun waits. True if so."""
        data, settings, job = self.work.data, self.work.settings, self.latest("run")
        if not job or job.key != settings.of_the_run:
            self._run = untrained(data, settings)
        return self._run is not None

    def picture(self, whole: bool) -> Picture:
        """The last step alone, unless all are wanted and have been measured."""
        data, view, run = self.work.data, self.work.view, self.run()
        backdrop = self.job("backdrop", view.pair, lambda: placing_rows(data, view.pair), "Placing the rows").result
        by_step = None
        if whole:
            by_step = self.job("steps", run, lambda: measuring_by_step(data.judged, run.weights), "Counting").result
        first_frame = first_frame_of(run, by_step is not None)
        by_step = by_step or metrics_by_step(data.judged, run.weights[first_frame:])
        return Picture(
            run, first_frame, by_step, backdrop, self.optimum(), self.diagnosis(), view.details, self.ghost()
        )

    def model(self) -> Model | None:
        """The one that decisions rest on, at the threshold in force: a team's limit may raise it."""
        if not self.work.plan.capacity:
            return self._fitted()
        return decision.model if (decision := self.decision()) else None

    def _fitted(self) -> Model | None:
        fitted = self.optimum() if self.work.use_exact else self.finished_run()
        return replace(fitted.model, settings=self.work.settings) if fitted else None

    def decision(self) -> Decision | None:
        data, plan, model = self.work.data, self.work.plan, self._fitted()
        if not model:
            return None
        key = model_key(model)
        judged: Evaluations | None = self.job("evaluations", key, lambda: evaluating(model, data), "Counting").result
        cases = self.job("population", (key, plan.among), lambda: gathering(model, data, plan.among), "Ranking").result
        if not judged or not cases:
            return None
        decision = Decision(model, data, *judged, cases, plan.money, plan.capacity, plan.currency)
        if plan.capacity and plan.filled_at == model.settings.threshold:
            return replace(decision, fitted=model.with_threshold(decision.filling))
        return decision

    def written(self) -> pd.DataFrame | None:
        """The table's cells as its file has them."""
        return self.job("written", None, self.work.source.reading_cells, "Reading the cells").result


def model_key(model: Model) -> Hashable:
    """The key of a job on a model of the present dataset, whatever its threshold."""
    return model.exact, model.weights.tobytes()
