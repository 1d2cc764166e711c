"""Dates, read as days."""

import numpy as np
import pandas as pd
import pytest

from logreg.data.dates import DateFormat, as_days
from tests.data.one_column import RANDOM, ROWS, drawn, notice, taking, ticked


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%y-%m-%d", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"),
        *("%a, %d %b %Y", "%Y/%m/%d %H:%M", "%m/%d/%y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ", "%Y年%m月%d日"),
    ],
)
def test_a_ticked_date_is_days(form):
    days = np.random.default_rng(2).integers(18_000, 19_500, ROWS)
    data = ticked(pd.to_datetime(days, unit="D").strftime(form))
    assert data.encoder.read(data.table.frame)[0].tolist() == days.tolist()
    assert not any(each.serious for each in data.notices)


def test_moments_stamps_and_periods_are_days():
    days = {"1970-01-02 12:00": 1.5, "1970-01-02T12:00:00+06:00": 1.25, "Feb 1970": 31, "1970-02": 31, "1970 Q2": 90}
    assert as_days(pd.Series(list(days)), DateFormat()).tolist() == list(days.values())
    assert as_days(pd.Series([45292, 20240101, 1704067200, 1704067200_000]), DateFormat()).tolist() == [19723] * 4
    assert as_days(pd.Series(pd.to_datetime(["2024-01-01"])), DateFormat()).tolist() == [19723]
    assert np.isnan(as_days(pd.Series(["2023-02-30", "03/04/2024", "soon", None, "13/13/2020"]), DateFormat())).all()


def test_short_years_of_birth_stay_in_one_run():
    born = pd.to_datetime(RANDOM.integers(-11_000, 13_000, ROWS), unit="D")
    data = ticked(born.strftime("%d/%m/%y"))
    assert data.encoder.read(data.table.frame)[0].tolist() == (born - pd.Timestamp(0)).days.tolist()


def test_dates_that_could_be_either_way_are_a_doubt_until_the_user_says():
    data = ticked(["03/04/2024", *drawn(range(1, 13), range(1, 13), form="{:02}/{:02}/2024")])
    doubt = notice(data, "date_order")
    assert doubt.serious
    assert "03/04/2024 is read as 4 Mar 2024" in doubt.message
    for offer, day in zip(doubt.offers, ("2024-04-03", "2024-03-04"), strict=True):
        settled = taking(data, offer)
        assert not notice(settled, "date_order")
        assert settled.encoder.read(data.table.frame)[0][0] == (pd.Timestamp(day) - pd.Timestamp(0)).days


def test_dates_in_both_orders_are_a_doubt():
    data = ticked(["12/25/2024", *drawn(range(1, 29), range(1, 13), form="{}/{}/2024")])
    assert "12/25/2024 has the month first" in notice(data, "date_order").message
    assert data.encoder.irregular(data.table.frame).iloc[0] == "day and month the other way round in x"
