"""Files as programs export them, against the table that they were made from."""

import io
import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest

import logreg

ROWS = 120


@pytest.fixture
def clean():
    random = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "age": random.integers(18, 80, ROWS),
            "balance": random.normal(0, 4000, ROWS).round(2),
            "plan": np.repeat(["basic", "plus", "pro max"], ROWS // 3),
            "churn": random.choice(["yes", "no"], ROWS),
        }
    )


def read(text):
    return logreg.read_table(text.encode() if isinstance(text, str) else text)


def assert_reads_as(text, frame):
    pd.testing.assert_frame_equal(read(text).frame, frame, check_dtype=False)


def saved(book):
    book.save(raw := io.BytesIO())
    return raw.getvalue()


def fill(sheet, frame):
    for row in [list(frame), *frame.to_numpy().tolist()]:
        sheet.append(row)


def test_lined_up_columns_keep_their_blanks_and_their_words(clean):
    clean.loc[[3, 30], "balance"] = np.nan
    assert_reads_as(clean.to_string(index=False, na_rep=""), clean)


def test_some_rows_in_quotes_as_a_whole_are_rows(clean):
    lines = clean.to_csv(index=False).splitlines()
    assert_reads_as("\n".join(f'"{line}"' if at % 9 == 8 else line for at, line in enumerate(lines)), clean)
    with pytest.raises(logreg.InputError, match="in quotes as a whole"):
        read("\n".join(f'"{line}"' for line in lines))


def test_parts_that_do_not_match_are_refused(clean):
    top = clean[:90].to_csv(index=False)
    with pytest.raises(logreg.InputError, match="after 90 rows, with its columns in another order"):
        read(top + clean[90:][["balance", "age", "plan", "churn"]].to_csv(index=False))
    with pytest.raises(logreg.InputError, match="from comma to semicolon on line 92"):
        read(top + clean[90:].to_csv(index=False, header=False, sep=";"))


@pytest.mark.parametrize("form", ["Fr. {:,.2f}", "{:.2f} Kč", "{:.2f} kr.", "NZ${:.2f}", "{:.2f} EUR", "'{:+.2f}"])
def test_amounts(clean, form):
    assert_reads_as(clean.assign(balance=clean.balance.map(form.format)).to_csv(index=False), clean)


@pytest.mark.parametrize(("cell", "number"), [("NA", np.nan), ("nan", np.nan), ("-inf", np.nan), ("(2.5)", -2.5)])
def test_a_late_cell_in_a_column_of_plain_floats_is_repaired_and_reported(clean, cell, number):
    written = clean.astype(object)
    written.loc[100, "balance"], clean.loc[100, "balance"] = cell, number
    assert_reads_as(written.to_csv(index=False), clean)
    assert [notice.column for notice in read(written.to_csv(index=False)).notices] == ["balance"]


def test_other_rows_among_plain_floats(clean):
    clean = clean[["plan", "churn", "age", "balance"]]
    assert_reads_as(clean.to_csv(index=False) + ",,,\nTotal,,,12.5\n", clean)


@pytest.mark.parametrize("years", ["2021,2020,2019", "2000,2005,2010"])
def test_evenly_spaced_years_are_names(years):
    rows = "".join(f"{1000 + 37 * at},{at / 8},{at % 2}\n" for at in range(40))
    assert list(read(f"{years}\n{rows}").frame) == years.split(",")


def test_cells_merged_down_a_column_hold_for_each_row(clean):
    book = openpyxl.Workbook()
    fill(book.active, clean)
    for first in (2, 42, 82):
        book.active.merge_cells(f"C{first}:C{first + 39}")
    assert_reads_as(saved(book), clean)


def test_hidden_sheets_and_lists_of_meanings_are_passed_over(clean):
    book = openpyxl.Workbook()
    fill(book.active, pd.DataFrame({"name": [f"v{at}" for at in range(30)], "meaning": "a fact"}))
    fill(book.create_sheet("Lookup"), pd.DataFrame({"key": range(400), "value": 1}))
    book["Lookup"].sheet_state = "hidden"
    fill(book.create_sheet("Data"), clean)
    assert_reads_as(saved(book), clean)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("EmpNo", [7000 + 3 * at for at in range(ROWS)], "an ID"),
        ("n", np.delete(np.arange(1, ROWS + 4), [5, 50, 70]), "row numbers"),
        ("timestamp", [1_700_000_000_000 + 977_000 * at for at in range(ROWS)], "dates or times"),
        ("sales", ["1.2M" if at == 7 else f"{100 + at}.5K" for at in range(ROWS)], "different currencies or units"),
        ("amount", [f"{at}.50 DR" if at % 2 else f"{at}.25" for at in range(ROWS)], "marks that cannot be read"),
        ("", [at + 0.5 if at < 3 else None for at in range(ROWS)], "notes beside the table"),
    ],
)
def test_columns_left_out_with_the_true_reason(clean, name, cells, reason):
    clean[name] = cells
    data = logreg.prepare(read(clean.to_csv(index=False)), "churn")
    assert data.features == ["age", "balance", "plan"]
    assert reason in data.left_out[name or "column 5"]


def test_sorted_and_distinct_measurements_are_kept(clean):
    clean = clean.assign(salary=20_000 + np.arange(ROWS) ** 2, year=range(1900, 1900 + ROWS))
    assert not logreg.prepare(clean, "churn").left_out


@pytest.mark.parametrize("field", [b'"a",', b"123 "])
def test_a_huge_line_is_refused_unsplit(field):
    with pytest.raises(logreg.InputError, match="megabytes long"):
        read(field * 2_200_000)


def test_a_full_stop_after_a_word_makes_no_new_value():
    table = logreg.read_table(b"age,grade,late\n31,A,yes\n45,A.,no\n27,B,Yes.\n52,B,no\n38,A,yes\n")
    assert table.frame["late"].tolist() == ["yes", "no", "yes", "no", "yes"]
    assert table.frame["grade"].nunique() == 3
    assert [notice.column for notice in table.notices] == ["late"]


@pytest.mark.parametrize(("above", "below"), [(0, 50), (50, 50), (50, 0)])
@pytest.mark.parametrize(
    ("end", "encoding", "field"),
    [("\n", "utf-8", "x"), ("\r", "cp1252", '"é",'), ("\r\n", "utf-16", "1,"), ("\r\n", "utf-16-be", "x")],
)
def test_a_huge_line_is_refused_by_its_number_without_a_copy(above, below, end, encoding, field):
    raw = end.join([*["1,2"] * above, field * (2**23 // len(field) + 9), *["1,2"] * below]).encode(encoding)
    logreg.read_table("é,b\n1,2\n3,4\n".encode(encoding))  # the detector loads its models once
    tracemalloc.start()
    try:
        with pytest.raises(logreg.InputError, match=f"Line {above + 1} of this file is over 8 megabytes long"):
            logreg.read_table(raw)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


def test_a_huge_line_whose_characters_hold_the_byte_of_a_line_end_is_refused():
    with pytest.raises(logreg.InputError, match="Line 3 of"):
        logreg.read_table(f"a,b\n1,2\n3,{'上' * 3_000_000}\n".encode("utf-16"))


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_many_short_lines_are_not_one_huge_line(end):
    raw = end.join(["a,b", *["1," + "x" * 1000] * 9000]).encode()
    assert len(logreg.read_table(raw).frame) == 9000
