"""The evidence on the Data page, and what its controls do."""

import re

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import logreg
from logreg.screens.data.column_table import column_table
from logreg.screens.data.edits import edited
from logreg.screens.data.listing import RankOrder
from logreg.screens.data.score import Scores
from logreg.state.renaming import with_column_name
from logreg.state.results import Results
from tests.samples import customers, measurements, with_outcome
from tests.subscribers import subscribers
from tests.visits import finished, settled, with_upload


class Page:
    def __init__(self, frame):
        self.visit, self.scores, self.order = with_upload(frame), Scores(), RankOrder()

    def html(self, **refusals):
        return str(settled(self.visit, lambda results: column_table(results, self.scores, self.order, refusals)))

    def text(self):
        return " ".join(re.sub("<[^>]*>", " ", self.html()).split())

    def rows(self):
        return re.findall(r'scope="row" aria-label="(.*?)"', self.html())

    def edit(self, action, value="", **more):
        ranking = settled(self.visit, Results.finished_ranking)
        assert self.visit.change(lambda work: edited(work, {"action": action, "value": value, **more}, ranking))

    def auc(self):
        data = self.visit.work.data
        cases = data.table.frame.iloc[data.test_rows]
        return round(roc_auc_score(cases.y, finished(self.visit).model.predict_proba(cases)), 3)


def two_that_matter():
    frame = measurements(2000, 8).drop(columns="y")
    return with_outcome(frame, 1.5 * frame.x5 + 1.2 * frame.x2)


def test_names_values_and_refusals_stay_text():
    name = '"><img src=x>'
    page = Page(subscribers().rename(columns={"plan": name}).replace({"basic": "<i>"}))
    page.edit("yes", "a<u>")
    page.edit("no", "<s>")
    html = page.html(**{name: "<q>"})
    assert 'aria-label="Use &#34;&gt;&lt;img src=x&gt;" checked' in html
    for tag in ("img src=x", "i", "u", "q", "s"):
        assert f"&lt;{tag}&gt;" in html
        assert f"<{tag}>" not in html


def test_the_score_is_that_of_the_own_run_and_says_what_a_tick_changed():
    page = Page(customers())
    before = page.auc()
    assert f"Test score {before:.3f} AUC of your run on 100 test rows" in page.text()
    page.edit("use", False, column=0)
    assert f"Test score {page.auc():.3f} −{before - page.auc():.3f} without age" in page.text()
    page.visit.change(lambda work: with_column_name(work, "age", "years"))
    assert "without years" in page.text()
    page.visit.change(lambda work: work.tuned(iterations=1, learning_rate=1e-5, start={"income": 1e-5}))
    assert f"Test score {page.auc():.3f} AUC" in page.text()
    assert "An exact fit with no penalty scores" in page.text()


def test_without_test_rows_the_score_says_so():
    page = Page(customers())
    page.visit.change(lambda work: work.tuned(test_share=0))
    assert "Training score" in page.text()


def test_the_few_that_matter_are_kept_in_one_click():
    page = Page(two_that_matter())
    adds = logreg.rank_columns(page.visit.work.data)
    assert f"{adds.x5 / adds.sum():.0%}" in page.text()
    assert "Keep the few that matter 2 columns score" in page.text()
    page.edit("few")
    assert page.visit.work.data.features == ["x2", "x5"]
    assert "without 6 columns" in page.text()
    assert "Keep the few" not in page.text()


def test_rows_come_in_the_order_of_the_ranking_unless_it_is_held():
    page = Page(two_that_matter())
    assert page.rows()[:2] == ["x5", "x2"]
    page.edit("use", False, column=5)
    page.order.held_for = page.visit.work.choices
    assert page.rows()[:2] == ["x5", "x2"]
    page.order.held_for = None
    assert page.rows()[:: len(page.rows()) - 1] == ["x2", "x5"]


@pytest.mark.parametrize(("answer", "features"), [("Drop x0", 3), ("Yes, keep it", 4)])
def test_a_dominant_column_is_asked_about_until_it_is_answered(answer, features):
    frame = measurements(1000, 4).drop(columns="y")
    page = Page(with_outcome(frame, 2 * frame.x0 + 0.2 * frame.x1))
    (message,) = set(re.findall(r'data-message="(.*?)"', page.html()))
    assert "Would you know this before acting?" in message
    page.edit("offer", answer, message=message)
    assert "Would you know" not in page.text()
    assert len(page.visit.work.data.features) == features


def test_each_skewed_number_has_its_own_offer_of_a_log_scale():
    frame = measurements(2000).drop(columns="y")
    page = Page(with_outcome(frame, frame.x0 - frame.x1).assign(x0=np.exp(1.5 * frame.x0), x1=np.exp(1.5 * frame.x1)))
    assert sorted(re.findall(r"Use a log scale for (\w+)", page.html())) == ["x0", "x1"]
    page.edit("kind", "log", column=0)
    assert re.findall(r"Use a log scale for (\w+)", page.html()) == ["x1"]
    assert "with x0 read another way" in page.text()


def test_one_column_and_one_class_among_the_test_rows_are_drawn():
    assert "Keep the few" not in Page(measurements(columns=1)).text()
    assert "score" in Page(measurements(40).assign(y=np.arange(40) < 2)).text()
