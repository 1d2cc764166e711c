"""One table of tests over every optimizer."""

from copy import deepcopy
from itertools import islice

import numpy as np
import pytest
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

import logreg
from logreg.model.run import steps_of
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.settings import DEFAULTS, RULES
from tests.samples import measurements, prepared

GRADIENTS = np.random.default_rng(0).normal(size=(30, 4))
every_optimizer = pytest.mark.parametrize("name", OPTIMIZERS)


def directions(name, gradients):
    memory = OPTIMIZERS[name].init(gradients[0])
    for gradient in gradients:
        direction, memory = OPTIMIZERS[name].update(gradient, memory)
        yield direction


def by_scikit_learn(kind, **options):
    reference = kind([np.zeros(4)], learning_rate_init=1.0, **options)
    return [-reference._get_updates([gradient])[0] for gradient in GRADIENTS]


def rmsprop_as_a_sum():
    squares = [0.1 * 0.9 ** np.arange(count)[::-1] @ GRADIENTS[:count] ** 2 for count in range(1, 31)]
    return GRADIENTS / np.sqrt(squares)


REFERENCES = {
    "plain": by_scikit_learn(SGDOptimizer, momentum=0, nesterov=False),
    "momentum": by_scikit_learn(SGDOptimizer, momentum=0.9, nesterov=False),
    "rmsprop": rmsprop_as_a_sum(),
    "adam": by_scikit_learn(AdamOptimizer),
}


def test_the_settings_offer_every_optimizer():
    assert set(RULES["optimizer"].options) == set(OPTIMIZERS)


@every_optimizer
def test_directions_match_the_reference(name):
    np.testing.assert_allclose(list(directions(name, GRADIENTS)), REFERENCES[name], rtol=1e-5)


@every_optimizer
def test_steering_changes_nothing_that_it_is_given(name):
    gradient = GRADIENTS[0].copy()
    _, memory = OPTIMIZERS[name].update(gradient, OPTIMIZERS[name].init(gradient))
    before = deepcopy((gradient, memory))
    OPTIMIZERS[name].update(gradient, memory)
    np.testing.assert_equal((gradient, memory), before)


@every_optimizer
def test_no_gradient_means_no_move_and_the_precision_is_kept(name):
    for direction in directions(name, np.zeros((3, 4), np.float32)):
        assert direction.dtype == np.float32
        assert not direction.any()


@every_optimizer
@pytest.mark.parametrize("l2", [0, 0.1])
def test_it_reaches_the_optimum(name, l2):
    rate = 0.5 if name == "plain" else 0.01
    run = logreg.train(prepared(measurements()), rate, 1500, batch_size=None, l2=l2, optimizer=name)
    assert -1e-12 < run.objective[-1] - logreg.diagnose(run).best.objective < 1e-4


@every_optimizer
@pytest.mark.parametrize("batch_size", [1, 16, None])
def test_rates_trained_together_match_rates_trained_alone(name, batch_size):
    data, rates = prepared(measurements()), np.array([0.01, 0.1])
    settings = DEFAULTS.but(optimizer=name, batch_size=batch_size, l2=0.05)
    together = next(islice(steps_of(data, settings, rates), 20, None)).weights
    alone = [logreg.train(data, rate, 20, batch_size, 0.05, optimizer=name).weights[-1] for rate in rates]
    np.testing.assert_allclose(together, alone, atol=1e-10)
