"""Lengths of time, and times of day."""

import io
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.durations import as_seconds, duration_text
from logreg.data.preparing import as_table
from tests.callers import clock
from tests.data.one_column import RANDOM, ROWS, drawn, notice, read, ticked, with_answer


def test_durations_are_read_as_seconds():
    seconds = {
        **{"38:52": 2332, "1:02:03": 3723, "0:07.25": 7.25, "125:00": 7500, "-1:30": -90, "95": 95, "2:30 PM": 52200},
        **{"1h 5m": 3900, "1h05": 3900, "45 min": 2700, "1.5 Hours": 5400, "2 days, 3 hrs": 183600, "PT1M30S": 90},
        **{"1 day, 14:52:00": 139920, "0 days 00:01:05": 65, "250ms": 0.25, "1,5 h": 5400},
    }
    assert as_seconds(pd.Series(list(seconds))).tolist() == list(seconds.values())
    assert np.isnan(as_seconds(pd.Series(["16:9", "1:75", "DNF", "p", "", None, "1-2 hours", "3 months"]))).all()
    assert as_seconds(pd.Series(map(duration_text, seconds.values()))).tolist() == list(seconds.values())


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("x", ["38:52", *map(clock, RANDOM.integers(10, 3500, ROWS))], 2332),
        ("x", ["1:02:03", *map(clock, RANDOM.integers(10, 9000, ROWS))], 3723),
        ("wait", ["3:05", "DNF", *map(clock, RANDOM.integers(10, 600, ROWS))], 185),
        ("sleep hours", ["7:30", *map(clock, RANDOM.integers(240, 600, ROWS))], 27000),
        ("x", ["1h 5m", *drawn(range(4), range(60), form="{}h {}m")], 3900),
        ("x", ["PT90S", *drawn(range(1, 300), form="PT{}S")], 90),
        ("x", ["2 hours", *drawn(range(1, 60), ["min", "hours"], form="{} {}")], 7200),
    ],
)
def test_plain_durations_are_used_by_default(name, cells, first):
    data = logreg.prepare(read(with_answer(cells, name)), "y")
    assert data.encoder.read(data.table.frame)[0][0] == first
    assert notice(data, "duration").column == name


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", drawn(range(24), range(60), form="{:02}:{:02}")),
        ("time", drawn(range(8, 18), range(60), range(60), form="{}:{:02}:{:02}")),
        ("shift start", drawn(range(24), range(60), form="{:02}:{:02}")),
        ("x", drawn(range(1, 13), range(60), ["am", "pm"], form="{}:{:02} {}")),
        ("x", drawn(["50:50", "60:40", "70:30", "80:20"], form="{}")),
        ("x", drawn(["1:10", "1:20", "1:40", "1:80"], form="{}")),
        ("x", drawn(["16:9", "4:3", "21:9"], form="{}")),
        ("x", drawn(range(18, 36), range(18, 36), form="{}:{}")),  # handball
        ("odds", drawn(range(1, 50), range(10, 60), form="{}:{}")),
        ("x", drawn(["1d", "1w", "2w", "1m", "3m", "6m"], form="{}")),
        ("x", drawn(range(1, 90), form="{} min")),
        ("x", drawn(["20s", "30s", "40s"], form="{}")),
    ],
)
def test_clock_times_ratios_and_scores_are_no_durations(name, cells):
    data = logreg.prepare(read(with_answer(cells, name)), "y")
    assert "duration" not in [column.kind for column in data.encoder.columns]


def test_a_ticked_time_of_day_counts_from_midnight_and_says_so():
    data = ticked(["14:30", *drawn(range(24), range(60), form="{:02}:{:02}")])
    assert data.encoder.read(data.table.frame)[0][0] == 52200
    assert "times of day, counted from midnight: 14:30 is 14h 30m" in notice(data, "duration").message


def test_timedeltas_of_a_frame_and_of_a_workbook_are_durations():
    import openpyxl

    lengths = [timedelta(seconds=int(each)) for each in RANDOM.integers(60, 200_000, ROWS)]
    frame, book, saved = with_answer(lengths), openpyxl.Workbook(), io.BytesIO()
    for row in (list(frame), *zip(lengths, frame.age, frame.y, strict=True)):
        book.active.append(row)
    book.save(saved)
    for table in (as_table(frame), logreg.read_table(saved.getvalue())):
        seconds = logreg.prepare(table, "y").encoder.read(table.frame)[0]
        assert seconds == pytest.approx([each.total_seconds() for each in lengths])
