"""What happened in a run, and the evidence for it. The rules are in docs/verdicts.md."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.model.convergence import Convergence, judge_convergence, probes, tolerance
from logreg.model.curvature import Curvature, curvature_of
from logreg.model.run import Run

Verdict = Literal["converged", "too_slow", "overshooting", "noisy", "separable", "overfitting"]

_TEST_RISE = 0.1  # of the lowest test loss
_TEST_RISE_IF_AMPLE = 0.5  # with ample rows, a smaller rise is the luck of the split
_AMPLE = 10  # training rows of the rarer class, per weight
_LEAST_TEST_RISE = 0.02
_LEVEL = 0.95
_TINY_BATCH = 4


@dataclass(frozen=True, eq=False)
class Diagnosis:
    verdict: Verdict
    run: Run
    curvature: Curvature
    convergence: Convergence  # its zone is the one that the map shows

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
        return bool(levelled and self.curvature.test_loss > last + _test_margin(run, last))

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
    curvature, read = curvature_of(run.best), probes(run.steps)
    convergence = judge_convergence(
        run.data, run.settings, curvature, run.weights[read], run.objective[read], run.overflowed
    )
    verdict: Verdict
    if convergence.zone in ("good", "too_slow") and _overfits(run):
        verdict = "overfitting"
    elif convergence.zone == "good":
        verdict = "separable" if curvature.perfect else "converged"
    else:
        verdict = convergence.zone
    return Diagnosis(verdict, run, curvature, convergence)


def _overfits(run: Run) -> bool:
    """Whether the test loss turned up, and stayed up, while the training loss went on falling."""
    if not len(run.data.test_rows):
        return False
    turn = run.test_loss.argmin()
    lowest, last = run.test_loss[turn], run.test_loss[-4:].min()
    margin = _test_margin(run, lowest)
    return bool(last > max(lowest, run.train_loss[-1]) + margin and run.train_loss[-1] < run.train_loss[turn])


def _test_margin(run: Run, loss: float) -> float:
    """The least rise from this test loss that counts."""
    rows, labels = run.data.train
    ample = min(labels.sum(), len(labels) - labels.sum()) >= _AMPLE * rows.shape[1]
    return max((_TEST_RISE_IF_AMPLE if ample else _TEST_RISE) * loss, _LEAST_TEST_RISE)
