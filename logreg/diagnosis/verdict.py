"""What happened in a run, and the evidence for it. The rules are in docs/verdicts.md."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.model.convergence import Convergence, judging_convergence, probes, tolerance
from logreg.model.curvature import Curvature, Imbalance, finding_imbalance, finding_safe_rate, measuring_curvature
from logreg.model.run import Run
from logreg.model.solution import Solution, solving
from logreg.numerics.penalty import NO_PENALTY
from logreg.numerics.resumable import Resumable, completed

Verdict = Literal["converged", "too_slow", "overshooting", "noisy", "separable", "overfitting"]

_TEST_RISE = 0.1  # of the lowest test loss
_TEST_RISE_IF_AMPLE = 0.5  # with ample rows, a smaller rise is the luck of the split
_AMPLE = 10  # training rows of the rarer class, per weight
_LEAST_TEST_RISE = 0.02
_LEVEL = 0.95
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
    imbalance: Imbalance | None
    separating_terms: tuple[str, ...]  # those that decide a few rows; empty if all rows separate
    ample: bool  # whether there are many rows for each weight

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
    def short_of_overfitting(self) -> bool:
        """Whether a slow run already tests as well as it will, and would test worse if it went all the way."""
        run = self.run
        halfway, last = run.test_loss[np.searchsorted(run.steps, run.steps[-1] // 2)], run.test_loss[-1]
        levelled = self.verdict == "too_slow" and self.convergence.gap < 0.5 and last > _LEVEL * halfway
        return bool(levelled and self.curvature.test_loss > last + _test_margin(last, self.ample))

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
    data, settings, read = run.data, run.settings, probes(run.steps)
    best = yield from solving(data, settings.l2)
    curvature = yield from measuring_curvature(best)
    convergence = yield from judging_convergence(
        data, settings, curvature, run.weights[read], run.objective[read], run.overflowed
    )
    yield None
    rows, labels = data.train
    yes = labels.sum()
    ample = bool(min(yes, len(labels) - yes) >= _AMPLE * rows.shape[1])
    return Diagnosis(
        _verdict(run, curvature, convergence, ample),
        run,
        best,
        curvature,
        convergence,
        separating_terms=() if best.perfect else tuple(best.separating_terms),
        safe_rate=(yield from finding_safe_rate(data, settings.penalty)),
        unpenalised_safe_rate=(yield from finding_safe_rate(data, NO_PENALTY)),
        scaled_safe_rate=(yield from finding_safe_rate(data.scaled, settings.penalty)),
        imbalance=(yield from finding_imbalance(data)),
        ample=ample,
    )


def _verdict(run: Run, curvature: Curvature, convergence: Convergence, ample: bool) -> Verdict:
    if convergence.zone in ("good", "too_slow") and _overfits(run, ample):
        return "overfitting"
    if convergence.zone == "good":
        return "separable" if curvature.perfect else "converged"
    return convergence.zone


def _overfits(run: Run, ample: bool) -> bool:
    """Whether the test loss turned up, and stayed up, while the training loss went on falling."""
    if not len(run.data.test_rows):
        return False
    turn = run.test_loss.argmin()
    lowest, last = run.test_loss[turn], run.test_loss[-4:].min()
    margin = _test_margin(lowest, ample)
    return bool(last > max(lowest, run.train_loss[-1]) + margin and run.train_loss[-1] < run.train_loss[turn])


def _test_margin(loss: float, ample: bool) -> float:
    """The least rise from this test loss that counts."""
    return max((_TEST_RISE_IF_AMPLE if ample else _TEST_RISE) * loss, _LEAST_TEST_RISE)
