"""Several answers in one cell."""

import numpy as np
import pytest

import logreg
from logreg.data.feature_kinds import usual_kind
from logreg.data.tokens import answers_in
from tests.callers import CHANNELS
from tests.data.one_column import FIRST, LAST, ROWS, drawn, read, with_answer


def test_answers_are_cut_at_their_separator_alone():
    assert answers_in(" Social (X, Y),Shop, ,", ",") == ["Social (X, Y)", "Shop"]
    assert answers_in("Yes, often;No", ";") == ["Yes, often", "No"]
    assert (answers_in("['a b', 'c']", ","), answers_in("[]", ",")) == (["a b", "c"], [])


@pytest.mark.parametrize("separator", [", ", ";", " | "])
@pytest.mark.parametrize("options", [CHANNELS, CHANNELS[:3], ("1", "2", "3", "4", "5"), tuple("ABCDEFGHIJKL")])
def test_several_answers_are_a_tick_each(separator, options):
    held = np.random.default_rng(3).random((ROWS, len(options))) < 0.4
    cells = [separator.join(np.array(options)[row]) or None for row in held]
    data = logreg.prepare(read(with_answer(cells)), "y", standardize=False)
    assert data.encoder.columns[0].tokens == options
    assert (data.encoder.encode(data.table.frame)[:, 1:-1] == held).all()


@pytest.mark.parametrize(
    "cells",
    [
        drawn(LAST, FIRST, form="{}, {}"),
        drawn(LAST, FIRST, ["", "", ", Jr."], form="{}, {}{}"),
        drawn(range(1, 9), ["High St", "Mill Rd"], ["", "Flat 2, "], ["Leeds", "York"], form="{2}{0} {1}, {3}, UK"),
        drawn(["1,200", "200", "1,500", "500", "2,200", "1", "none given"], form="{}"),
        drawn(["Yes, often", "Yes, sometimes", "No, never", "No", "Yes"], form="{}"),
        drawn(["Paris, France", "Lyon, France", "France", "Paris", "Rome, Italy", "Italy", "Lyon"], form="{}"),
        drawn(["Married, spouse present", "Married, spouse absent", "Single", "Widowed"], form="{}"),
        drawn(["Farming, forestry, fishing", "Sales", "Arts, design", "Legal"], form="{}"),
        drawn(["$10,000 to $19,999", "$20,000 to $29,999", "Under $10,000"], form="{}"),
        drawn(range(5), range(5), form="{}; {}"),
    ],
)
def test_other_commas_are_no_list_of_answers(cells):
    assert usual_kind(read(with_answer(cells)), "x") != "answers"


def test_answers_that_were_read_as_decimals_are_refused_with_the_cure():
    cells = np.random.default_rng(0).choice(["1,3", "2", "1,10", "2,3", "1"], ROWS)
    with pytest.raises(logreg.InputError, match="a space after each comma"):
        logreg.prepare(read(with_answer(cells)), "y", kinds={"x": "answers"})
    spaced = read(with_answer(np.char.replace(cells, ",", ", ")))
    assert set(logreg.prepare(spaced, "y", kinds={"x": "answers"}).encoder.columns[0].tokens) == {"1", "2", "3", "10"}
