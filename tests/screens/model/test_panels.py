import numpy as np
import pytest

import logreg
from logreg.numerics.resumable import completed
from logreg.screens.model.effects import weighing_effects
from logreg.screens.model.weight_table import p_text, ratio_text, weight_text
from logreg.screens.model.what_if import find_row, training_spans
from tests.subscribers import subscribers

FRAME = subscribers()


def test_a_value_that_repeats_another_column_is_collinear():
    support = np.where(FRAME.plan == "première", "included", np.where(np.arange(len(FRAME)) % 3, "none", "paid"))
    data = logreg.prepare(FRAME.assign(support=support), "left", "yes")
    plan = next(
        each for each in completed(weighing_effects(logreg.solve(data).model, data)) if each.column.name == "plan"
    )
    assert plan.collinear_at("première")
    assert not plan.collinear_at("basic")


def test_a_row_is_found_by_its_id_or_its_number():
    data = logreg.prepare(FRAME.assign(customer_id=[f"c{at}" for at in range(len(FRAME))]), "left", "yes")
    assert (find_row(data, " c41 "), find_row(data, "1")) == (41, 0)
    for typed in ("0", "801", "c800", "²"):
        with pytest.raises(logreg.InputError, match="1 to 800"):
            find_row(data, typed)


def test_an_id_that_ends_in_point_zero_is_found_as_typed():
    data = logreg.prepare(FRAME.assign(part_id=[f"v{at}.0" for at in range(len(FRAME))]), "left", "yes")
    assert find_row(data, "v41.0") == 41


def test_spans_are_those_of_the_training_rows():
    data = logreg.prepare(FRAME, "left", "yes", test_share=0.9)
    bill, spans = FRAME.bill.iloc[data.train_rows], training_spans(data)
    assert spans["bill"] == (bill.min(), bill.max(), False)
    assert spans["months"].whole


def test_small_figures_keep_their_digits():
    assert [weight_text(each) for each in (-3.98997907, 0.00226443, 3.03345e-6)] == [
        "-3.989979",
        "0.002264",
        "3.0335e-06",
    ]
    assert [ratio_text(each) for each in (2.234545, 1.00000303, np.inf)] == ["2.2345", "1.0000030", "infinite"]
    assert p_text(1e-30) == "< 0.0001"
