"""The L1 penalty and decay: the solver, descent, the map and the saved model."""

import numpy as np
import pytest
from glum import GeneralizedLinearRegressor
from sklearn.metrics import log_loss

import logreg
from logreg.export.script import repeat_script
from logreg.model.solution import PathSolver
from logreg.numerics.loss import sigmoid
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed
from tests.references import logistic_regression, weights_of
from tests.samples import customers, measurements, prepared

PLAIN = measurements(columns=7)
TABLES = {
    "plain": PLAIN,
    "collinear": PLAIN.assign(copy=PLAIN.x0, total=PLAIN.x1 + PLAIN.x2, near=PLAIN.x6 + 1e-6 * PLAIN.x3),
    "wide": measurements(40, 120),
    "categorical": customers(),
    "separable": PLAIN.assign(y=(PLAIN.x0 > PLAIN.x1).astype(int)),
    "long": measurements(8000, 7),
}
DATA = prepared(PLAIN)


def objective(data, weights, l1, l2=0):
    rows, labels = data.train
    return (
        log_loss(labels, sigmoid(rows @ weights)) + l1 * np.abs(weights[1:]).sum() + l2 / 2 * weights[1:] @ weights[1:]
    )


def saga(data, l1, l2=0):
    rows, labels = data.train
    model = logistic_regression(
        (l1 + l2) * len(rows), l1_ratio=l1 / (l1 + l2), solver="saga", tol=1e-9, max_iter=20_000, random_state=0
    ).fit(rows[:, 1:], labels)
    return weights_of(model)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize("table", TABLES)
def test_the_optimum_is_that_of_scikit_learn(table, l2):
    data = prepared(TABLES[table])
    best, theirs = logreg.solve(data, l2, l1=0.03), saga(data, 0.03, l2)
    assert best.reached
    assert not best.separable
    assert best.objective == pytest.approx(objective(data, best.weights, 0.03, l2))
    assert -1e-7 < best.objective - objective(data, theirs, 0.03, l2) < 1e-11
    if table != "collinear":  # copies may share their weight in any way
        assert best.weights == pytest.approx(theirs, abs=1e-4)
        assert ((best.weights == 0) == (theirs == 0)).all()


@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("table", TABLES)
def test_the_optimum_is_no_worse_than_that_of_glum(table, standardize, l2):
    data = prepared(TABLES[table], standardize=standardize)
    model = GeneralizedLinearRegressor(
        family="binomial", alpha=0.005 + l2, l1_ratio=0.005 / (0.005 + l2), gradient_tol=1e-7, max_iter=1000
    ).fit(data.train.rows[:, 1:].copy(), data.train.labels)
    theirs = objective(data, weights_of(model), 0.005, l2)
    assert -1e-6 < logreg.solve(data, l2, 0.005).objective - theirs < 1e-11


@pytest.mark.parametrize("l1", [1e-6, 0.01, 3])
@pytest.mark.parametrize("degree", [1, 3])
def test_unscaled_weights_meet_the_conditions_of_an_optimum_in_the_files_units(degree, l1):
    data = prepared(customers(), standardize=False, degree=degree)
    best, (rows, labels) = logreg.solve(data, l1=l1), data.train
    weights = best.model.coefficients.to_numpy()
    slope, held = (sigmoid(rows @ weights) - labels) @ rows / len(rows), l1 * (np.arange(len(weights)) > 0)
    off = np.where(weights == 0, np.abs(slope) - held, np.abs(slope + held * np.sign(weights)))
    assert (off < 1e-7 * np.abs(rows).mean(axis=0)).all()
    assert data.scaled.train.rows @ best.optimum.weights == pytest.approx(rows @ weights, abs=1e-7)


def test_a_strong_penalty_leaves_the_intercept_alone():
    share = DATA.train.labels.mean()
    for fit in logreg.solve(DATA, l1=5), logreg.train(DATA, batch_size=None, l1=5):
        assert fit.model.weights.tolist() == [pytest.approx(np.log(share / (1 - share))), *[0] * 7]


@pytest.mark.parametrize("standardize", [True, False])
def test_a_warm_start_reaches_the_same_optimum(standardize):
    data = prepared(customers(), standardize=standardize)
    solver = PathSolver(data)
    completed(solver.solving(ElasticNet(l1=0.001)))
    warm = completed(solver.solving(ElasticNet(l1=0.02)))
    assert warm.weights == pytest.approx(logreg.solve(data, l1=0.02).weights, rel=1e-5)


def test_there_are_no_standard_errors():
    assert logreg.solve(DATA, l1=0.01).standard_errors.isna().all()


@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_reaches_the_optimum_with_exact_zeros(optimizer, l2):
    rate = OPTIMIZERS[optimizer].usual_rate
    run = logreg.train(DATA, rate, 2000, None, l2, optimizer=optimizer, start="guess", l1=0.04, decay=0.002)
    theirs = saga(DATA, 0.04, l2)
    assert run.weights[-1] == pytest.approx(theirs, abs=0.003)
    assert (run.weights[-1] == 0).tolist() == (theirs == 0).tolist() != [False] * 8
    assert logreg.diagnose(run).verdict == "converged"


def test_descent_is_the_textbook_loop_with_a_decaying_rate_and_a_soft_threshold():
    (rows, labels), weights = DATA.train, np.zeros(8)
    for step in range(30):
        rate = 2 / (1 + 0.1 * step)
        weights -= rate * (sigmoid(rows @ weights) - labels) @ rows / len(rows)
        weights[1:] = np.sign(weights[1:]) * np.maximum(np.abs(weights[1:]) - rate * 0.03, 0)
    assert logreg.train(DATA, 2, 30, None, l1=0.03, decay=0.1).weights[-1] == pytest.approx(weights)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_cell_of_the_map_is_the_run(optimizer):
    more = {"iterations": 60, "optimizer": optimizer, "l1": 0.02, "l2": 0.01, "decay": 0.05}
    found = logreg.sweep(DATA, [0.003, 0.05], [32, None], **more)
    for row, rate in enumerate(found.learning_rates):
        for column, size in enumerate(found.batch_sizes):
            run = logreg.train(DATA, rate, batch_size=size, **more)
            assert found.loss[row, column] == pytest.approx(run.train_loss[-1])
            assert found.zone[row, column] == logreg.diagnose(run).convergence.zone


@pytest.mark.parametrize("exact", [True, False])
def test_the_saved_model_and_the_script_keep_the_settings_and_the_zeros(exact, tmp_path):
    data = prepared(PLAIN, standardize=False)
    model = (logreg.solve(data, l1=0.04) if exact else logreg.train(data, batch_size=None, l1=0.04, decay=0.001)).model
    model.save(tmp_path / "model.json")
    exec(repeat_script(model, data, None), made := {})
    assert (model.coefficients == 0).any()
    for again in logreg.load_model(tmp_path / "model.json"), made["model"]:
        assert again.settings == model.settings
        assert again.coefficients.to_numpy() == pytest.approx(model.coefficients.to_numpy(), rel=1e-6, abs=0)


@pytest.mark.parametrize("value", [-1, float("nan"), "some"])
def test_bad_values_are_refused(value):
    with pytest.raises(logreg.InputError, match="L1 penalty"):
        logreg.solve(DATA, l1=value)
    with pytest.raises(logreg.InputError, match="Decay"):
        logreg.train(DATA, decay=value)
