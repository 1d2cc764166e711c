"""Frames of any dtype, and new rows read as the training file was."""

import json
from dataclasses import asdict
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from logreg.data.preparing import prepare
from logreg.data.reading import read_table
from logreg.errors import InputError
from logreg.model.solution import solve

RANDOM = np.random.default_rng(0)
Y = RANDOM.integers(2, size=60)


def table(*cells, separator=";"):
    lines = (f"{cell}{separator}{at // 4 % 2}" for at, cell in enumerate(cells))
    return read_table("\n".join([f"x{separator}y", *lines]).encode())


def values(training, frame, **options):
    encoder = prepare(table(*training * 10), "y", **options).encoder
    column, (read,) = encoder.columns[0], encoder.read(frame)
    return [column.levels[at] for at in read] if hasattr(column, "levels") else read.tolist()


@pytest.mark.parametrize(
    ("training", "second", "expected"),
    [
        (["0", "1", "2", "3+"], ["2", "0", "1"], ["2", "0", "1"]),
        (["007", "012", "100"], ["100", "007"], ["100", "007"]),
        (["01", "02", "x"], ["02", "01"], ["02", "01"]),
        (["None", "1", "2+", "2+"], ["None", "1"], ["None", "1"]),
        (["10%", "20%", "other"], ["20%", "10%"], ["20%", "10%"]),
        (["basic", "Plus", "team"], ["PLUS", " Basic"], ["Plus", "basic"]),
        (["1,200.5", "3.5", "9"], ["1,234", "5"], [1234, 5]),
        (["1.200,5", "3,5", "9"], ["1.234", "5", "5.000"], [1234, 5, 5000]),
        (["1,5", "3,5", "9"], ["1,234", "1,200"], [1.234, 1.2]),
        (["1.5", "3.5", "9"], ["1.200", "5"], [1.2, 5]),
        (["1.5", "3.5", "9"], ["007", "3+"], [7, 3]),
    ],
)
@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_second_file_is_read_as_the_first_was(training, second, expected, separator):
    frame = table(*second, separator=separator).frame
    assert values(training, frame) == expected
    assert values(training, frame.iloc[::-1]) == expected[::-1]


def test_edited_cells_are_taken_as_they_stand():
    frame = table("1.234", "2.345").frame
    frame.loc[0, "x"] = 7.5
    assert values(["1,5", "3,5", "9"], frame)[0] == 7.5


def test_a_plain_frame_is_read_as_the_file_was():
    assert values(["1,5%", "3,5%", "9%"], pd.DataFrame({" X": ["2,5 %", "1,234%", 1.2]})) == [0.025, 0.01234, 1.2]
    assert values(["$1,500.5", "$3", "$9"], pd.DataFrame({"x": ["$1,234", "($2)"]})) == [1234, -2]
    assert values(["007", "012", "100"], pd.DataFrame({"x": [12.0, 7.0]})) == ["012", "007"]


def test_a_kind_can_be_changed_both_ways():
    assert values(["36 months", "60 months", "3+"], table("48 months", "3+").frame, numeric=["x"]) == [48, 3]
    assert values(["10", "2", "3"], table("2.0", "10.0").frame, categorical=["x"]) == ["2", "10"]
    with pytest.raises(InputError, match="no numbers"):
        values(["a", "b", "c"], None, numeric=["x"])


def test_what_had_to_be_filled_is_told_row_by_row():
    encoder = prepare(pd.DataFrame({"x": RANDOM.normal(size=60), "plan": ["a", "b"] * 30, "y": Y})).encoder
    new = pd.DataFrame({"x": [1, None, "many", "NA"], "plan": ["A", "c", None, "b"]}, index=[9, 9, 2, 1])
    notes = encoder.irregular(new)
    assert notes.index.equals(new.index)
    assert notes.tolist() == ["", "gap in x; new value in plan", "not a number in x; gap in plan", "gap in x"]


def test_any_dtype_name_and_index():
    numbers = RANDOM.integers(1, 9, 60)
    gap = np.arange(60) == 3
    columns = [
        pd.Series(numbers, dtype="Int64").mask(gap),
        pd.Series(np.where(gap, np.inf, numbers)),
        pd.Series([Decimal(int(number)) for number in numbers]).mask(gap),
        pd.Series([f"${number}" for number in numbers], dtype=object).mask(gap),
        pd.Series(numbers, dtype="float[pyarrow]").mask(gap),
        pd.Series(numbers > 4),
        pd.Series(numbers > 4, dtype="boolean").mask(gap),
        pd.Series(pd.Categorical(numbers % 2, categories=[0, 1, 5])),
        pd.Series([[number % 2] for number in numbers.tolist()]),
        pd.Series(pd.date_range("2020-01-01", periods=60, tz="UTC")),
        pd.Series(Y == 1),
    ]
    frame = pd.concat(columns, axis=1).set_axis([0, 0, 1.5, ("a", "b"), None, *"bcdef", 7], axis=1)
    frame.index = ["same"] * 60
    data = prepare(frame, target=7, test_share=0)
    assert data.encoder.term_names[6:] == ["b=True", "c=True", "d=1", "e=[1]"]
    assert data.train.labels.tolist() == Y.tolist()
    for read in data.encoder.read(frame)[:5]:
        assert read.tolist() == np.where(gap, np.median(numbers[~gap]), numbers).tolist()
    np.testing.assert_array_equal(data.encoder.encode(frame), data.train.rows)
    assert json.loads(json.dumps(asdict(data.encoder)))["degree"] == 1


def test_too_many_terms_or_cells_are_refused():
    wide = pd.DataFrame(RANDOM.normal(size=(60, 70))).assign(y=Y)
    with pytest.raises(InputError, match="2,000 terms"):
        prepare(wide, degree=2)
    long = pd.DataFrame(RANDOM.normal(size=(60_000, 7))).assign(y=np.tile(Y, 1000))
    with pytest.raises(InputError, match="100,000,000"):
        prepare(long, degree=6)


def test_a_frame_carries_only_a_few_plain_facts():
    frame = table(*(f"{1 + at / 1000:.3f}" for at in range(5000))).frame
    assert json.loads(frame.attrs["logreg"])["x"] == [".", True, [], None, [], False]


@pytest.mark.parametrize(
    ("training", "second", "expected"),
    [
        (["1.200,5", "3,5", "9"], ["1.234", "5", "2.000"], [1234, 5, 2000]),
        (["None", "1", "2+", "2+"], ["None", "1"], ["None", "1"]),
    ],
)
def test_a_long_regular_frame_is_read_as_the_first_was_under_any_index(training, second, expected):
    frame = table(*second * 3000).frame
    assert values(training, frame.set_index(frame.index.astype(str))) == expected * 3000
    assert values(training, frame.iloc[::-1].reset_index(drop=True)) == expected[::-1] * 3000


@pytest.mark.parametrize(
    ("training", "second", "meant"),
    [
        (["1,5", "3,5", "9"], [f"{1 + at / 1000:.3f}" for at in range(3000)], range(1000, 4000)),
        (["None", "1", "2+", "2+", "2+"], ["None", "", "1"] * 3000, ["None", None, "1"] * 3000),
    ],
    ids=["marks", "words"],
)
def test_where_the_frame_cannot_tell_it_is_refused_and_the_table_can(training, second, meant):
    model, cases = solve(prepare(table(*training * 11), "y")).model, table(*second)
    with pytest.raises(InputError, match="instead of its frame"):
        model.predict_proba(cases.frame)
    assert np.array_equal(model.predict_proba(cases), model.predict_proba(pd.DataFrame({"x": meant})))


def test_a_word_and_a_number_can_be_the_target():
    cases = table(*["None", "1", "", "1"] * 10)
    for source in (cases, cases.frame):
        data = prepare(source, "x", "1", ["y"])
        assert (data.classes.no, data.rows_in_use) == ("None", 30)


def test_a_gap_does_not_put_a_proven_decimal_mark_in_doubt():
    assert values(["1,5", "3,5", "9"], table("1.234", "2.5", "NA").frame)[:2] == [1.234, 2.5]


def test_an_edit_leaves_the_other_cells_as_they_were_written():
    frame = table("1.234", "2.345").frame
    frame.loc[0, "x"] = 7.5
    assert values(["1,5", "3,5", "9"], frame) == [7.5, 2345]
