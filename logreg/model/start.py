"""The weights that descent starts from."""

import re

import numpy as np

from logreg.data.dataset import Dataset
from logreg.data.encoder import Encoder
from logreg.errors import InputError
from logreg.numerics.loss import Array
from logreg.numerics.recording import within_range
from logreg.phrases import first_few
from logreg.settings import RANDOM, Settings, Start

_GUESS_ANGLE = np.radians(128)  # from a good direction: plainly wrong, but not just the answer turned round
_GUESS_SPREAD = 1.5  # of its scores, so that its shading shows
_GUESS_ROWS = 4000
_FLAT = 1e-9


def starting_weights(data: Dataset, settings: Settings) -> Array:
    if isinstance(settings.start, str):
        scaled = data.scaled
        if settings.start == RANDOM:
            terms = len(scaled.encoder.terms)
            weights = np.random.default_rng(settings.seed).normal(size=terms) * (_GUESS_SPREAD / terms**0.5)
        else:
            weights = scaled.cache.get(_bad_guess, lambda: _bad_guess(scaled))
        return weights if data.settings.standardize else scaled.encoder.to_file_units @ weights
    names, start = data.encoder.term_names, dict(settings.start)
    if not start:
        return np.zeros(len(names))
    if unknown := [term for term in start if term not in names]:
        raise InputError(f"There is no term called {unknown[0]} to start from. The terms are: {first_few(names, 20)}.")
    weights = data.encoder.from_file_units(np.array([start.get(name, 0.0) for name in names]))
    if not within_range(weights.astype(data.for_descent[0].labels.dtype)):
        raise InputError("The starting weights are too large to compute with. Start nearer to zero.")
    return weights


def start_at(data: Dataset, scaled_weights: Array) -> Start:
    """`Settings.start` for weights on scaled columns."""
    return start_by_term(data.scaled.encoder, scaled_weights)


def start_as_weights(data: Dataset, settings: Settings) -> Start:
    """The same start, with a weight for every term."""
    return start_by_term(data.encoder, starting_weights(data, settings))


def start_by_term(encoder: Encoder, weights: Array) -> Start:
    """`Settings.start` for weights on this encoder's matrix."""
    return tuple(zip(encoder.term_names, (encoder.to_file_units @ weights).tolist(), strict=True))


def typed_start(data: Dataset, typed: str) -> Start:
    """From a list such as "[-24, 0.2, 0.2]", in the order of the terms."""
    names = data.encoder.term_names
    try:
        weights = map(float, re.findall(r"[^\s,;\[\]()]+", typed.replace("−", "-")))
        return tuple(zip(names, weights, strict=True))
    except ValueError:
        raise InputError(f"Type {len(names):,} numbers, one for each of: {first_few(names, 8)}.") from None


def _bad_guess(data: Dataset) -> Array:
    """A line through the middle of the rows that leans the wrong way."""
    rows, labels = data.train
    sample = rows[:: -(-len(rows) // _GUESS_ROWS)]

    def with_unit_spread(weights: Array) -> Array:
        spread = (sample @ weights).std()
        return weights / spread if spread > _FLAT else np.zeros_like(weights)

    good = with_unit_spread(np.r_[0, ((labels - labels.mean()) @ rows)[1:] / len(rows)])
    other = np.r_[0, np.random.default_rng(0).normal(size=len(good) - 1)]
    other = with_unit_spread(other - good * np.cov(sample @ other, sample @ good, bias=True)[0, 1])
    return _GUESS_SPREAD * with_unit_spread(np.cos(_GUESS_ANGLE) * good + np.sin(_GUESS_ANGLE) * other)
