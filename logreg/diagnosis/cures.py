"""Changes of settings that might help a run. Each is tried, and only those that helped are offered."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from logreg.diagnosis.candidates import Changes, candidates
from logreg.diagnosis.verdict import Diagnosis, judging
from logreg.model.run import Run, training
from logreg.numerics.batches import pass_cells, step_cells
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.settings import Settings

_OFFERED = 3
_CLOSER = 0.6  # a cure that does not converge must leave at most this share of the gap
_WORTHWHILE = 0.75  # and at most this share of the whole drop
_BETTER_TEST = 0.97
_STEADY = ("good", "too_slow")

# Work is counted in cells of the table that are read, not in seconds, so a busy server offers the same cures.
_SCORING_PASSES = 40  # the cost of a run's curves, in passes through the table
_WORK_CELLS = 3e9
_WORK_RUNS = 4  # times the diagnosed run's own work, if that is more


@dataclass(frozen=True, eq=False)
class Cure:
    changes: Changes
    outcome: Diagnosis  # of the run with these changes
    baseline: Diagnosis  # of the run without them

    @property
    def run(self) -> Run:
        return self.outcome.run

    @property
    def on_test_rows(self) -> bool:
        """Whether the test loss is what it set out to lower."""
        too_free = (
            self.baseline.verdict in ("overfitting", "separable") or self.baseline.generalization.optimum_is_worse
        )
        return too_free and bool(len(self.run.data.test_rows))

    @property
    def loss(self) -> float:
        return float((self.run.test_loss if self.on_test_rows else self.run.train_loss)[-1])

    @property
    def complete(self) -> bool:
        """Whether descent now does all that it can on this data."""
        separable_anyway = self.outcome.verdict == "separable" and self.baseline.verdict != "overfitting"
        return self.outcome.verdict == "converged" or separable_anyway

    @property
    def helped(self) -> bool:
        before, after = self.baseline, self.outcome
        tested = after.generalization
        if tested.loss > tested.guessing or self._would_be_undone:
            return False
        if before.verdict == "separable":
            return after.verdict == "converged"
        if self.on_test_rows:
            return tested.loss < _BETTER_TEST * before.generalization.loss
        return after.has_ended_well or after.convergence.gap < min(_CLOSER * before.convergence.gap, _WORTHWHILE)

    @property
    def _would_be_undone(self) -> bool:
        """Whether the next verdict would ask for the opposite change."""
        before, after = self.baseline.run.settings, self.run.settings
        match self.outcome.verdict:
            case "too_slow":
                return (
                    after.iterations < before.iterations
                    or after.learning_rate < before.learning_rate
                    or after.decay > before.decay
                )
            case "overshooting" | "noisy":
                faster = after.learning_rate > before.learning_rate or after.decay < before.decay
                return faster or self.baseline.convergence.zone in _STEADY
            case "overfitting":
                went_on = self.baseline.verdict in ("too_slow", "stopped_early")
                return went_on or after.iterations > before.iterations
        return False


def curing(diagnosis: Diagnosis) -> Resumable[tuple[Cure, ...]]:
    """The cures, best first. Every pause offers those found so far."""
    if diagnosis.verdict == "converged":
        return ()
    run = diagnosis.run
    found: dict[int, Cure] = {}  # the best of each candidate
    allowance = max(_WORK_CELLS, _WORK_RUNS * _work(run, run.settings, solving=True))
    trials = _trials(diagnosis)
    for number, (candidate, changes) in enumerate(trials):
        settings = run.settings.but(**changes)
        work = _work(run, settings, solving=settings.penalty != run.settings.penalty)
        if work > allowance or _pointless(diagnosis, found, candidate, changes):
            continue
        allowance -= work
        progress = Progress(number / len(trials), lambda: _offered(found))
        yield progress
        tried = yield from nested(training(run.data, settings), progress)
        cure = Cure(changes, (yield from nested(judging(tried), progress)), diagnosis)
        _consider(found, candidate, cure)
    return _offered(found)


def cures_among(diagnosis: Diagnosis, tried: Callable[[Settings], Diagnosis | None]) -> tuple[Cure, ...]:
    """As `curing`, among the runs that have been `tried` already."""
    found: dict[int, Cure] = {}
    for candidate, changes in _trials(diagnosis) if diagnosis.verdict != "converged" else ():
        outcome = tried(diagnosis.run.settings.but(**changes))
        if outcome and not _pointless(diagnosis, found, candidate, changes):
            _consider(found, candidate, Cure(changes, outcome, diagnosis))
    return _offered(found)


def _consider(found: dict[int, Cure], candidate: int, cure: Cure) -> None:
    if cure.helped:
        found[candidate] = min(found.get(candidate, cure), cure, key=_rank)


def _trials(diagnosis: Diagnosis) -> list[tuple[int, Changes]]:
    """Every candidate gets its first change before any gets a second."""
    rounds = zip_longest(*candidates(diagnosis))
    return [(candidate, changes) for round_ in rounds for candidate, changes in enumerate(round_) if changes]


def _pointless(diagnosis: Diagnosis, found: dict[int, Cure], candidate: int, changes: Changes) -> bool:
    """Whether a complete cure makes this change needless. Against overfitting, the next may always test better."""
    if diagnosis.verdict == "overfitting":
        return False
    complete = {each: cure.changes.keys() for each, cure in found.items() if cure.complete}
    return candidate in complete or any(changes.keys() >= names for names in complete.values())


def _offered(found: dict[int, Cure]) -> tuple[Cure, ...]:
    offered: list[Cure] = []
    for cure in sorted((found[candidate] for candidate in sorted(found)), key=_rank):
        if not any(cure.changes.keys() >= better.changes.keys() for better in offered):
            offered.append(cure)
    return tuple(offered[:_OFFERED])


def _rank(cure: Cure) -> tuple[float, ...]:
    if cure.on_test_rows:
        return (not cure.complete, cure.loss)
    # Among complete cures the losses barely differ, so they keep the order of the candidates, root cause first.
    return (not cure.complete, 0 if cure.complete else cure.outcome.convergence.gap)


def _work(run: Run, settings: Settings, solving: bool) -> float:
    rows, terms = run.data.train.rows.shape
    per_step = step_cells(min(settings.batch_size or rows, rows), terms)
    passes = _SCORING_PASSES + solving * terms / 2  # a new penalty needs a new optimum
    return settings.iterations * per_step + passes * pass_cells(rows, terms)
