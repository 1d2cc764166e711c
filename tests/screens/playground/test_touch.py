"""The line that is dragged, and the table that is drawn."""

from urllib.parse import parse_qs, urlencode

import numpy as np
import pytest
import statsmodels.api as sm

import logreg
from logreg.data.drawing import MOST_DOTS
from logreg.export.script import repeat_script
from logreg.numerics.resumable import completed
from logreg.screens.playground.scene import applied, playground_scene
from logreg.stage.backdrop import placing_rows
from logreg.stage.scene import Request, pack
from logreg.state.address import to_query
from logreg.state.renaming import with_column_name
from logreg.state.visit import Visit
from tests.samples import customers, measurements
from tests.visits import finished, linked, settled, with_upload


def touch(visit, gesture=None, **changes):
    changes = {name.replace("_", " "): value for name, value in changes.items()}
    return visit.change(lambda work: applied(work, changes), gesture)


def plane_of(visit):
    return completed(placing_rows(visit.work.data, visit.work.view.pair)).plane


def shown(visit):
    return settled(visit, lambda results: pack(playground_scene(results, Request()))).decode(errors="ignore")


@pytest.mark.parametrize("query", ["data=tumours", "standardize=off", "threshold=0.2"])
def test_a_dragged_line_passes_through_its_handles_with_the_best_steepness(query):
    visit = linked(query)
    assert touch(visit, line=[[12, 30], [18, 10]])
    run, threshold = finished(visit), visit.work.settings.threshold
    start, level = run.data.encoder.to_file_units @ run.weights[0], np.log(threshold / (1 - threshold))
    assert [start @ [1, 12, 30], start @ [1, 18, 10]] == pytest.approx([level, level], abs=1e-8)
    cells = run.data.table.frame.iloc[run.data.train_rows]
    distances = 20 * (cells.Radius - 12) + 6 * (cells.Texture - 30)
    offset = np.full(len(cells), level)
    best = sm.GLM(run.data.train.labels, distances, sm.families.Binomial(), offset=offset).fit()
    assert run.train_loss[0] == pytest.approx(-best.llf / len(cells), rel=1e-6)
    assert visit.work.from_start


def test_the_curve_of_one_column_crosses_where_it_is_put():
    touch(visit := linked("data=hours"), line=[[7, 0.5]])
    intercept, slope = (weight for _, weight in visit.work.settings.start)
    assert -intercept / slope == pytest.approx(7) and slope > 0


def test_in_the_view_of_all_columns_the_line_is_where_it_was_put():
    touch(visit := with_upload(), line=[[-1, -1], [1, 0.5]])
    plane, weights = plane_of(visit), finished(visit).weights[0]
    x, y = (nodes.ravel() for nodes in np.meshgrid(plane.across.nodes, plane.up.nodes))
    ratios = (plane.node_rows @ weights) / (1.5 * (x + 1) - 2 * (y + 1))
    assert ratios == pytest.approx(np.full(4, ratios[0]))


def test_two_handles_in_one_place_and_a_curved_boundary_change_nothing():
    for query, line in (("data=tumours", [[15, 20], [15, 20]]), ("data=ring", [[0, 0], [1, 1]])):
        touch(visit := linked(query), line=line)
        assert visit.history.past == ()


def test_a_copy_is_edited_within_still_axes_and_the_table_is_not():
    visit = linked()
    real, cells = visit.work.source.table, visit.work.source.table.frame.copy()
    touch(visit, copy=True)
    before = plane_of(visit)
    assert visit.work.source.table.frame.shape == (569, 3)
    touch(visit, dot_0=[1000, 20, 0], dot_1=None, dot_9000=[10, 10, 1])
    after, frame = plane_of(visit), visit.work.source.table.frame
    assert (after.across.low, after.across.high) == (before.across.low, before.across.high)
    assert (len(frame), frame.Radius[0], frame.Diagnosis[0]) == (569, after.across.high, "benign")
    exact = sm.Logit(frame.Diagnosis == "malignant", sm.add_constant(frame[["Radius", "Texture"]])).fit(disp=0)
    assert finished(visit).train_loss[-1] == pytest.approx(-exact.llf / 569, rel=1e-4)
    assert real.frame.equals(cells) and visit.work.on_table("tumours").source.table is real


def test_a_blank_sheet_shows_no_result_until_it_has_both_colours():
    visit = linked("data=drawn")
    touch(visit, dot_1=[2, 2, 1], dot_2=[3, 2, 1])
    assert "Paint some dots" in shown(visit) and "caught" not in shown(visit)
    touch(visit, dot_3=[8, 8, 0])
    assert "caught" in shown(visit) and visit.work.data.notices == ()
    touch(visit, clear=True)
    assert visit.work.source.is_blank and to_query(visit.work) == {"data": ["drawn"]}


def test_a_small_drawing_fits_in_a_link_and_can_be_renamed():
    touch(visit := linked("data=penguins"), copy=True)
    visit.change(lambda work: with_column_name(work, "Body mass (g)", "Mass"))
    touch(visit, dot_7000=[15, 3000, 1])
    address = urlencode(to_query(visit.work), doseq=True)
    again = Visit.of_link(parse_qs(address))
    assert len(address) < 2000 and again.notes == []
    assert again.work.source.table.frame.equals(visit.work.source.table.frame)
    assert again.work.source.table.frame.Mass.iloc[-1] == pytest.approx(3000, abs=2)


def test_a_copy_of_an_own_file_stays_out_of_the_address():
    touch(visit := with_upload(customers().drop(columns="plan")), copy=True)
    touch(visit, line=[[30, 20_000], [60, 40_000]])
    assert to_query(visit.work) == {"data": ["drawn"]}


@pytest.mark.parametrize(
    "query", ["dots=é", "dots=AAAA&axes=x:1:1&axes=y:0:1", "dots=AAAA&axes=x", "dots=AAAA&classes=a"]
)
def test_a_damaged_drawing_opens_as_a_blank_sheet(query):
    visit = linked(f"data=drawn&{query}")
    assert visit.work.source.is_blank and "dots" in visit.notes[0]


def test_a_full_sheet_refuses_another_dot():
    touch(visit := with_upload(measurements(5000, columns=2)), copy=True)
    full = visit.work
    assert not touch(visit, dot_9000=[0, 0, 1], dot_9001=[0, 0, 1])
    assert visit.work is full and f"{MOST_DOTS:,} dots" in visit.refusal.message


def test_the_script_of_a_drawing_holds_its_dots():
    touch(visit := linked(), copy=True)
    run, names = finished(visit), {}
    exec(repeat_script(run.model, run.data, None), names)
    assert names["model"].coefficients.to_dict() == pytest.approx(run.model.coefficients.to_dict())
    assert logreg.evaluate(names["model"], names["data"]).auc > 0.9
