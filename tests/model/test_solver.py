"""The exact optimum against statsmodels and scikit-learn, and separation against a linear program."""

from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from statsmodels.discrete.discrete_model import Logit

import logreg
from logreg.model.solution import solving
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed
from tests.references import logistic_regression, weights_of
from tests.samples import customers, measurements, prepared, with_outcome


def design(frame):
    """The file's own numbers, with the terms named as the product names them."""
    columns = pd.get_dummies(frame.drop(columns="y"), prefix_sep="=", drop_first=True, dtype=float)
    return columns.assign(intercept=1.0)


def assert_matches_statsmodels(best, frame, terms=None, precision=1e-5):
    reference = Logit(frame.y, design(frame)).fit(disp=False, tol=1e-10, maxiter=100)
    terms = terms or list(reference.params.index)
    errors_away = (best.model.coefficients[terms] - reference.params[terms]) / reference.bse[terms]
    np.testing.assert_allclose(errors_away, 0, atol=precision)
    np.testing.assert_allclose(best.standard_errors[terms], reference.bse[terms], rtol=precision)
    assert best.loss * len(best.data.train_rows) == pytest.approx(-reference.llf, abs=1e-6)


def sorted_in_a_cycle():
    """Every 11th row tells a different story from the rest."""
    frame = measurements(8000)
    return with_outcome(frame, np.where(frame.index % 11, -frame.x0, 6 * frame.x0))


ORDINARY = {
    "mixed": customers,
    "long": lambda: customers(70_000),
    "wide": lambda: measurements(1500, 150),
    "rare class": lambda: measurements(20_000, intercept=-7.5),
    "strong signal": lambda: with_outcome(measurements(3000), 25 * measurements(3000).x0),
    "heavy tails": lambda: measurements(8000).assign(x2=lambda frame: frame.x2 / frame.x1),
    "unlike its sample": sorted_in_a_cycle,
    "constant in its sample": lambda: measurements(8000).assign(odd=lambda frame: (frame.index % 11 == 3) * 1.0),
}


@pytest.mark.parametrize("table", ORDINARY)
@pytest.mark.filterwarnings("ignore::RuntimeWarning:statsmodels")
def test_coefficients_and_standard_errors_match_statsmodels(table):
    frame = ORDINARY[table]()
    best = logreg.solve(prepared(frame))
    assert not best.separable
    assert not best.redundant_terms
    assert best.reached
    assert_matches_statsmodels(best, frame)


def test_scaling_does_not_change_the_unpenalised_optimum():
    assert_matches_statsmodels(logreg.solve(prepared(customers(), standardize=False)), customers())


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("l2", [1e-5, 0.05, 100])
@pytest.mark.parametrize("shape", [(300, 3), (8000, 3), (30, 80)], ids=str)
def test_the_penalty_is_on_the_weights_as_trained(standardize, l2, shape):
    data = prepared(measurements(*shape).assign(x0=lambda frame: 40 + 10 * frame.x0), standardize=standardize)
    (rows, labels), best = data.train, logreg.solve(data, l2)
    reference = logistic_regression(l2 * len(rows), solver="newton-cholesky", tol=1e-12).fit(rows[:, 1:], labels)
    np.testing.assert_allclose(best.weights, weights_of(reference), atol=2e-5, rtol=1e-5)
    assert not best.separable

    penalty = len(rows) * l2 * np.diag(np.arange(rows.shape[1]) > 0)
    covariance = np.linalg.inv(penalty - Logit(labels, rows, check_rank=False).hessian(best.weights))
    units = data.encoder.to_file_units
    np.testing.assert_allclose(best.standard_errors, np.sqrt(np.diag(units @ covariance @ units.T)), rtol=1e-6)


def lowest_objective_to_100_digits(values, labels, degree, l2):
    """Plain Newton's method on the unscaled powers of one column."""
    with localcontext(prec=100):
        rows = np.array([[Decimal(value) ** power for power in range(degree + 1)] for value in values])
        penalty, weights = np.array([0] + [Decimal(l2)] * degree), np.full(degree + 1, Decimal(0))
        for _ in range(10):
            chances = 1 / (1 + np.exp(-rows @ weights))
            hessian = rows.T * (chances * (1 - chances)) @ rows / len(rows) + np.diag(penalty)
            system = np.c_[hessian, rows.T @ (chances - labels) / len(rows) + penalty * weights]
            for at in range(degree + 1):
                pivot = system[at] / system[at, at]
                system -= np.outer(system[:, at], pivot)
                system[at] = pivot
            weights -= system[:, -1]
        loss = -sum(chance.ln() for chance in abs(1 - labels - chances)) / len(rows)
        return float(loss + penalty @ weights**2 / 2)


@pytest.mark.parametrize(("centre", "spread", "degree"), [(40, 10, 6), (2000, 5, 4), (2000, 5, 6), (0, 0.001, 6)])
def test_a_penalty_on_unscaled_powers(centre, spread, degree):
    frame = measurements(80, 1).assign(x0=lambda frame: centre + spread * frame.x0)
    best = logreg.solve(prepared(frame, degree=degree, standardize=False), l2=0.01)
    expected = lowest_objective_to_100_digits(frame.x0, frame.y.to_numpy(object), degree, 0.01)
    assert best.objective == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("rows", [300, 8000])
def test_redundant_terms_are_named_and_change_nothing(rows):
    frame = customers(rows)
    extras = {"months": 12 * frame.age + 3, "mix": frame.age - frame.income / 7, "plus": (frame.plan == "plus") * 1.0}
    best = logreg.solve(prepared(frame.assign(**extras)))
    assert best.redundant_terms == list(extras)
    assert not best.model.coefficients[list(extras)].any()
    assert best.standard_errors[list(extras)].isna().all()
    assert not best.separable
    assert_matches_statsmodels(best, frame)


@pytest.mark.parametrize("difference", [1e-2, 1e-4, 1e-6])
def test_nearly_equal_columns_are_told_apart(difference):
    frame = measurements()
    best = logreg.solve(prepared(frame.assign(x2=frame.x0 + difference * frame.x2)))
    reference = Logit(frame.y, design(frame)).fit(disp=False)
    assert best.loss == pytest.approx(-reference.llf / len(frame), abs=1e-10)
    assert best.model.coefficients["x2"] * difference == pytest.approx(reference.params["x2"], rel=1e-5)
    assert best.standard_errors["x2"] * difference == pytest.approx(reference.bse["x2"], rel=1e-5)


@pytest.mark.parametrize("size", [1e3, 1e6, 1e9])
@pytest.mark.parametrize("rows", [300, 8000])
def test_a_far_row_on_its_own_side_changes_nothing(size, rows):
    frame = measurements(rows)
    frame.loc[0, ["x0", "y"]] = size, 1
    best = logreg.solve(prepared(frame))
    assert not best.separable
    assert_matches_statsmodels(best, frame[1:], precision=1e-4)


@pytest.mark.parametrize("shape", [(20, 50), (90, 200)], ids=str)
def test_more_terms_than_rows_separate_completely(shape):
    frame = measurements(*shape)
    best = logreg.solve(prepared(frame))
    assert best.perfect
    assert len(best.redundant_terms) == shape[1] + 1 - shape[0]
    assert best.loss < 1e-8
    assert best.standard_errors.isna().all()
    np.testing.assert_allclose(best.model.predict_proba(frame), frame.y, atol=1e-8)


@pytest.mark.parametrize("rows", [300, 8000])
def test_a_rare_category_of_one_class_is_named_and_the_rest_is_estimated(rows):
    frame = customers(rows)
    frame.loc[:2, ["plan", "y"]] = "trial", 1
    best = logreg.solve(prepared(frame))
    assert best.separating_terms == ["plan=trial"]
    assert not best.perfect
    assert np.isnan(best.standard_errors["plan=trial"])
    assert_matches_statsmodels(best, frame[3:])


def separated_rows(rows, labels):
    """The rows that some direction puts on their own side while putting no row on the wrong one."""
    count, terms = rows.shape
    constraints = np.c_[-rows * (2 * labels - 1)[:, None], np.eye(count)]
    bounds = [(None, None)] * terms + [(0, 1)] * count
    program = linprog(np.r_[np.zeros(terms), -np.ones(count)], constraints, np.zeros(count), bounds=bounds)
    return program.x[terms:] > 0.5


def awkward_table(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(8, 90))
    makers = [
        lambda: random.normal(size=count),
        lambda: random.integers(3, size=count),
        lambda: np.arange(count) < random.integers(1, 5),
        lambda: random.permutation(count) < random.integers(1, 5),
        lambda: random.standard_cauchy(count).round(1),
    ]
    values = np.array([makers[kind]() for kind in random.integers(5, size=random.integers(1, 7))], dtype=float).T
    scores = (values - np.median(values, axis=0)) @ random.normal(size=values.shape[1]) * random.choice([0.5, 2, 10])
    frame = with_outcome(pd.DataFrame(values).add_prefix("x"), scores, seed)
    frame.loc[[count - 2, count - 1], "y"] = frame.y[count - 2], 1 - frame.y[count - 2]
    return frame


def separation_as_the_program_sees_it(seed):
    data = prepared(awkward_table(seed))
    best, separated = logreg.solve(data), separated_rows(*data.train)
    assert (best.separable, best.perfect) == (separated.any(), separated.all()), seed
    assert np.isfinite(best.model.coefficients).all()
    # A weight can run away exactly when the other rows do not determine it.
    kept = best.optimum.kept
    others, units = data.train.rows[~separated][:, kept], data.encoder.to_file_units[:, kept]
    free = np.abs(units - units @ np.linalg.pinv(others, rtol=1e-10) @ others).max(axis=1) > 1e-8
    assert best.separating_terms == list(np.array(data.encoder.term_names)[free]), seed
    assert np.array_equal(best.standard_errors.isna(), free | ~kept), seed
    return best.separable, best.perfect


def test_separation_matches_a_linear_program():
    kinds = [separation_as_the_program_sees_it(seed) for seed in range(200)]
    assert all(kinds.count(kind) >= 10 for kind in [(False, False), (True, False), (True, True)])


def test_a_curved_boundary_with_huge_weights_still_has_an_optimum():
    frame = measurements(150, 2)
    data = prepared(with_outcome(frame, 2 - 1.5 * (frame.x0**2 + frame.x1**2)), degree=6)
    best = logreg.solve(data)
    reference = logistic_regression(solver="newton-cholesky", tol=1e-12, fit_intercept=False).fit(*data.train)
    assert best.separable == separated_rows(*data.train).any()
    np.testing.assert_allclose(best.weights, reference.coef_[0], atol=1e-3)


def test_a_search_that_runs_out_of_work_says_so(monkeypatch):
    monkeypatch.setattr("logreg.numerics.search._MOST_HESSIANS", 0)
    data = prepared(ORDINARY["strong signal"]())
    stopped = logreg.solve(data)
    monkeypatch.undo()
    assert not stopped.reached
    assert logreg.solve(data).loss < stopped.loss < np.log(2)


def test_only_the_latest_penalties_are_remembered():
    data = prepared(measurements())
    first = completed(solving(data, ElasticNet(0.5))).optimum
    assert completed(solving(data, ElasticNet(0.5))).optimum is first
    for l2 in range(1, 50):
        completed(solving(data, ElasticNet(l2)))
    assert completed(solving(data, ElasticNet(0.5))).optimum is not first
    np.testing.assert_allclose(completed(solving(data, ElasticNet(0.5))).weights, first.weights)


@pytest.mark.parametrize("l2", [-1, float("nan"), "some"])
def test_a_bad_penalty_is_refused(l2):
    with pytest.raises(logreg.InputError, match="Penalty"):
        logreg.solve(prepared(measurements()), l2)
