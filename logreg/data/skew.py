"""Which skewed numbers would clearly serve the model better as logarithms. A sample of the training rows decides."""

from collections.abc import Iterator, Sequence

import numpy as np

from logreg.data.choices import Choices
from logreg.data.columns import NumberColumn
from logreg.data.encoder import Encoder
from logreg.data.features import Feature
from logreg.data.measure_columns import log_shift, logged
from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.numerals import Array
from logreg.data.odd_values import remote_values
from logreg.data.read_as import ReadAs
from logreg.data.split import sample_by_class
from logreg.numerics.newton import find_optimum
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed
from logreg.phrases import examples

_SAMPLED_OF_A_CLASS = 1000
_SKEWED = 1.5  # the skewness
_FEWEST_VALUES = 10
_MOST_TRIED, _MOST_OTHER_TERMS = 6, 30  # those that go most with the answer
_CLEAR_SHARE = 0.03  # of the loss
_NEARLY_PERFECT = 0.15  # of the loss of guessing; a log then only sharpens what gives the answer away
_CLEAR_DEVIANCE = 15  # beyond luck, and beyond the pull of one far row
_STEADYING = ElasticNet(1e-4)


def about_skew(
    features: Sequence[Feature], encoder: Encoder, choices: Choices, rows: Array, matrix: Array, labels: Array
) -> Iterator[Notice]:
    """`rows`, `matrix` and `labels` are of the training rows. Powers can bend a number as well as a logarithm can."""
    if encoder.degree > 1 or features[0].table.built_in:
        return
    sample = sample_by_class(labels, _SAMPLED_OF_A_CLASS)
    matrix, labels = matrix[sample], labels[sample]
    logs = {}
    for term in np.flatnonzero(_skewness(matrix) > _SKEWED).tolist():
        for at, _ in encoder.terms[term].powers:
            column = encoder.columns[at]
            if isinstance(column, NumberColumn) and column.kind is ReadAs.NUMBER and not choices.kind_of(column.name):
                numbers = features[at].values(column, rows[sample])
                if _has_a_long_tail(numbers := column.filled(numbers)):
                    logs[term] = logged(numbers, log_shift(numbers))
    if names := [encoder.columns[encoder.terms[term].columns[0]].name for term in _helping(matrix, labels, logs)]:
        verb, them = ("are", "their logarithms") if names[1:] else ("is", "its logarithm")
        message = f"{examples(names)} {verb} skewed: the model fits clearly better with {them}."
        kinds = dict(choices.kinds) | dict.fromkeys(names, ReadAs.LOG.value)
        offer = Offer("Use a log scale", (("kinds", tuple(kinds.items())),))
        yield Notice(NoticeKind.SKEWED, message, None if names[1:] else names[0], (offer,))


def _has_a_long_tail(numbers: Array) -> bool:
    """Wild values make a column skewed too, but a logarithm is the wrong cure for them."""
    numbers = numbers[~np.isin(numbers, remote_values(numbers))]
    most = np.sort(numbers)[: -1 - len(numbers) // 100]
    return len(np.unique(most)) >= _FEWEST_VALUES and _skewness(most[:, None])[0] > _SKEWED / 2


def _helping(matrix: Array, labels: Array, logs: dict[int, Array]) -> list[int]:
    """The terms whose logs each lower the loss beyond luck, if together they lower it by a clear share."""
    if not logs:
        return []
    centred, terms = labels - labels.mean(), np.array(list(logs))
    scaled, scaled_logs = _standardized(matrix), _standardized(np.column_stack(list(logs.values())))
    pulls, log_pulls = (np.abs(centred @ each) for each in (scaled, scaled_logs))
    promising = [
        at for at in np.argsort(pulls[terms] ** 2 - log_pulls**2)[:_MOST_TRIED] if log_pulls[at] > pulls[terms[at]]
    ]
    if not promising:
        return []
    others = [term for term in np.argsort(-pulls)[:_MOST_OTHER_TERMS] if term and term not in terms[promising]]
    rows = np.column_stack([scaled[:, [*terms[promising], *others]], np.ones(len(labels))])[:, ::-1].copy()
    first = best = _least_loss(rows, labels)
    if first < _NEARLY_PERFECT * _least_loss(rows[:, :1], labels):
        return []
    helping = []
    for place, at in enumerate(promising, 1):
        tried = rows.copy()
        tried[:, -place] = scaled_logs[:, at]
        if 2 * len(labels) * (best - (loss := _least_loss(tried, labels))) > _CLEAR_DEVIANCE:
            rows, best = tried, loss
            helping.append(int(terms[at]))
    return sorted(helping) if first - best > _CLEAR_SHARE * first else []


def _least_loss(rows: Array, labels: Array) -> float:
    return completed(find_optimum(Objective(rows, labels, _STEADYING))).loss


def _standardized(matrix: Array) -> Array:
    centred = matrix - matrix.mean(axis=0)
    spreads = np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(matrix))
    return centred / np.where(spreads > 0, spreads, 1)


def _skewness(matrix: Array) -> Array:
    scaled = _standardized(matrix)
    return np.einsum("ij,ij,ij->j", scaled, scaled, scaled) / len(matrix)
