"""Zeros and wild values that stay as written, but put the verdict in doubt."""

import numpy as np
import pandas as pd
import pytest

import logreg
from tests.data.ages import (
    AGE,
    RANDOM,
    ROWS,
    Y,
    assert_fits_as,
    filled,
    fired,
    prepared,
    taking_offer,
    with_first,
)


def test_a_fill_value_that_is_kept_as_a_number_is_in_doubt():
    assert fired(prepared(with_first(AGE, *[-3.4028235e38] * 20), codes=None)) == ["wild_value"]


@pytest.mark.parametrize(
    ("name", "values"), [("balance", AGE - 21), ("dose", np.where(AGE > 50, 1, -1)), ("age", with_first(AGE, -1))]
)
def test_minus_one_beside_zero_as_a_level_or_once_raises_no_doubt(name, values):
    assert not fired(prepared(values, name))


@pytest.mark.parametrize(
    ("name", "values", "kind", "count"),
    [
        ("bmi", with_first(RANDOM.normal(30, 7, ROWS).clip(15), *[0] * 20), "zeros", 20),
        ("reading", with_first(RANDOM.normal(120, 15, ROWS), *[0] * 8), "zeros", 8),
        ("age", with_first(AGE, 1985), "wild_value", 1),
        ("age", with_first(AGE, *[-1] * 25), "wild_value", 25),
        ("age", with_first(AGE, 1985, 1990), "wild_value", 2),
        ("age", with_first(AGE, 999), "wild_value", 1),
        ("celsius", with_first(AGE - 40, *[-999] * 12), "wild_value", 12),
        *(
            ("age", with_first(AGE, *[code] * 15, *[other] * 10), "wild_value", 25)
            for code, other in ((-999, -998), (999, 998), (-9, -8), (-9, -1), (999, -998), (888, 777))
        ),
        ("height", with_first(AGE * 40 - 900, *[-32768] * 20), "wild_value", 20),
        ("reading", with_first(AGE, *[1e5] * 20), "wild_value", 20),
        *(
            ("reading", with_first(AGE, *[1e5] * 10, *others), "wild_value", 10 + len(others))
            for others in ([5e4], [2e5] * 10, [-1e5] * 10)
        ),
        ("age", with_first(AGE, *[999] * 20, 1985), "wild_value", 21),
        ("celsius", with_first(AGE - 40, *[-999] * 12, *[-998] * 8), "wild_value", 20),
    ],
)
def test_a_doubtful_value_is_named_and_one_click_makes_it_a_gap(name, values, kind, count):
    data = prepared(values, name)
    assert fired(data) == [kind]
    assert_fits_as(data, values)
    cured = taking_offer(data, kind)
    assert not fired(cured)
    assert_fits_as(cured, filled(values, np.arange(ROWS) < count))
    assert taking_offer(cured, "chosen_gap").choices == data.choices


@pytest.mark.parametrize("rows", [20, 400])
def test_a_remote_value_is_named_in_any_number_of_rows_and_is_not_called_skew(rows):
    data = prepared(np.where(np.argsort(np.argsort(-AGE)) < rows, 1e6, AGE))
    assert [notice.kind for notice in data.notices] == ["wild_value"]


@pytest.mark.parametrize("seed", range(10))
def test_honest_zeros_and_long_tails_raise_no_doubt(seed):
    random = np.random.default_rng(seed)
    some = random.random(ROWS) < 0.9
    columns = {
        "a": random.poisson(3, ROWS),
        "b": random.poisson(0.05, ROWS),
        "c": some.astype(int),
        "d": some * random.lognormal(5, 1, ROWS),
        "e": random.lognormal(0, 2, ROWS),
        "f": random.pareto(1.2, ROWS),
        "g": random.standard_t(3, ROWS),
        "hours_worked": some * random.normal(40, 5, ROWS),
        "salary": some * random.normal(5e4, 5e3, ROWS),
    }
    assert not fired(logreg.prepare(pd.DataFrame(columns | {"y": Y}), "y"))


@pytest.mark.parametrize("rows", [10, 20, 29])
def test_a_wild_value_is_named_in_a_short_table(rows):
    def short(values):
        return logreg.prepare(pd.DataFrame({"age": values[:rows], "y": np.arange(rows) % 2}), "y", test_share=0)

    assert taking_offer(short(with_first(AGE, 1985)), "wild_value").encoder.columns[0].gaps == (1985,)
    assert not fired(short(AGE))
    assert not fired(short(3.0 ** np.arange(rows)))
