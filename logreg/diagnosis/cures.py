"""Changes of settings that might help a run. Each is tried, and only those that helped are offered."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from time import perf_counter

from logreg.diagnosis.candidates import Changes, candidates
from logreg.diagnosis.verdict import Diagnosis, diagnose
from logreg.model.run import Run, Training
from logreg.settings import Settings

_OFFERED = 3
_CLOSER = 0.6  # a cure that does not converge must leave at most this share of the gap
_WORTHWHILE = 0.75  # and at most this share of the whole drop
_BETTER_TEST, _WORSE_TEST = 0.97, 1.05

# Work is counted in cells of the table that are read, not in seconds, so a busy server offers the same cures.
_STEP_CELLS = 10_000  # the fixed cost of a step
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
        too_free = self.baseline.verdict in ("overfitting", "separable") or self.baseline.short_of_overfitting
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
        if before.verdict == "separable":
            return after.verdict == "converged"
        test_before, test_after = before.run.test_loss[-1], self.run.test_loss[-1]
        if before.verdict == "overfitting":
            return bool(test_after < _BETTER_TEST * test_before)
        if (after.verdict == "overfitting" or before.short_of_overfitting) and test_after > _WORSE_TEST * test_before:
            return False
        if before.short_of_overfitting:
            return self.complete
        return after.convergence.zone == "good" or after.convergence.gap < min(
            _CLOSER * before.convergence.gap, _WORTHWHILE
        )


class CureSearch:
    """Tries candidates a slice at a time, so that newer settings can replace the search."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self._baseline = diagnosis
        self._found: dict[int, Cure] = {}  # the best of each candidate
        self._deadline = inf
        self._search = self._try_candidates()
        self.finished = diagnosis.verdict == "converged"

    def advance(self, seconds: float = inf) -> tuple[Cure, ...]:
        """Work for about this long, and return the cures so far, best first."""
        self._deadline = perf_counter() + seconds
        while not self.finished:
            self.finished = next(self._search, True)
            if perf_counter() > self._deadline:
                break
        offered: list[Cure] = []
        for cure in sorted((self._found[candidate] for candidate in sorted(self._found)), key=_rank):
            if not any(cure.changes.keys() >= better.changes.keys() for better in offered):
                offered.append(cure)
        return tuple(offered[:_OFFERED])

    def _try_candidates(self) -> Iterator[bool]:
        """Every candidate gets its first change before any gets a second. Yields False at each chance to pause."""
        run = self._baseline.run
        allowance = max(_WORK_CELLS, _WORK_RUNS * _work(run, run.settings, solving=True))
        on_trial = candidates(self._baseline)
        for round_ in range(max(map(len, on_trial), default=0)):
            for candidate, changes in enumerate(on_trial):
                if round_ >= len(changes) or self._pointless(candidate, changes[round_]):
                    continue
                settings = run.settings.but(**changes[round_])
                work = _work(run, settings, solving="l2" in changes[round_])
                if work > allowance:
                    continue
                allowance -= work
                training = Training(run.data, settings)
                while not (tried := training.advance(self._deadline - perf_counter())).finished:
                    yield False
                cure = Cure(changes[round_], diagnose(tried), self._baseline)
                if cure.helped:
                    self._found[candidate] = min(self._found.get(candidate, cure), cure, key=_rank)
                yield False

    def _pointless(self, candidate: int, changes: Changes) -> bool:
        """Whether a complete cure makes this change needless. Against overfitting, the next may always test better."""
        if self._baseline.verdict == "overfitting":
            return False
        complete = {each: cure.changes.keys() for each, cure in self._found.items() if cure.complete}
        return candidate in complete or any(changes.keys() >= names for names in complete.values())


def _rank(cure: Cure) -> tuple[float, ...]:
    if cure.on_test_rows:
        return (not cure.complete, cure.loss)
    # Among complete cures the losses barely differ, so they keep the order of the candidates, root cause first.
    return (not cure.complete, 0 if cure.complete else cure.outcome.convergence.gap)


def _work(run: Run, settings: Settings, solving: bool) -> float:
    rows, terms = run.data.train.rows.shape
    cells_per_row = terms + 10  # the sigmoid costs about as much as ten cells
    per_step = _STEP_CELLS + min(settings.batch_size or rows, rows) * cells_per_row
    passes = _SCORING_PASSES + solving * terms / 2  # a new penalty needs a new optimum
    return settings.iterations * per_step + passes * rows * cells_per_row
