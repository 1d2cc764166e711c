"""How sure a run is of its answers, and how steady they are. Accuracy alone shows neither."""

from dataclasses import dataclass

import numpy as np

from logreg.metrics.metrics_by_step import measuring_by_step
from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.recording import CLOSING_STEPS
from logreg.numerics.resumable import Resumable

_SURE = 0.95


@dataclass(frozen=True, eq=False)
class Confidence:
    """Of one model, on the rows that results are reported on."""

    mean: float  # the probability that it gives to the class that it leans to
    leaning_right: float  # the share of cases
    sure_and_wrong: int


@dataclass(frozen=True, eq=False)
class LastSteps:
    last: Confidence
    exact: Confidence
    late_accuracy: Array  # (closing steps, thresholds)


def measuring_last_steps(run: Run, best: Solution) -> Resumable[LastSteps]:
    late = run.weights[-min(CLOSING_STEPS, max(len(run.steps) // 3, 1)) :]
    by_step = yield from measuring_by_step(run.data.judged, late)
    last, exact = (yield from _confidence(run, run.weights[-1])), (yield from _confidence(run, best.weights))
    return LastSteps(last, exact, by_step.counts.accuracy)


def _confidence(run: Run, weights: Array) -> Resumable[Confidence]:
    cases = run.data.judged
    of_the_truth = sigmoid((2 * cases.labels - 1) * (yield from cases.design.scoring(weights)))
    mean = np.maximum(of_the_truth, 1 - of_the_truth).mean()
    return Confidence(float(mean), float((of_the_truth > 0.5).mean()), int((of_the_truth < 1 - _SURE).sum()))
