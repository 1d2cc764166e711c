"""Errors and intervals when a subject has several rows."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import logreg
from logreg.metrics.design_effect import CAUGHT, FLAGGED, design_effects
from logreg.metrics.evaluation import Evaluation
from logreg.metrics.intervals import auc_variance, rates
from logreg.metrics.population import reach_across
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from logreg.screens.model.weight_table import BesideExact, table_notes, tabulating_weights
from tests.subscribers import new_cases

CUTS = np.array([0.3, 0.5, 0.7])


def visits(rows, patients):
    random = np.random.default_rng(0)
    patient = random.integers(0, patients, rows)
    age, frailty = random.normal(size=(2, patients))[:, patient]
    dose = random.normal(size=rows)
    ill = random.random(rows) < sigmoid(age + dose + 2 * frailty)
    return pd.DataFrame({"patient": patient, "age": 50 + 10 * age, "dose": dose, "ill": ill.astype(int)})


@pytest.mark.parametrize(("rows", "patients"), [(400, 60), (250_000, 900)], ids=["one block", "several"])
def test_errors_and_p_values_match_statsmodels(rows, patients):
    data = logreg.prepare(visits(rows, patients), "ill")
    trained = data.table.frame.iloc[data.train_rows]
    model = sm.Logit(trained.ill, sm.add_constant(trained[["age", "dose"]]))
    fit = model.fit(disp=0, cov_type="cluster", cov_kwds={"groups": trained.patient})
    best = logreg.solve(data)
    table = completed(tabulating_weights(best.model, data))
    assert table.standard_error.to_numpy() == pytest.approx(fit.bse.to_numpy(), rel=1e-5)
    assert table.p_value.to_numpy() == pytest.approx(fit.pvalues.to_numpy(), rel=1e-3)
    assert "same patient (cluster-robust)" in table_notes(best.model, BesideExact(table, best, 0), details=True)[1]


def test_the_design_effect_of_a_rate_matches_statsmodels():
    data = logreg.prepare(visits(2000, 100), "ill")
    judged = logreg.evaluate(logreg.solve(data).model, data)
    for cut, effect in zip(CUTS, design_effects(judged, CUTS).of(CAUGHT, FLAGGED), strict=True):
        flagged = sigmoid(judged.scores) >= cut
        mean = sm.OLS(judged.labels[flagged], np.ones(flagged.sum()))
        together = mean.fit(cov_type="cluster", cov_kwds={"groups": judged.subjects[flagged], "use_correction": False})
        subjects = len(set(judged.subjects))
        expected = (together.bse / mean.fit(cov_type="HC0").bse) ** 2 * subjects / (subjects - 1)
        assert effect == pytest.approx(expected.item())


def test_five_copies_of_each_subject_are_no_surer_than_one():
    random = np.random.default_rng(0)
    scores = random.normal(size=300)
    once = Evaluation(scores, 1.0 * (random.random(300) < sigmoid(scores)))
    often = Evaluation(once.scores.repeat(5), once.labels.repeat(5), np.arange(300).repeat(5))
    cuts, population = np.r_[0, CUTS], new_cases(random.normal(size=5000))

    def intervals(judged):
        caught = reach_across(population, judged, cuts).caught
        return np.concatenate([np.ravel(each) for each in (rates(judged, cuts), caught)])

    assert intervals(often) == pytest.approx(intervals(once), rel=0.01)
    assert auc_variance(often) == pytest.approx(auc_variance(once), rel=0.01)
