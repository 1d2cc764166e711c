"""An optimum does not depend on where its search begins."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.model.solution import PathSolver
from logreg.numerics.loss import sigmoid
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed
from logreg.numerics.working_hessian import WorkingHessian
from tests.references import logistic_regression, weights_of
from tests.samples import categories, measurements, prepared


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize(("neighbour", "l2"), [(1e-4, 3e-4), (0.1, 0.3), (1e-5, 10), (10, 1e-4)])
def test_starting_at_another_penalty_finds_the_same_optimum(neighbour, l2, noise):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(300, 4)), columns=list("abcd"))
    frame["outcome"] = (frame.a - frame.b + noise * random.logistic(size=300) > 0).astype(int)
    data = logreg.prepare(frame, target="outcome")
    penalty, (rows, labels) = ElasticNet(l2), data.train

    solver = PathSolver(data)
    completed(solver.solving(ElasticNet(neighbour)))
    best = completed(solver.solving(penalty))

    peer = logistic_regression(penalty.sharpness * len(rows), solver="newton-cholesky", tol=1e-12)
    peer.fit(rows[:, 1:], labels)
    assert best.reached
    assert best.weights == pytest.approx(weights_of(peer), abs=1e-5)


MANY_TERMS = {
    "numbers": lambda **options: prepared(measurements(900, 200), **options),
    "more terms than rows": lambda **options: prepared(measurements(200, 300), **options),
    "categories": lambda **options: prepared(categories(3000, 8), **options),
    "copies": lambda **options: prepared(categories(3000, 7).assign(copy=lambda frame: frame.g0), **options),
    "powers": lambda **options: prepared(measurements(500, 6), degree=4, **options),
}
FALLING = [0.03, 0.01, 0.008, 0.003, 0.002, 0.001, 3e-4, 1e-4]
PATHS = {
    "L1": [ElasticNet(l1=strength) for strength in FALLING],
    "L1, rising": [ElasticNet(0.001, strength) for strength in FALLING[::-1]],
    "L2": [ElasticNet(strength) for strength in FALLING],
    "L2 beside L1": [ElasticNet(strength, 0.001) for strength in FALLING],
    "each in turn": [ElasticNet(0.01), ElasticNet(l1=0.001), ElasticNet(0.003)],
}


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("table", MANY_TERMS)
def test_every_fit_along_a_path_meets_the_conditions_of_an_optimum(table, path, standardize):
    data = MANY_TERMS[table](standardize=standardize)
    solver, (rows, labels) = PathSolver(data), data.train
    for penalty in PATHS[path]:
        best = completed(solver.solving(penalty))
        weights, held = best.weights, penalty.thresholds(rows.shape[1])
        slope = (sigmoid(rows @ weights) - labels) @ rows / len(rows) + penalty.gradient(weights)
        off = np.where(weights == 0, np.abs(slope) - held, np.abs(slope + held * np.sign(weights)))
        assert best.reached
        assert (off < 3e-7 * np.sqrt(np.square(rows).mean(axis=0))).all()
    assert best.objective == pytest.approx(logreg.solve(data, penalty.l2, penalty.l1).objective, abs=1e-12)


def test_a_kept_inverse_follows_terms_that_come_and_go_and_each_correction(monkeypatch):
    random = np.random.default_rng(0)
    rows = random.normal(size=(600, 200))
    hessian = WorkingHessian(rows.T @ rows, np.ones(200, dtype=bool), np.zeros(600), lasting=True)
    monkeypatch.delattr(WorkingHessian, "_solved_afresh")
    free = random.random(200) < 0.7
    for _ in range(20):
        free ^= random.random(200) < 0.02
        slopes, move = random.normal(size=(2, 200))
        expected = np.linalg.solve(hessian.times(np.eye(200))[np.ix_(free, free)], slopes[free])
        step = completed(hessian.solving(free, slopes))
        assert step[free] == pytest.approx(expected, abs=1e-12)
        assert not step[~free].any()
        hessian.correct(move, change := (rows @ move * random.uniform(0.5, 2, 600)) @ rows)
        assert hessian.times(move) == pytest.approx(change)
