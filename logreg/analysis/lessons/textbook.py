"""Where the textbook's log loss, worked out from probabilities, would stop being a number."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from logreg.analysis.slices import for_about
from logreg.model.run import Run, steps_of
from logreg.numerics.descent import Step
from logreg.numerics.loss import Array, case_losses, sigmoid

ROUNDS_TO_ONE = float(-np.log(np.finfo(np.float64).eps / 2))  # above this score, the sigmoid gives exactly 1
ROUNDS_TO_ZERO = float(-np.log(np.finfo(np.float64).max))


@dataclass(frozen=True)
class Case:
    """One row at one step, in the double precision that a program at home would use."""

    step: int
    row: int  # its position in the frame
    score: float
    label: int

    @property
    def probability(self) -> float:
        return float(sigmoid(np.array(self.score)))

    @property
    @np.errstate(divide="ignore")
    def logs(self) -> tuple[float, float]:
        return float(np.log(self.probability)), float(np.log(1 - self.probability))

    @property
    def textbook_loss(self) -> float:
        log_yes, log_no = self.logs
        return -(self.label * log_yes + (1 - self.label) * log_no) + 0.0

    @property
    def loss(self) -> float:
        return float(case_losses(np.array([self.score]), np.array([self.label]))[0])

    @property
    def broken(self) -> bool:
        return self.probability in (0, 1)


def frame_rows(run: Run, step: Step) -> Array:
    """Where the rows of a step's batch are in the frame."""
    positions = step.batch[0]
    return run.data.train_rows if positions is None else run.data.train_rows[positions]


class TextbookSearch:
    """Replays a run in slices and looks at the batch of every step, since a run records only some."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.case: Case | None = None  # the first that breaks, or else the one with the highest score
        self.highest = np.full(len(run.steps), -np.inf)  # scores, since the recorded step before
        self.lowest = np.full(len(run.steps), np.inf)
        self.step = -1
        self._frame = 0
        self._steps = enumerate(islice(steps_of(run.data, run.settings), int(run.steps[-1]) + 1))

    @property
    def finished(self) -> bool:
        return bool(self.step == self.run.steps[-1])

    def advance(self, seconds: float) -> None:
        for number, step in for_about(seconds, self._steps):
            self.step = number
            self._frame += self.step > self.run.steps[self._frame]
            highest, lowest = float(step.scores.max()), float(step.scores.min())
            self.highest[self._frame] = max(self.highest[self._frame], highest)
            self.lowest[self._frame] = min(self.lowest[self._frame], lowest)
            if not self.case or (not self.case.broken and (highest > self.case.score or lowest < ROUNDS_TO_ZERO)):
                self.case = self._telling_case(step)

    def _telling_case(self, step: Step) -> Case:
        scores = step.scores.astype(np.float64)
        broken = np.isin(sigmoid(scores), (0, 1))
        gives_nan = broken & ((scores > 0) == step.batch[2])  # which outweighs an infinity in the average
        at = next((rows for rows in (gives_nan, broken) if rows.any()), scores).argmax()
        return Case(self.step, int(frame_rows(self.run, step)[at]), float(scores[at]), int(step.batch[2][at]))
