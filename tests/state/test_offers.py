"""One click undoes what a rule decided, or cures what it doubted."""

import numpy as np
import pytest

from logreg.data.notices import Severity
from logreg.screens.playground.scene import playground_scene
from logreg.stage.panels.notices import notices_of
from logreg.stage.scene import Request, pack
from logreg.state.address import to_query
from logreg.state.offers import with_offer
from logreg.state.visit import Visit
from tests.samples import customers
from tests.visits import linked, settled, with_upload

GREEN = b'"style": "good"'


def take(visit, severity, kind):
    [notice] = [notice for notice in notices_of(visit.work.data, severity) if notice.kind == kind]
    for _ in range(2):
        assert visit.change(lambda work: with_offer(work, notice.message, notice.offers[0].label))


def drawn(visit):
    return settled(visit, lambda results: pack(playground_scene(results, Request())))


def test_zeros_in_several_columns_keep_the_verdict_from_green_until_one_click_makes_them_gaps():
    frame, random = customers(), np.random.default_rng(1)
    for name, usual in (("bmi", 28), ("glucose", 120)):
        frame.insert(0, name, np.where(random.random(400) < 0.03, 0, random.normal(usual, usual / 9, 400).round(1)))
    visit = with_upload(frame)
    before = visit.work
    assert GREEN not in drawn(visit) and b"but the table is in doubt" in drawn(visit)
    take(visit, Severity.DOUBT, "zeros")
    assert dict(visit.work.choices.gaps) == {"bmi": (0,), "glucose": (0,)}
    assert GREEN in drawn(visit)
    take(visit, Severity.DECISION, "chosen_gap")
    assert visit.work.recipe == before.recipe


def test_a_subject_rule_is_undone_in_one_click():
    visit = with_upload(customers().assign(patient_id=np.arange(400) // 5))
    take(visit, Severity.DECISION, "hold_out")
    assert visit.work.choices.hold_out == "random"
    assert len(visit.history.past) == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"hold_out": "groups", "hold_out_by": "Body mass (g)"},
        {"codes": None, "missing_terms": None, "counts": None, "gaps": (("Body mass (g)", (3800, 3700.0)),)},
        {"target": "Species", "positive": ("Adelie",), "negative": ("Chinstrap",)},
    ],
)
def test_a_link_holds_the_rules(changes):
    visit = linked("data=penguins")
    assert visit.change(lambda work: work.chosen(work.choices.but(**changes)))
    again = Visit.of_link(to_query(visit.work))
    assert (again.notes, again.work.choices) == ([], visit.work.choices)
