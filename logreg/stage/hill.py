"""The hill: the objective over a plane of weights, and where a run's ball sits on it.

With two weights the plane is all there is. With more it passes through the start and the optimum. It is seen through a
fisheye lens that fits it into the unit disc, so jitter shows, no run leaves the picture, and nothing rescales.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from logreg.data.encoder import Encoder
from logreg.model.solution import Solution, solving
from logreg.numerics.loss import Array, case_losses, loss_gradient, sigmoid
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import ElasticNet, Penalty
from logreg.numerics.resumable import Resumable

_RINGS = 9
_INNER_RING, _OUTER_RING = 0.2, 0.86  # of the way to the rim
_LEVELS = 64  # tabulated, for placing the ball
_RAYS = 40  # twice over: evenly around the picture, and evenly around the bowl's own oval
_STOPS = 18  # along each ray
_LENS = 0.5  # the distance that is drawn halfway to the rim, where the start of a slice is at 1
_FARTHEST = 60.0
_RIM = _FARTHEST / (_FARTHEST + _LENS)
_LOWEST_RISE = 0.002
_MOST_ROWS = 3_000
_CELLS_AT_ONCE = 60_000
_LIGHT_PENALTY, _FAINT_PENALTY = 1e-3, 1e-5


class Trajectory(Protocol):
    """A run's weights and loss at each recorded step, and the encoder that they were trained on."""

    @property
    def encoder(self) -> Encoder: ...
    @property
    def weights(self) -> Array: ...
    @property
    def train_loss(self) -> Array: ...


@dataclass(frozen=True, eq=False)
class Hill:
    """Places are (x, y) in the unit disc. A rise is a height above the centre, in loss plus penalty."""

    encoder: Encoder
    penalty: Penalty
    centre: Array  # weights
    basis: Array  # (terms, 2): the weights' change for a unit across, and for a unit up
    floor: float  # the objective at the centre
    bounded: bool  # False if the classes separate, so that the ground falls for ever
    sampled: bool  # whether the rings are estimated from a sample of a large table
    rays: Array  # (rays, 2): unit directions in order of angle
    rises: Array  # (levels,): geometrically spaced
    radii: Array  # (levels, rays): where each ray reaches each rise, or the rim if it never does
    ring_rises: Array  # those worth drawing, lowest first

    @property
    def is_slice(self) -> bool:
        return len(self.centre) > 2

    @property
    def rings(self) -> Array:
        """(rings, rays, 2): the contour at each of `ring_rises`."""
        return self._radii_at(self.ring_rises)[..., None] * self.rays

    def path(self, weights: Array, train_loss: Array) -> Array:
        """(steps, 2). A run is mostly off a slice, so its shadow is moved to the nearest place of its true height."""
        moves = (weights - self.centre) @ np.linalg.pinv(self.basis).T
        distances = np.hypot(*moves.T)[:, None]
        shadows = moves / (distances + _LENS)
        if not self.is_slice:
            return shadows
        with np.errstate(over="ignore"):
            rises = self.penalty.added_to(train_loss, weights.astype(float)) - self.floor
        angles, around = np.arctan2(shadows[:, 1], shadows[:, 0]), np.arctan2(self.rays[:, 1], self.rays[:, 0])
        bottom = np.interp(angles, around, self.radii[0], period=2 * np.pi)
        at_rest = (rises <= self.rises[0]) & (np.hypot(*shadows.T) <= bottom)
        return np.where(at_rest[:, None], shadows, self._nearest(shadows, self._radii_at(rises)))

    def path_of(self, other: Trajectory) -> Array | None:
        """Of another run on the same rows, scaled or not. None if it has other terms."""
        weights = self.encoder.restated(other.weights, other.encoder)
        return None if weights is None else self.path(weights, other.train_loss)

    def weights_at(self, x: float, y: float) -> Array:
        """The weights that a place stands for."""
        radius = max(float(np.hypot(x, y)), 1e-12)
        inside = min(radius, _RIM)
        return self.centre + self.basis @ np.array([x, y]) / radius * _LENS * inside / (1 - inside)

    def _radii_at(self, rises: Array) -> Array:
        level = np.interp(np.log(rises.clip(self.rises[0], self.rises[-1])), np.log(self.rises), np.arange(_LEVELS))
        below = np.minimum(level.astype(int), _LEVELS - 2)
        beyond = (level - below)[:, None]
        return (1 - beyond) * self.radii[below] + beyond * self.radii[below + 1]

    def _nearest(self, places: Array, radii: Array) -> Array:
        """For each place, the nearest point of its own contour. Where that runs along the rim, it is no contour."""
        corners = radii * (self.rays @ [1, 1j])  # as complex numbers, which halves the work
        sides = np.roll(corners, -1, axis=1) - corners
        offsets = (places @ [1, 1j])[:, None] - corners
        along = ((offsets * sides.conj()).real / np.maximum(np.abs(sides) ** 2, 1e-30)).clip(0, 1)
        open_ended = radii >= _RIM - 1e-9
        gaps = np.abs(offsets - along * sides) + 2 * (open_ended & np.roll(open_ended, -1, axis=1))
        chosen = np.arange(len(places)), gaps.argmin(axis=1)
        nearest = corners[chosen] + along[chosen] * sides[chosen]
        return np.column_stack([nearest.real, nearest.imag])


def surveying(best: Solution, start: Array) -> Resumable[Hill]:
    """The objective is convex, so a ray from the centre meets each higher level once. A grid would miss a ravine."""
    data, penalty = best.data, best.penalty
    design, labels = data.train.design, data.train.labels
    centre = yield from _centre(best)
    scores = yield from design.scoring(centre)
    if len(centre) > 2:
        steepest = yield from data.cache.awaited(surveying, lambda: _steepest(best, scores), version=penalty)
        basis = _slice(centre, start, steepest)
    else:
        basis = _whole_plane(centre, start)
    pair = (yield from design.scoring(basis.T)).T
    floor = data.train.objective(penalty).value(centre, scores)
    hessian = (yield from Objective(pair, labels).hessian(scores)).total + basis.T @ penalty.hessian(len(basis)) @ basis
    lowest = max(min(_LOWEST_RISE, floor / 50), 1e-6)
    hessian += lowest * np.eye(2)  # flat ground would have no oval
    if len(centre) > 2:  # a ravine is widened enough to see into, and still looks like one
        units = np.array([1, min(hessian[0, 0] / hessian[1, 1], 1) ** 0.25])
        basis, pair, hessian = basis * units, pair * units, hessian * np.outer(units, units)

    rays = _rays(hessian)
    nearest = np.sqrt(lowest / ((rays @ hessian) * rays).sum(axis=1)) / 4
    if penalty.l1:  # from a corner of the penalty, the ground rises at once
        slopes = 2 * np.abs(rays @ basis.T) @ penalty.thresholds(len(basis))
        nearest = nearest / np.maximum(4 * slopes * nearest / lowest, 1)
    distances = np.geomspace(nearest, _FARTHEST, _STOPS, axis=1)
    moves = (distances[..., None] * rays[:, None]).reshape(-1, 2)
    climbs = yield from _loss_rises(pair, scores, labels, moves)
    if penalty:
        climbs += penalty.value(centre + moves @ basis.T) - penalty.value(centre)
    climbs = np.maximum.accumulate(climbs.reshape(distances.shape).clip(lowest / 100), axis=1)

    # The ground is quadratic near the centre and linear far away, and both are straight in logarithms.
    rises = np.geomspace(lowest, max(climbs.max(), 100 * lowest), _LEVELS)
    along_rays = list(zip(np.log(climbs), np.log(distances), strict=True))
    reached = np.exp([np.interp(np.log(rises), climb, distance) for climb, distance in along_rays]).T
    radii = reached / (reached + _LENS)
    top = rises[np.searchsorted(np.median(radii, axis=1)[:-1], _OUTER_RING)]
    bottom = rises[np.searchsorted(radii.max(axis=1)[:-1], _INNER_RING)]
    ring_rises = np.geomspace(min(bottom, top / 30), top, _RINGS).clip(lowest)
    sampled = len(labels) > _MOST_ROWS
    return Hill(data.encoder, penalty, centre, basis, floor, not best.perfect, sampled, rays, rises, radii, ring_rises)


def aiming(best: Solution) -> Resumable[Solution]:
    """The optimum on scaled columns. Separable classes have none, but a light penalty shows where descent heads."""
    if best.separable:
        return (yield from solving(best.data.scaled, ElasticNet(_LIGHT_PENALTY if best.perfect else _FAINT_PENALTY)))
    return best if best.data.settings.standardize else (yield from solving(best.data.scaled, best.penalty))


def _centre(best: Solution) -> Resumable[Array]:
    if not best.separable:
        return best.weights
    aim = yield from aiming(best)
    return aim.weights if best.data.settings.standardize else aim.model.coefficients.to_numpy()


def _steepest(best: Solution, scores: Array) -> Resumable[Array]:
    """(2, terms): the directions of most curvature, along which too high a rate swings."""
    hessian = yield from best.data.train.objective(best.penalty).hessian(scores)
    directions = np.linalg.eigh(hessian.total)[1].T[:-3:-1]
    return directions * np.sign(directions[[0, 1], np.abs(directions).argmax(axis=1)])[:, None]


def _slice(centre: Array, start: Array, steepest: Array) -> Array:
    """The start is on the left. One that is at the optimum gives no direction, so zero stands in for it."""
    least = 1e-3 * float(np.linalg.norm(centre)) + 1e-9
    across = next((way for way in (centre - start, centre) if np.linalg.norm(way) > least), steepest[1])
    length = np.linalg.norm(across)
    first, second = steepest - np.outer(steepest @ across, across) / length**2
    up = first if np.linalg.norm(first) > 0.1 else second
    return np.column_stack([across, up * length / np.linalg.norm(up)])


def _whole_plane(centre: Array, start: Array) -> Array:
    """The larger weight goes across. The scale changes only for a far start, so that the picture holds still."""
    size = float(np.linalg.norm(centre)) or 1.0
    size *= 8 ** np.floor(np.log(max(float(np.linalg.norm(start - centre)) / (2 * size), 1)) / np.log(8))
    return size * np.eye(len(centre), 2)[:, :: 1 if np.abs(centre).argmax() == 0 else -1]


def _rays(hessian: Array) -> Array:
    """Unit directions in order of angle, crowded along the floor of a ravine."""
    around = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    sizes, directions = np.linalg.eigh(hessian)
    oval = directions @ (np.array([np.cos(around), np.sin(around)]) / np.sqrt(sizes.clip(1e-16 * sizes[1]))[:, None])
    angles = np.sort(np.r_[around, np.arctan2(oval[1], oval[0]) % (2 * np.pi)])
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _loss_rises(pair: Array, scores: Array, labels: Array, moves: Array) -> Resumable[Array]:
    """How much the loss grows for each of some (moves, 2) from the centre."""
    errors = sigmoid(scores) - labels
    chosen, shares = _sample(pair, errors)
    # The sample supplies only the curvature: the slope at the centre comes from all rows.
    tilt = loss_gradient(pair, errors) - (errors[chosen] * shares) @ pair[chosen]
    # Single precision is three times as fast, and ample for a picture.
    pair, scores, labels, shares = (
        values.astype(np.float32) for values in (pair[chosen], scores[chosen], labels[chosen], shares)
    )
    at_centre = case_losses(scores, labels)
    rises = []
    for some in np.array_split(moves.astype(np.float32), 1 + len(moves) * len(pair) // _CELLS_AT_ONCE):
        rises.append((case_losses(scores + some @ pair.T, labels) - at_centre) @ shares)
        yield None
    return np.concatenate(rises) + moves @ tilt


def _sample(pair: Array, errors: Array) -> tuple[Array, Array]:
    """Rows and their shares of the loss. Rows of a rare category, and doubtful rows, are likelier to be chosen."""
    if len(pair) <= _MOST_ROWS:
        return np.arange(len(pair)), np.full(len(pair), 1 / len(pair))
    claims = np.column_stack([np.ones(len(pair)), pair**2, np.abs(errors)])
    chances = claims @ (1 / np.maximum(claims.sum(axis=0), 1e-300))
    chances /= chances.sum()
    chosen = np.random.default_rng(0).choice(len(pair), _MOST_ROWS, p=chances)
    return chosen, 1 / (_MOST_ROWS * len(pair) * chances[chosen])
