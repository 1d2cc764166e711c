"""The shape of a dataset's loss, apart from any run: its curvature, and which columns make it so."""

from dataclasses import dataclass
from math import log, nan

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.solution import Solution
from logreg.numerics.loss import Array, log_loss, penalty_per_term
from logreg.numerics.objective import loss_hessian

LOSS_AT_ZERO = log(2)

_SURE_SCORE = 5
_LOPSIDED = 8  # a ratio of sizes at which descent takes some sixty times as many steps


@dataclass(frozen=True, eq=False)
class Curvature:
    """The surroundings of the optimum. Values are those of the penalised objective."""

    floor: float
    guessing: float  # the best value without any column
    sharpness: float  # the largest curvature in any direction
    even_sharpness: float  # the curvature when every weight moves by 1, as under RMSprop and Adam
    row_noise: Array  # by term: the variance of a single row's gradient
    score_size: float  # the root mean square of the best scores
    test_loss: float  # NaN without test rows
    perfect: bool

    @property
    def signal(self) -> float:
        """What the columns can gain over guessing."""
        return max(self.guessing - self.floor, 0)


@dataclass(frozen=True)
class Imbalance:
    """Why unscaled columns make a ravine: a term against a `narrow` one, or else the sheer size of its values."""

    term: str
    size: float  # the ratio of the two spreads, or the term's typical value
    narrow: str | None = None


def safe_rate(data: Dataset, l2: float) -> float:
    """Below this learning rate, every step of full-batch plain descent goes downhill."""
    # The curvature is largest at zero, where every probability is one half. The penalty adds at most l2.
    rows = data.train.rows
    largest = data.cache.get(safe_rate, lambda: float(np.linalg.eigvalsh(rows.T @ rows)[-1]) / (4 * len(rows)))
    return 2 / (largest + l2)


def curvature_of(best: Solution) -> Curvature:
    return best.data.cache.get((curvature_of, best.l2), lambda: _measure_curvature(best))


def imbalance_of(data: Dataset) -> Imbalance | None:
    """None if the columns are scaled, or might as well be."""
    return None if data.settings.standardize else data.cache.get(imbalance_of, lambda: _find_imbalance(data))


def optimum_test_loss(best: Solution) -> float:
    """NaN without test rows."""
    rows, labels = best.data.scaled.test
    return float(log_loss(rows @ best.optimum.weights, labels)) if len(labels) else nan


def root_mean_square(scores: Array) -> float:
    return float(np.sqrt(np.mean(np.square(scores, dtype=np.float64))))


def sure_share(scores: Array) -> float:
    """How far towards these perfectly separating scores the typical row is already sure."""
    return _SURE_SCORE / float(np.median(np.abs(scores)))


def _measure_curvature(best: Solution) -> Curvature:
    rows, labels = best.data.train
    scores = best.data.scaled.train.rows @ best.optimum.weights
    # A perfect optimum is infinitely far away, where the loss is flat. What counts is the way there.
    unpenalised = loss_hessian(rows, scores * sure_share(scores) if best.perfect else scores)
    hessian = unpenalised + np.diag(penalty_per_term(best.l2, len(unpenalised)))
    sizes, directions = np.linalg.eigh(hessian)
    signs, yes = np.sign(directions[:, -1]), float(labels.mean())
    return Curvature(
        floor=best.objective,
        guessing=-sum(share * log(share) for share in (yes, 1 - yes) if share),
        sharpness=float(sizes[-1]),
        even_sharpness=float(signs @ hessian @ signs),
        row_noise=unpenalised.diagonal().copy(),
        score_size=root_mean_square(scores),
        test_loss=optimum_test_loss(best),
        perfect=best.perfect,
    )


def _find_imbalance(data: Dataset) -> Imbalance | None:
    names, rows = data.encoder.term_names, data.train.rows
    spreads, centres = rows.std(axis=0), rows.mean(axis=0)
    varying = np.flatnonzero(spreads > 1e-12 * np.abs(centres))
    if not len(varying):
        return None
    sizes = np.hypot(spreads, centres)
    wide, narrow = varying[spreads[varying].argmax()], varying[spreads[varying].argmin()]
    if spreads[wide] >= _LOPSIDED * spreads[narrow]:
        return Imbalance(names[wide], float(spreads[wide] / spreads[narrow]), names[narrow])
    largest = varying[sizes[varying].argmax()]
    # The intercept's column is all ones, so values far from 1 are lopsided against it.
    if max(sizes[largest] ** 2 / spreads[largest], 1 / spreads[largest]) >= _LOPSIDED:
        return Imbalance(names[largest], float(sizes[largest]))
    return None
