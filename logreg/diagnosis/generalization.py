"""What the test rows say about a run: whether it went too far, and whether going further would pay."""

from dataclasses import dataclass
from math import nan

import numpy as np

from logreg.data.dataset import Cases, Dataset
from logreg.model.run import Run
from logreg.model.solution import Solution
from logreg.numerics.loss import Array, case_losses
from logreg.numerics.resumable import Resumable

_CLEAR_SHARE = 0.1  # of the lower of two test losses
_LEAST_DIFFERENCE = 0.02

# Training rows of the rarer class, per weight.
_CROWDED = 2  # with fewer, overfitting is to be expected
_AMPLE = 10  # with as many, the weights cannot fit enough quirks to explain a clear rise
_MOST_STANDARD_ERRORS = 2.5  # more than the usual 2, as the same rows pick the step that the rise is measured from

_SHARES_OF_THE_WAY = 0.5 ** np.arange(1, 13)  # a separable optimum is very far away


@dataclass(frozen=True)
class Generalization:
    """Losses are on the test rows. Without any they are NaN, and every comparison is false."""

    loss: float = nan  # at the run's last step
    optimum: float = nan
    guessing: float = nan
    on_the_way: float = nan  # the lowest between the run and an optimum that tests worse
    rise: float = 0  # from the lowest point of the run, in standard errors; 0 unless it is a clear one
    overfits: bool = False

    @property
    def optimum_is_worse(self) -> bool:
        return _clearly_above(self.optimum, self.loss)

    @property
    def optimum_is_no_cure(self) -> bool:
        return self.optimum_is_worse or self.optimum > self.guessing

    @property
    def far_enough(self) -> bool:
        """Whether going all the way would test worse, and going part of the way no better."""
        return self.optimum_is_worse and not _clearly_above(self.loss, min(self.on_the_way, self.guessing))

    @property
    def worse_than_guessing(self) -> bool:
        return _clearly_above(self.loss, self.guessing)

    @property
    def beyond_luck(self) -> bool:
        return self.rise > _MOST_STANDARD_ERRORS


def judging_generalization(run: Run, best: Solution, optimum_test_loss: float) -> Resumable[Generalization]:
    train, test = run.data.train, run.data.test
    if not len(test.labels):
        return Generalization()
    loss, guessing = float(run.test_loss[-1]), guessing_test_loss(run.data)
    on_the_way, rise, overfits = nan, 0.0, False
    if _clearly_above(optimum_test_loss, loss):
        between = run.weights[-1] + _SHARES_OF_THE_WAY[:, None] * (best.weights - run.weights[-1])
        on_the_way = float((yield from test.objective().losses(between)).min())
    if _turned_up(run):
        rise = yield from _paired_rise(test, run.weights[run.test_loss.argmin()], run.weights[-1])
        # "Separable" already tells of weights that grow for ever. It gives way only to real harm.
        overfits = rise > _evidence_needed(train, best, harmless=best.perfect and loss <= guessing)
    return Generalization(loss, optimum_test_loss, guessing, on_the_way, rise, overfits)


def can_overfit(best: Solution) -> bool:
    """Whether there are test rows to show it, and few enough training rows for each weight to cause it."""
    return len(best.data.test_rows) > 0 and _rows_per_weight(best.data.train, best) < _AMPLE


def tests_worse(test_loss: float, train_loss: float) -> bool:
    """True at the last step of every run that overfits, and quick to find out."""
    return _clearly_above(test_loss, train_loss)


def guessing_test_loss(data: Dataset) -> float:
    """Of giving every test row the training rows' share of yes."""
    guess, yes = data.train.labels.mean(), data.test.labels.mean()
    return float(-yes * np.log(guess) - (1 - yes) * np.log1p(-guess))


def _clearly_above(loss: float, other: float) -> bool:
    return bool(loss > other + max(_CLEAR_SHARE * other, _LEAST_DIFFERENCE))


def _turned_up(run: Run) -> bool:
    """Whether the test loss turned up, and stayed up, while the training loss went on falling."""
    turn, last = run.test_loss.argmin(), run.test_loss[-4:].min()
    still_learning = bool(run.train_loss[-1] < run.train_loss[turn])
    return still_learning and _clearly_above(last, max(run.test_loss[turn], run.train_loss[-1]))


def _paired_rise(test: Cases, before: Array, after: Array) -> Resumable[float]:
    """The mean rise in each row's loss from one set of weights to another, over its standard error."""
    first, second = (yield from test.design.scoring(before)), (yield from test.design.scoring(after))
    rises = case_losses(second, test.labels) - case_losses(first, test.labels)
    with np.errstate(all="ignore"):  # the losses of a run that overflowed are of no interest
        return float(rises.mean() / rises.std(ddof=1) * np.sqrt(len(rises))) if len(rises) > 1 else 0.0


def _evidence_needed(train: Cases, best: Solution, harmless: bool) -> float:
    """In standard errors. The more rows each weight has, the less likely is overfitting, and the more it takes."""
    rows_per_weight = _rows_per_weight(train, best)
    if rows_per_weight >= _AMPLE:
        return np.inf
    if harmless:
        return _MOST_STANDARD_ERRORS
    return 0 if rows_per_weight < _CROWDED else min(rows_per_weight - 1, _MOST_STANDARD_ERRORS)


def _rows_per_weight(train: Cases, best: Solution) -> float:
    yes = train.labels.sum()
    return float(min(yes, len(train.labels) - yes) / best.optimum.kept.sum())
