"""The objective over two weights, with the others held at the optimum. Weights are as trained."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from logreg.data.encoder import Encoder
from logreg.errors import InputError
from logreg.model.run import Run
from logreg.model.solution import Solution, solving
from logreg.numerics.blocks import product
from logreg.numerics.loss import Array, case_losses, loss_gradient, sigmoid
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import QuadraticPenalty
from logreg.numerics.resumable import Resumable

_RINGS = 10
_RAYS = 48  # twice over: evenly around the picture, and evenly around the bowl's own oval
_STOPS = 20  # along each ray
_LOWEST_RISE = 0.005
_MOST_ROWS = 3_000
_LIGHT_PENALTY = 1e-3
_MARGIN = 1.3
_FARTHEST = 4  # times the way from the start to the optimum: a path that explodes leaves the picture


class Trajectory(Protocol):
    """Another run's weights at each recorded step, and the encoder that they were trained on."""

    @property
    def encoder(self) -> Encoder: ...
    @property
    def weights(self) -> Array: ...


@dataclass(frozen=True, eq=False)
class Landscape:
    run: Run
    best: Solution
    bounded: bool  # whether both weights have a best value
    axes: tuple[int, int]  # positions of the two terms
    held: Array  # all weights at the centre of the picture
    reach: float  # from the centre to each edge
    levels: Array  # rising contour levels: the training loss plus the penalty
    rings: Array  # (levels, points, 2): the line at each level, cut off somewhere outside the picture

    @property
    def centre(self) -> Array:
        return self.held[list(self.axes)]

    @property
    def exact(self) -> bool:
        """False if the rings are estimated from a sample of a large table. The centre is always exact."""
        return len(self.run.data.train_rows) <= _MOST_ROWS

    @property
    def terms(self) -> tuple[str, str]:
        names = self.run.data.encoder.term_names
        return names[self.axes[0]], names[self.axes[1]]

    @property
    def is_slice(self) -> bool:
        return len(self.held) > 2

    @property
    def optimum(self) -> tuple[float, float] | None:
        """None if one of the two weights has no best value."""
        if not self.bounded:
            return None
        return float(self.held[self.axes[0]]), float(self.held[self.axes[1]])

    def path(self, other: Trajectory) -> Array | None:
        """(recorded steps, 2): a run's weights on these axes. None if it has other terms."""
        return _path(other, self.run.data.encoder, self.axes)

    def start_at(self, x: float, y: float) -> tuple[tuple[str, float], ...]:
        """`Settings.start` for a point of the picture."""
        encoder, weights = self.run.data.encoder, self.held.copy()
        weights[list(self.axes)] = x, y
        return tuple(zip(encoder.term_names, (encoder.to_file_units @ weights).tolist(), strict=True))


def surveying(
    run: Run, best: Solution, terms: tuple[str, str] | None = None, others: Iterable[Trajectory] = ()
) -> Resumable[Landscape]:
    """Both axes span the same distance, so that a ravine looks like one. They take in the paths of `others` too.

    Without `terms`, or if one of them no longer exists, it shows the two that count most.
    """
    names = run.data.encoder.term_names
    if not terms or not set(terms) <= set(names):
        terms = yield from _telling_terms(best)
    if terms[0] == terms[1]:
        raise InputError(f"Choose two different terms from: {', '.join(names[:20])}.")
    axes = names.index(terms[0]), names.index(terms[1])
    held = yield from _held(best)
    centre = held[list(axes)]

    theirs = [path for other in others if (path := _path(other, run.data.encoder, axes)) is not None]
    reach = _reach(centre, [run.weights[:, list(axes)], *theirs])

    # The ground stays the same while the learning rate is dragged.
    view = axes, best.penalty, reach
    rings = yield from run.data.cache.awaited(surveying, lambda: _rings(best, axes, held, reach), version=view)
    bounded = not best.perfect and not set(terms) & set(best.separating_terms)
    return Landscape(run, best, bounded, axes, held, reach, *rings)


def aiming(best: Solution) -> Resumable[Solution]:
    """The optimum on scaled columns. Separable classes have none, but a light penalty shows where descent heads."""
    return (yield from solving(best.data.scaled, _LIGHT_PENALTY if best.perfect else best.l2))


def _telling_terms(best: Solution) -> Resumable[tuple[str, str]]:
    """The two terms that count most. Scaling does not change the choice, so that its effect can be watched."""
    names = best.data.encoder.term_names
    if len(names) < 2:
        raise InputError("A landscape needs two weights. Choose a column whose values vary.")
    if len(names) == 2:
        return names[0], names[1]
    aim = yield from aiming(best)
    endless = np.isin(names, aim.separating_terms)
    first, second = sorted(np.argsort(-np.abs(aim.weights * ~endless)[1:], kind="stable")[:2] + 1)
    return names[first], names[second]


def _held(best: Solution) -> Resumable[Array]:
    if not best.perfect:
        return best.weights
    aim = yield from aiming(best)
    return aim.weights if best.data.settings.standardize else aim.model.coefficients.to_numpy()


def _path(other: Trajectory, ours: Encoder, axes: tuple[int, int]) -> Array | None:
    theirs = other.encoder
    if theirs.term_names != ours.term_names:
        return None
    weights = other.weights if theirs == ours else ours.from_file_units(other.weights @ theirs.to_file_units.T)
    return weights[:, list(axes)]


def _reach(centre: Array, paths: list[Array]) -> float:
    """It takes in zero and every start, and grows only by doubling, so that the picture mostly holds still."""
    to_zero = float(np.abs(centre).max()) or 1.0
    to_start = max(to_zero, *(np.abs(path[0] - centre).max() for path in paths))
    to_farthest = max(np.abs(path - centre).max() for path in paths)
    needed = np.clip(to_farthest, to_start, max(to_start, _FARTHEST * to_zero))
    return float(_MARGIN * to_zero * 2 ** np.ceil(np.log2(needed / (_MARGIN * to_zero))))


def _rings(best: Solution, axes: tuple[int, int], held: Array, reach: float) -> Resumable[tuple[Array, Array]]:
    """The objective is convex, so a ray from the centre meets each higher level once. A grid would miss a ravine."""
    rows, labels = best.data.train
    scores, pair, centre = (yield from product(rows, held)), rows[:, list(axes)], held[list(axes)]
    into_all_terms = np.equal.outer(np.arange(len(held)), axes)
    penalty = QuadraticPenalty.from_root(best.penalty.root(into_all_terms))
    hessian = (yield from Objective(pair, labels, penalty).hessian(scores)).total
    hessian = hessian + _LOWEST_RISE / reach**2 * np.eye(2)  # flat ground would have no oval
    rays = _rays(hessian)
    loss_rise = _loss_rise(pair, scores, labels)
    yield None

    def rise(moves: Array) -> Array:
        return loss_rise(moves) + penalty.value(centre + moves) - penalty.value(centre)

    highest = max(float(rise(reach * rays).max()), 1e-9)
    rises = np.geomspace(min(_LOWEST_RISE, highest / 100), highest, _RINGS)
    rings = np.empty((_RINGS, len(rays), 2))
    for at, ray in enumerate(rays):
        nearest = min(np.sqrt(rises[0] / (ray @ hessian @ ray)), reach) / 2
        distances = np.r_[0, np.geomspace(nearest, 3 * reach, _STOPS)]
        climb = np.maximum.accumulate(rise(distances[:, None] * ray).clip(0))
        rings[:, at] = centre + np.interp(np.sqrt(rises), np.sqrt(climb), distances)[:, None] * ray
        yield None
    return Objective(rows, labels, best.penalty).value(held, scores) + rises, rings


def _rays(hessian: Array) -> Array:
    """Unit directions in order of angle, crowded along the floor of a ravine."""
    around = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    sizes, directions = np.linalg.eigh(hessian)
    oval = directions @ (np.array([np.cos(around), np.sin(around)]) / np.sqrt(sizes.clip(1e-16 * sizes[1]))[:, None])
    angles = np.sort(np.r_[around, np.arctan2(oval[1], oval[0]) % (2 * np.pi)])
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _loss_rise(pair: Array, scores: Array, labels: Array) -> Callable[[Array], Array]:
    """How much the loss grows for each of some (moves, 2) from the centre."""
    errors = sigmoid(scores) - labels
    chosen, shares = _sample(pair, errors)
    # The sample supplies only the curvature: the slope at the centre comes from all rows.
    tilt = loss_gradient(pair, errors) - (errors[chosen] * shares) @ pair[chosen]
    pair, scores, labels = pair[chosen], scores[chosen], labels[chosen]
    at_centre = case_losses(scores, labels)
    return lambda moves: (case_losses(scores + moves @ pair.T, labels) - at_centre) @ shares + moves @ tilt


def _sample(pair: Array, errors: Array) -> tuple[Array, Array]:
    """Rows and their shares of the loss. Rows of a rare category, and doubtful rows, are likelier to be chosen."""
    if len(pair) <= _MOST_ROWS:
        return np.arange(len(pair)), np.full(len(pair), 1 / len(pair))
    claims = np.column_stack([np.ones(len(pair)), pair**2, np.abs(errors)])
    chances = claims @ (1 / np.maximum(claims.sum(axis=0), 1e-300))
    chances /= chances.sum()
    chosen = np.random.default_rng(0).choice(len(pair), _MOST_ROWS, p=chances)
    return chosen, 1 / (_MOST_ROWS * len(pair) * chances[chosen])
