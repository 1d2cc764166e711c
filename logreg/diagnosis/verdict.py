"""What happened in a run, and the evidence for it. The rules are in docs/verdicts.md."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from logreg.diagnosis.confidence import LastSteps, measuring_last_steps
from logreg.diagnosis.generalization import Generalization, judging_generalization
from logreg.model.convergence import Convergence, judging_convergence, probes, tolerance
from logreg.model.curvature import Curvature, Imbalance, finding_imbalance, finding_safe_rate, measuring_curvature
from logreg.model.run import Run, default_batch_size
from logreg.model.solution import Solution, solving
from logreg.numerics.penalty import NO_PENALTY
from logreg.numerics.resumable import Resumable, completed

Verdict = Literal["converged", "too_slow", "stopped_early", "overshooting", "noisy", "separable", "overfitting"]

_TINY_BATCH = 4


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """It holds all the evidence, so that wording it needs no pass through the table."""

    verdict: Verdict
    run: Run
    best: Solution  # where the run should end up
    curvature: Curvature
    convergence: Convergence  # its zone is the one that the map shows
    safe_rate: float
    unpenalised_safe_rate: float
    scaled_safe_rate: float  # if the columns were scaled
    usual_batch_size: int
    imbalance: Imbalance | None
    separating_terms: tuple[str, ...]  # those that decide a few rows; empty if all rows separate
    generalization: Generalization
    last_steps: LastSteps | None = None  # only where the sentence speaks of it

    @property
    def usual_rate(self) -> float:
        """A learning rate that is likely to suit this data and optimizer."""
        return self.run.optimizer.suited_rate(self.safe_rate)

    @property
    def settled_step(self) -> int:
        """The step at which a converged run arrived, not counting the wobble that it ends with."""
        excess = self.run.objective - self.curvature.floor
        near = excess <= tolerance(self.curvature)
        ahead = np.arange(len(near), 0, -1)
        mostly_near = np.cumsum(near[::-1])[::-1] >= 0.5 * ahead
        never_far = np.maximum.accumulate(excess[::-1])[::-1] <= 4 * tolerance(self.curvature)
        arrivals = np.flatnonzero(near & mostly_near & never_far)
        return int(self.run.steps[arrivals[0] if len(arrivals) else -1])

    @property
    def reliable(self) -> bool:
        return self.verdict == "converged" and not self.generalization.worse_than_guessing

    @property
    def rests_on_test_loss(self) -> bool:
        """Whether its sentence speaks of the test loss."""
        tested = self.generalization
        if self.verdict in ("too_slow", "noisy"):
            return tested.optimum_is_worse
        return self.verdict in ("overfitting", "stopped_early") or (self.verdict == "converged" and not self.reliable)

    @property
    def has_ended_well(self) -> bool:
        """Whether descent has done what it should: it arrived, or stopped where going on would do harm."""
        return self.convergence.zone == "good" or self.verdict == "stopped_early"

    @property
    def exact_would_help(self) -> bool:
        """Whether the exact solution can be advised in the run's place."""
        pointless = self.has_ended_well or self.verdict == "overfitting" or self.best.perfect
        return not (pointless or self.generalization.optimum_is_no_cure)

    @property
    def held_back_by_batches(self) -> bool:
        """An adaptive optimizer divides by the size of the gradient, which in a tiny batch is mostly noise."""
        run = self.run
        return run.optimizer.adaptive and run.rows_per_step <= _TINY_BATCH and not run.full_batch

    @property
    def best_test_step(self) -> int:
        """The step with the lowest test loss."""
        return int(self.run.steps[self.run.test_loss.argmin()])


def diagnose(run: Run) -> Diagnosis:
    """Judge a run by its gap to the exact optimum, the curvature there, and its test loss."""
    return completed(diagnosing(run))


def diagnosing(run: Run) -> Resumable[Diagnosis]:
    found = yield from judging(run)
    if found.verdict == "too_slow" or (found.verdict in ("overshooting", "noisy") and not run.overflowed):
        return replace(found, last_steps=(yield from measuring_last_steps(run, found.best)))
    return found


def judging(run: Run) -> Resumable[Diagnosis]:
    """Without the `last_steps`, for a run whose sentence will not be shown."""
    data, settings, read = run.data, run.settings, probes(run.steps)
    best = yield from solving(data, settings.penalty)
    curvature = yield from measuring_curvature(best)
    convergence = yield from judging_convergence(
        data, settings, curvature, run.weights[read], run.objective[read], run.overflowed
    )
    generalization = yield from judging_generalization(run, best, curvature.test_loss)
    return Diagnosis(
        _verdict(curvature, convergence, generalization),
        run,
        best,
        curvature,
        convergence,
        separating_terms=() if best.perfect else tuple(best.separating_terms),
        safe_rate=(yield from finding_safe_rate(data, settings.penalty)),
        unpenalised_safe_rate=(yield from finding_safe_rate(data, NO_PENALTY)),
        scaled_safe_rate=(yield from finding_safe_rate(data.scaled, settings.penalty)),
        usual_batch_size=default_batch_size(data),
        imbalance=(yield from finding_imbalance(data)),
        generalization=generalization,
    )


def _verdict(curvature: Curvature, convergence: Convergence, generalization: Generalization) -> Verdict:
    if convergence.zone in ("good", "too_slow") and generalization.overfits:
        return "overfitting"
    if convergence.zone == "good":
        return "separable" if curvature.perfect else "converged"
    if convergence.zone == "too_slow" and generalization.far_enough:
        return "stopped_early"
    return convergence.zone
