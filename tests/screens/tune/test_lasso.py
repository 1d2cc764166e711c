"""The Penalty view with L1."""

import numpy as np
import pytest

import logreg
from logreg.numerics.penalty import NO_PENALTY, ElasticNet
from logreg.numerics.resumable import completed
from logreg.screens.tune.lasso_panel import lasso_text
from logreg.screens.tune.lasso_path import solving_lasso_path
from logreg.screens.tune.state import varied_penalty
from tests.samples import customers, measurements, prepared, with_outcome
from tests.screens.tune.test_page import Page
from tests.visits import finished

COLUMNS = measurements(2000, 4).drop(columns="y")
DATA = prepared(with_outcome(COLUMNS, COLUMNS @ [0.4, -2, 0, 1]))


def test_the_terms_drop_out_from_the_weakest_to_the_strongest():
    path = completed(solving_lasso_path(DATA, NO_PENALTY))
    assert path.order == [1, 3, 0, 2]
    said = lasso_text(path, logreg.train(DATA, batch_size=None, l1=0.03), logreg.solve(DATA, l1=0.03))
    assert said == "At 0.03, the exact fit keeps 3 of 4 terms. Next to go: x0."


@pytest.mark.parametrize("standardize", [True, False])
def test_each_term_is_out_from_the_penalty_that_is_listed(standardize):
    data = prepared(customers(), standardize=standardize)
    path = completed(solving_lasso_path(data, ElasticNet(l2=0.01)))
    assert not path.weights[-1].any()
    for term, at in enumerate(path.gone_at):
        assert logreg.solve(data, 0.01, path.penalties[at]).weights[1 + term] == 0
        assert at == 0 or logreg.solve(data, 0.01, path.penalties[at - 1]).weights[1 + term] != 0


def test_clicks_set_the_kind_of_penalty_that_is_shown():
    page = Page(l2=0.01)
    assert b"Which terms drop out?" not in page.send("penalty")
    assert b"Which terms drop out?" in page.send("penalty", penalty="l1")
    path = page.visit.results().latest("penalties").result
    page.send("penalty", penalty_at=[7, 0])
    assert finished(page.visit).test_loss[-1] == path.test_loss[7]
    page.send("penalty", l1_at=[np.log10(0.025), 0])
    assert page.visit.work.settings.penalty == ElasticNet(l2=0.01, l1=0.025)


def test_the_view_stays_on_l1_when_its_slider_reaches_none():
    page = Page(l1=0.01)
    page.send("penalty", l1=0)
    assert varied_penalty(page.visit.work) == "l1"


def test_compare_names_the_difference():
    page = Page()
    page.send(pin=True)
    assert b"the L1 penalty (none against 0.01) and the decay (none against 0.1)" in page.send(l1=0.01, decay=0.1)
