"""The objective over two weights, with the others held at the optimum. Weights are as trained."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from logreg.analysis.terrain import root_mean_square, sure_share
from logreg.errors import InputError
from logreg.model.run import Run
from logreg.model.solution import solve_once
from logreg.numerics.loss import Array, case_losses, log_loss, loss_gradient, penalty_cost, sigmoid

_LINES_A_SIDE = 22
_MOST_ROWS = 3_000
_MARGIN = 1.3
_FARTHEST = 5  # times the way from the start to the optimum: a path that explodes leaves the picture


@dataclass(frozen=True, eq=False)
class Landscape:
    run: Run
    axes: tuple[int, int]  # positions of the two terms
    held: Array  # all weights at the centre of the picture
    x: Array  # grid lines, which crowd towards the centre so as not to miss a ravine
    y: Array
    height: Array  # [y, x]: the training loss plus the penalty
    exact: bool  # False if estimated from a sample of a large table; the centre is always exact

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
        if self.run.best.perfect or set(self.terms) & set(self.run.best.separating_terms):
            return None
        return float(self.held[self.axes[0]]), float(self.held[self.axes[1]])

    def path(self, run: Run) -> Array | None:
        """(recorded steps, 2): a run's weights on these axes. None if it has other terms."""
        return _path(run, self.run, self.axes)

    def start_at(self, x: float, y: float) -> tuple[tuple[str, float], ...]:
        """`Settings.start` for a point of the picture."""
        encoder, weights = self.run.data.encoder, self.held.copy()
        weights[list(self.axes)] = x, y
        return tuple(zip(encoder.term_names, (encoder.to_file_units @ weights).tolist(), strict=True))


def landscape(run: Run, terms: tuple[str, str] | None = None, others: Iterable[Run] = ()) -> Landscape:
    """Both axes span the same distance, so that a ravine looks like one. They take in the paths of `others` too."""
    names = run.data.encoder.term_names
    terms = terms or telling_terms(run)
    if terms[0] == terms[1] or not set(terms) <= set(names):
        raise InputError(f"Choose two different terms from: {', '.join(names[:20])}.")
    axes = names.index(terms[0]), names.index(terms[1])
    held = _held(run)
    centre = held[list(axes)]

    paths = [path for each in (run, *others) if (path := _path(each, run, axes)) is not None]
    to_start = max(np.abs(centre).max(), *(np.abs(path[0] - centre).max() for path in paths)) or 1.0
    to_farthest = max(np.abs(path - centre).max() for path in paths)
    reach = _MARGIN * np.clip(to_farthest, to_start, _FARTHEST * max(to_start, 1))
    x, y = (middle + _offsets(reach, run.data.train.rows[:, axis]) for middle, axis in zip(centre, axes, strict=True))
    return Landscape(run, axes, held, x, y, _heights(run, axes, held, x, y), len(run.data.train_rows) <= _MOST_ROWS)


def telling_terms(run: Run) -> tuple[str, str]:
    """The two terms that count most. Scaling does not change the choice, so that its effect can be watched."""
    names = run.data.encoder.term_names
    if len(names) < 2:
        raise InputError("A landscape needs two weights. Choose a column whose values vary.")
    if len(names) == 2:
        return names[0], names[1]
    best = solve_once(run.data.scaled, run.settings.l2)
    endless = np.isin(names, [] if best.perfect else best.separating_terms)
    first, second = sorted(np.argsort(-np.abs(best.weights * ~endless)[1:], kind="stable")[:2] + 1)
    return names[first], names[second]


def _held(run: Run) -> Array:
    """The optimum. Separable classes have none, so the point on the way there where most rows are already sure."""
    weights = run.best.weights
    return weights * sure_share(run.data.train.rows @ weights) if run.best.perfect else weights


def _path(run: Run, shown: Run, axes: tuple[int, int]) -> Array | None:
    theirs, ours = run.data.encoder, shown.data.encoder
    if theirs.term_names != ours.term_names:
        return None
    weights = run.weights if theirs == ours else ours.from_file_units(run.weights @ theirs.to_file_units.T)
    return weights[:, list(axes)]


def _offsets(reach: float, values: Array) -> Array:
    """Grid lines from the centre, as close together there as the change of weight that matters for these values."""
    matters = min(reach, 1 / (root_mean_square(values) or 1))
    return matters * np.sinh(np.arcsinh(reach / matters) * np.linspace(-1, 1, 2 * _LINES_A_SIDE + 1))


def _heights(run: Run, axes: tuple[int, int], held: Array, x: Array, y: Array) -> Array:
    rows, labels = run.data.train
    scores, pair = rows @ held, rows[:, list(axes)]
    errors = sigmoid(scores) - labels
    chosen, shares = _sample(pair, errors)
    moves = np.stack(np.meshgrid(x - held[axes[0]], y - held[axes[1]]), axis=-1)
    sampled = np.array([case_losses(scores[chosen] + line @ pair[chosen].T, labels[chosen]) @ shares for line in moves])
    # The sample supplies only the bend: the height and the slope at the centre come from all rows.
    lift = log_loss(scores, labels) - case_losses(scores[chosen], labels[chosen]) @ shares
    tilt = loss_gradient(pair, errors) - (errors[chosen] * shares) @ pair[chosen]
    weights = np.tile(held, (len(y), len(x), 1))
    weights[..., list(axes)] += moves
    return sampled + lift + moves @ tilt + penalty_cost(weights, run.settings.l2)


def _sample(pair: Array, errors: Array) -> tuple[Array, Array]:
    """Rows and their shares of the loss. Rows of a rare category, and doubtful rows, are likelier to be chosen."""
    if len(pair) <= _MOST_ROWS:
        return np.arange(len(pair)), np.full(len(pair), 1 / len(pair))
    claims = np.column_stack([np.ones(len(pair)), pair**2, np.abs(errors)])
    chances = claims @ (1 / np.maximum(claims.sum(axis=0), 1e-300))
    chances /= chances.sum()
    chosen = np.random.default_rng(0).choice(len(pair), _MOST_ROWS, p=chances)
    return chosen, 1 / (_MOST_ROWS * len(pair) * chances[chosen])
