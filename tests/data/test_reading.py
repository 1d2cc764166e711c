"""One small table, written in the ways that people write them."""

import io
import zipfile
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from logreg.data.reading import read_table
from logreg.data.table import ReadOptions
from logreg.errors import InputError

RANDOM = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "age": RANDOM.integers(20, 70, 150),
        "income": RANDOM.normal(4000, 3000, 150).round(2),
        "plan": RANDOM.choice(["basic", "plus", "big team"], 150),
        "late": RANDOM.choice(["yes", "no"], 150),
    }
)
HEADER, *LINES = CLEAN.to_csv(index=False, lineterminator="\n").splitlines()


def read(*lines, **options):
    return read_table("\n".join(lines).encode(), **options)


def column(*cells, separator=";"):
    return read(f"x{separator}y", *(f"{cell}{separator}{at % 2}" for at, cell in enumerate(cells))).frame["x"]


def kinds(table):
    return [notice.kind for notice in table.notices]


SURROUNDINGS = {
    "title": ["Loans, first quarter", "", HEADER, *LINES],
    "title as wide as the table": ["Loans, north, first quarter, draft", "", HEADER, *LINES],
    "facts above": ["Exported:,today,,", "Rows:,150,,", ",,,", HEADER, *LINES],
    "long introduction": [*(f"Sentence {at} of the notes" for at in range(60)), HEADER, *LINES],
    "comments": ["# a, b, c, d", "# more", HEADER, *LINES[:50], "# half, way", *LINES[50:]],
    "commented header": ["# " + HEADER, *LINES],
    "group names": ["Person,,Account,", HEADER, *LINES],
    "units": [HEADER, "years,EUR,,", *LINES],
    "dashes for units": [HEADER, "-,-,,", *LINES],
    "questions under the names": [HEADER, "How old?,What pay?,Which plan?,Late?", *LINES],
    "footer": [HEADER, *LINES, "", "Source: the bank, 2020", "End,,,"],
    "types": [HEADER, "int,float,text,text", *LINES],
    "repeated header": [HEADER, *LINES[:70], "", "Second branch,,,", HEADER, *LINES[70:]],
    "totals": [HEADER, *LINES, ",,,", "Total,1.5,,", "Mean,2,,", "Source: the bank"],
    "subtotals": [HEADER, *LINES[:9], "Subtotal,3,,", *LINES[9:]],
    "totals without a label": [HEADER, *LINES, f"{CLEAN.age.sum()},{CLEAN.income.sum():.2f},,"],
    "some trailing separators": [HEADER, *(line + "," * (at % 3) for at, line in enumerate(LINES))],
    "blank first column": ["," + line for line in (HEADER, *LINES)],
    "single quotes": [",".join(f"'{field}'" for field in line.split(",")) for line in (HEADER, *LINES)],
    "spaces before quotes": [", ".join(f'"{field}"' for field in line.split(",")) for line in (HEADER, *LINES)],
    "aligned": ["".join(f'"{field}"'.rjust(14) for field in line.split(",")) for line in (HEADER, *LINES)],
}


@pytest.mark.parametrize("form", SURROUNDINGS)
def test_the_table_is_found(form):
    pd.testing.assert_frame_equal(read(*SURROUNDINGS[form]).frame, CLEAN, check_dtype=False)


def test_a_clean_file_has_no_notices_and_its_options_read_it_again():
    table = read(HEADER, *LINES)
    assert (table.notices, table.options) == ((), ReadOptions("ascii", ",", 1, "."))
    pd.testing.assert_frame_equal(read(HEADER, *LINES, **asdict(table.options)).frame, CLEAN)
    table.frame.loc[0, ["age", "income", "plan"]] = [1, 2.5, "new"]
    assert table.frame.iloc[0].tolist()[:3] == [1, 2.5, "new"]


def test_each_guess_can_be_overridden():
    assert read(HEADER, *LINES, header_row=0).frame.shape == (151, 4)
    assert read("a,b", "c,d", "1,2", "3,4", header_row=1).frame.columns.tolist() == ["a", "b"]
    assert read("a\tb", "1,234\t1", "2,345\t0", decimal=",").frame.a.tolist() == [1.234, 2.345]
    assert read("a;b|c", "1;2|3", "4;5|6", separator="|").frame.c.tolist() == [3, 6]
    assert read_table("я,b\n1,2\n".encode("cp1251"), encoding="cp1251").frame.columns[0] == "я"


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["0,1,2", "5.1,3.5,1", "4.9,3.0,0", "4.7,3.2,1"], ["0", "1", "2"]),
        (
            ["2019,2020,late", *(f"{at}.5,{at * 3},{['no', 'yes'][at % 2]}" for at in range(9))],
            ["2019", "2020", "late"],
        ),
        (["5.1,3,a", "4.9,3,b", "4.7,2,a"], ["column 1", "column 2", "column 3"]),
        (["p,x", "e,x", "p,y", "e,y"], ["column 1", "column 2"]),
        (["kind,cap", "e,x", "p,y", "e,y"], ["kind", "cap"]),
        (["% fat,x", "1,2.5", "2,3.5"], ["% fat", "x"]),
        (["#,x,y", "1,2.5,0", "2,3.5,1"], ["#", "x", "y"]),
        (["a,a,,a (2)", "1,2,3,4", "5,6,7,8"], ["a", "a (3)", "column 3", "a (2)"]),
        (['"x","y"', '"1",2.5,0', '"2",3.5,1', '"3",1.5,1'], ["saved index", "x", "y"]),
    ],
)
def test_names(lines, names):
    assert read(*lines).frame.columns.tolist() == names


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234,5", "12", "-0,5"], [1234.5, 12, -0.5]),
        (["1,234.5", "1,23,456", "7"], [1234.5, 123456, 7]),
        (["1 234,5 €", "(12,5 €)", "3,25- €"], [1234.5, -12.5, -3.25]),
        (["-$1,200.50", "$-3", "($4.5)"], [-1200.5, -3, -4.5]),
        (["1'234.5", "−2e-3", "+4", "１２"], [1234.5, -0.002, 4, 12]),
        (["Rs. 1,200.5", "Rs.500", "-Rs 3", "Rs -"], [1200.5, 500, -3, 0]),
        (["8.9%", "12 %", "(1.5%)", "1e1%"], [0.089, 0.12, -0.015, 0.1]),
        (["8.9%", "12", "0", "7%"], [0.089, 0.12, 0, 0.07]),
        (["8.9", "12", "7%"], [8.9, 12, 7]),
        (["3.600", "750", "12.345"], [3600, 750, 12345]),
        (["1", "?", "NA", "#DIV/0!", "inf", "1e999", "", "2"], [1, *[np.nan] * 6, 2]),
        ([*"1" * 40, "1.234", "2,5"], [*[1] * 40, 1234, 2.5]),
    ],
)
def test_numbers(cells, numbers):
    np.testing.assert_array_equal(column(*cells), numbers)


@pytest.mark.parametrize(
    "cells",
    [
        ["0", "1", "2", "3+"],
        ["00123", "00124", "10000"],
        [*map(str, range(120, 99, -1)), "099"],
        ["1234567890123456789", "1234567890123456788"],
        ["None", "NA", "EU"],
        ["$5", "€5", "$7"],
        ["45%", "0.45", "0.3"],
    ],
)
def test_text_stays_as_written(cells):
    assert column(*cells).tolist() == cells


def test_another_column_settles_the_decimal_mark_and_a_guess_is_announced():
    assert read("a;b", "1.234;2,5", "2.345;3").frame.a.tolist() == [1234, 2345]
    assert read("a;b", "1,234;2.5", "2,345;3").frame.a.tolist() == [1234, 2345]
    guessed = read("a;b", "1,234;2", "2,345;3")
    assert (guessed.frame.a.tolist(), kinds(guessed)) == ([1.234, 2.345], ["ambiguous"])


def test_spellings_become_one_value():
    cells = column("café", "CAFÉ", " cafe\u0301\u00a0", "café", "tea", "?")
    assert cells.fillna("gap").tolist() == [*["café"] * 4, "tea", "gap"]


def test_a_last_row_that_only_sounds_like_a_total_is_kept():
    assert len(read("name,age,late", "Ann,3,1", "Bob,5,0", "Max,9,1").frame) == 3
    assert len(read("credit,age,late", "Average,3,1", "Good,5,0", "Average,9,1").frame) == 3


def test_a_long_row_is_named_by_its_line():
    table = read("Title", HEADER, *LINES[:99], "30,1,200.5,basic,no", *LINES[99:])
    pd.testing.assert_frame_equal(table.frame, CLEAN)
    assert any("line 102" in notice.message for notice in table.notices)
    with pytest.raises(InputError, match="line 3"):
        read("a,b", "1,2", "1,2,3", "4,5", "6,7")
    with pytest.raises(InputError, match="line 2"):
        read("id,pay,y", *(f"{at},1,200,0" for at in range(9)))


def test_a_short_row_ends_in_gaps_and_is_named():
    table = read(HEADER, *LINES[:40], "30,5.5", *LINES[40:])
    assert table.frame.iloc[40].isna().tolist() == [False, False, True, True]
    assert "line 42" in table.notices[0].message


def test_a_row_that_starts_with_a_spreadsheet_error_is_no_comment():
    frame = read(HEADER, *LINES[:40], "#N/A,5.5,basic,no,", *LINES[40:]).frame
    assert (len(frame), frame.income[40]) == (151, 5.5)


def test_a_stray_quote_does_not_swallow_rows():
    with pytest.raises(InputError, match="line 52"):
        read(HEADER, *LINES[:50], '30,5.5,basic,"no', *LINES[50:])
    assert len(read(HEADER, *LINES[:50], '30,5.5,"two\nlines",no', '30,5.5,5" disk,no', *LINES[50:]).frame) == 152


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
@pytest.mark.parametrize("rows", [2, 500])
def test_a_quote_left_open_on_the_last_line_is_refused(rows, end):
    above = "a;b;c;d\n" + "1;fine;2;0\n" * rows
    for last in ('3;"oops;1;0', '3;fine;1;"0'):
        with pytest.raises(InputError, match=f"quote .* on line {rows + 2} "):
            read_table((above + last + end).encode())
    for last, cell in (('3;"a;b";1;0', "a;b"), ('3;5" disk;1;0', '5" disk'), ('3;"big" one;1;0', "big one")):
        table = read_table((above + last + end).encode())
        assert (table.frame.b.tolist(), table.notices) == (["fine"] * rows + [cell], ())


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_a_workbook_opens_on_its_table_and_offers_its_sheets():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"About": ["Loans"]}).to_excel(book, sheet_name="Cover", index=False)
        CLEAN.to_excel(book, sheet_name="Loans", index=False, startrow=2, startcol=1)
        pd.DataFrame({"code": ["007", "012"], "x": [1.234, 2.345]}).to_excel(book, sheet_name="More", index=False)
    table = read_table(file.getvalue())
    pd.testing.assert_frame_equal(table.frame, CLEAN)
    assert (table.sheets, table.options.sheet, table.options.header_row) == (("Cover", "Loans", "More"), "Loans", 3)
    assert read_table(file.getvalue(), sheet="More").frame.to_numpy().tolist() == [["007", 1.234], ["012", 2.345]]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n\n", "empty"),
        (lambda: b"a,b\n", "no rows"),
        (lambda: b"a\n1\n2\n", "one column"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"version https://git-lfs.github.com/spec/v1\n", "LFS"),
        (lambda: b"<!DOCTYPE html><html>", "web page"),
        (lambda: b'[{"a": 1, "b": 2}]', "JSON"),
        (lambda: bytes(range(256)), "not text"),
        (lambda: zipped("[Content_Types].xml", "<Types/>"), "a document"),
        (lambda: b"<stata_dta><header><release>118", "Stata"),
        (lambda: b"\x72\x02\x01\x00\x03\x00", "Stata"),
        (lambda: b"$FL2@(#) IBM SPSS STATISTICS", "SPSS"),
        (lambda: b"a,b\n1," + b"x" * 200_000 + b"\n2,y\n", "value on line 2 is over 131,072 characters long. Shorten"),
        (lambda: b"1," * 2000 + b"1\n", "2,001 columns"),
        (lambda: bytes(201 * 2**20), "200 MB"),
        (lambda: zipped("xl/a.xml", bytes(201 * 2**20)), "Unpacked"),
        (lambda: zipped("xl/worksheets/a.xml", '<c r="ZZ1000000"><v>1</v></c>'), "stray cells"),
        (lambda: "no such file.csv", "cannot be opened"),
    ],
)
def test_what_is_no_table_is_told_apart(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())
