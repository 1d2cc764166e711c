"""The penalty typed as a course's lambda or as scikit-learn's C."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

import logreg
from logreg.stage.panels.loss import LossView, loss_panel
from logreg.stage.scene import Scene, pack
from tests.references import logistic_regression
from tests.samples import with_outcome
from tests.visits import finished, linked, send, with_upload

POINTS = pd.DataFrame(np.random.default_rng(0).uniform(-1, 1, (118, 2)).round(4), columns=["a", "b"])
RING = with_outcome(POINTS, 4 - 7 * (POINTS.a**2 + POINTS.b**2))


@pytest.mark.parametrize("lambda_first", [True, False])
def test_a_students_lambda_gives_the_cost_and_accuracy_of_their_course(lambda_first):
    visit = with_upload(RING)
    for changes in [{"degree": 6}, *[{"lambda_typed": "1"}, {"course": True}][:: 1 if lambda_first else -1]]:
        send(visit, **changes)
    run, powers = finished(visit), PolynomialFeatures(6, include_bias=False).fit_transform(POINTS)
    theirs = logistic_regression(1, tol=1e-10).fit(powers, RING.y)
    cost = log_loss(RING.y, theirs.predict_proba(powers)) + np.square(theirs.coef_).sum() / (2 * 118)
    assert run.objective[-1] == pytest.approx(cost, abs=1e-5)
    assert logreg.evaluate(run.model, run.data).at(0.5).accuracy == pytest.approx(theirs.score(powers, RING.y))
    for details in True, False:
        shown = pack(Scene(loss_panel(run, len(run.steps) - 1, None, LossView(with_penalty=details))))
        assert (f'"{cost:.3f}"'.encode() in shown) == details


def test_c_keeps_the_mix_of_the_two_penalties():
    visit = linked("data=tumours&l1=0.03&l2=0.01")
    send(visit, c_typed="0.5")
    rows = len(visit.work.data.train_rows)
    assert (visit.work.settings.l1, visit.work.settings.l2) == pytest.approx((1.5 / rows, 0.5 / rows))
    send(visit, c_typed="inf")
    assert not visit.work.settings.penalty
    send(visit, c_typed="2")
    assert (visit.work.settings.l1, visit.work.settings.l2) == (0, 0.5 / rows)


@pytest.mark.parametrize("name", ["lambda_typed", "c_typed"])
@pytest.mark.parametrize("typed", ["-1", "nan", "one", "-inf"])
def test_what_is_no_penalty_is_refused(name, typed):
    visit = linked("data=tumours&l2=0.01")
    send(visit, **{name: typed})
    assert visit.refusal
    assert visit.work.settings.l2 == 0.01
