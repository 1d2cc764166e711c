"""The shape of a dataset's loss, apart from any run: its curvature, and which columns make it so."""

from dataclasses import dataclass
from math import log

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.solution import Solution, scoring_test_rows
from logreg.numerics.blocks import column_means, column_spreads
from logreg.numerics.design import Design
from logreg.numerics.loss import Array
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import Resumable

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
    row_noise: Array  # by active term: the variance of a single row's gradient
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


def finding_safe_rate(data: Dataset, penalty: ElasticNet) -> Resumable[float]:
    """Below this learning rate, every step of full-batch plain descent goes downhill."""
    sharpness = yield from data.cache.awaited(finding_safe_rate, lambda: _sharpness_at_zero(data.train.design))
    return 2 / (sharpness + penalty.sharpness)


def measuring_curvature(best: Solution) -> Resumable[Curvature]:
    return best.data.cache.awaited((measuring_curvature, best.penalty), lambda: _curvature(best))


def finding_imbalance(data: Dataset) -> Resumable[Imbalance | None]:
    """None if the columns are scaled, or might as well be."""
    if data.settings.standardize:
        return None
    return (yield from data.cache.awaited(finding_imbalance, lambda: _imbalance(data)))


def root_mean_square(scores: Array) -> float:
    return float(np.sqrt(np.mean(np.square(scores, dtype=np.float64))))


def sure_share(scores: Array) -> float:
    """How far towards these perfectly separating scores the typical row is already sure."""
    return _SURE_SCORE / float(np.median(np.abs(scores)))


def scoring_optimum(best: Solution) -> Resumable[tuple[Array, Array]]:
    """The training rows' best scores, and those at which to measure the curvature."""
    scores = yield from best.data.scaled.train.design.scoring(best.optimum.weights)
    # A perfect optimum is infinitely far away, where the loss is flat. What counts is the way there.
    return scores, scores * sure_share(scores) if best.perfect else scores


def _sharpness_at_zero(design: Design) -> Resumable[float]:
    """The loss bends most where every probability is one half."""
    return float(np.linalg.eigvalsh((yield from design.gram()))[-1]) / (4 * len(design.rows))


def _curvature(best: Solution) -> Resumable[Curvature]:
    rows, labels = best.data.train
    scores, on_the_way = yield from scoring_optimum(best)
    # An L1 penalty holds the other weights at zero, so steps cannot swing along them.
    active = (best.weights != 0) | (best.penalty.thresholds(rows.shape[1]) == 0)
    unpenalised, hessian = yield from best.data.train.objective(best.penalty).hessian(on_the_way, chosen=active)
    sizes, directions = np.linalg.eigh(hessian)
    yield None
    signs, yes = np.sign(directions[:, -1]), float(labels.mean())
    return Curvature(
        floor=best.objective,
        guessing=-sum(share * log(share) for share in (yes, 1 - yes) if share),
        sharpness=float(sizes[-1]),
        even_sharpness=float(signs @ hessian @ signs),
        row_noise=unpenalised.diagonal().copy(),
        score_size=root_mean_square(scores),
        test_loss=(yield from scoring_test_rows(best)),
        perfect=best.perfect,
    )


def _imbalance(data: Dataset) -> Resumable[Imbalance | None]:
    names, rows = data.encoder.term_names, data.train.rows
    centres = yield from column_means(rows)
    spreads = yield from column_spreads(rows, centres)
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
