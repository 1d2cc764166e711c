"""Archives, Parquet, and what a workbook does not show."""

import gzip
import io
import tracemalloc
import zipfile
from dataclasses import replace
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from logreg import InputError, read_table
from logreg.data.reading import archive, options_needed, read_cases, source
from logreg.limits import LIMITS
from logreg.state.source import Reading, StoredFile
from tests.data.test_reading import CLEAN
from tests.data.test_reading_exports import fill, saved
from tests.files import zipped

TEXT = CLEAN.to_csv(index=False).encode()


@pytest.fixture
def low_limits(monkeypatch):
    for module in (archive, source):
        monkeypatch.setattr(module, "LIMITS", replace(LIMITS, megabytes=1, cells=100_000))


def parquet(columns, **options):
    pq.write_table(pa.table(columns), raw := io.BytesIO(), **options)
    return raw.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    fill(book.create_sheet("Loans"), CLEAN)
    return book


FORMS = {
    "gzip": lambda: gzip.compress(TEXT),
    "zip from a Mac": lambda: zipped({"d/": "", "d/a.csv": TEXT, "__MACOSX/d/._a.csv": "x", "d/.DS_Store": "x"}),
    "zip with a description": lambda: zipped({"README.txt": "About", "a.data": TEXT, "a.names": "age"}),
    "zipped workbook": lambda: zipped({"a.xlsx": saved(workbook())}),
    "parquet": lambda: CLEAN.to_parquet(),
    "parquet of categories": lambda: CLEAN.astype({"plan": "category", "age": "int8"}).to_parquet(),
    "parquet without dictionaries": lambda: CLEAN.to_parquet(use_dictionary=False, row_group_size=40),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_table_inside_is_read(form):
    raw = FORMS[form]()
    table = read_table(raw)
    pd.testing.assert_frame_equal(table.frame, CLEAN)
    assert not any(notice.serious for notice in table.notices)
    assert read_cases(raw, options_needed(raw, table)).written.income.astype(float).equals(CLEAN.income)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (zipped({"train.csv": TEXT, "test.csv": TEXT}), "2 files .“train.csv”, “test.csv”"),
        (zipped({"a.csv.gz": gzip.compress(TEXT)}), "another archive"),
        (gzip.compress(TEXT)[:-40], "damaged"),
        (gzip.compress(b"%PDF-1.7"), "PDF"),
        (CLEAN.to_parquet()[:-40], "Parquet file is damaged"),
        (CLEAN[:0].to_parquet(), "no rows"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(raw, cause):
    with pytest.raises(InputError, match=cause):
        read_table(raw)
    assert Reading(StoredFile("a", raw)).for_another_try() is None


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.csv": content})])
def test_unpacking_stops_at_the_limit(pack, low_limits):
    raw = pack(b"1,2\n" * 2**23)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="Unpacked, this file is over the limit of 1 MB"):
            read_table(raw)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


def test_a_small_parquet_file_may_hold_too_much(low_limits):
    with pytest.raises(InputError, match="100,000 cells"):
        read_table(parquet({"a": np.zeros(60_000), "b": np.zeros(60_000)}))
    with pytest.raises(InputError, match="Unpacked"):
        read_table(parquet({"a": ["x" * 1000] * 5000, "b": np.zeros(5000)}))


def test_parquet_types():
    columns = {
        "narrow": pa.array([0.1, float("inf"), None], pa.float32()),
        "price": [Decimal("1.234"), Decimal("2.500"), None],
        "paid": [True, False, True],
        "day": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-02-02"]),
        "code": ["007", "012", ""],
        "tags": [[1], [], [2]],
    }
    table = read_table(parquet(columns))
    text = b"narrow,price,paid,day,code\n0.1,1.234,True,2024-01-31,007\n,2.5,False,2024-02-01,012\n,,True,2024-02-02,\n"
    pd.testing.assert_frame_equal(table.frame, read_table(text).frame, check_exact=True)
    assert "“tags”" in table.notices[0].message


def test_the_header_picker_sees_the_unpacked_lines():
    file = StoredFile("a.gz", gzip.compress(TEXT))
    assert (file.head, file.head_is_whole) == (TEXT, True)


def test_hidden_rows_are_named_and_can_be_left_out():
    book = workbook()
    for row in (3, 4, 900):
        book["Loans"].row_dimensions[row].hidden = True
    table = read_table(raw := saved(book))
    notice = table.notices[-1]
    assert (len(table.frame), notice.kind, "2 rows" in notice.message) == (150, "hidden_rows", True)
    skipped, kept = (read_table(raw, **dict(offer.changes)) for offer in notice.offers)
    pd.testing.assert_frame_equal(skipped.frame, CLEAN.drop([1, 2]).reset_index(drop=True))
    assert len(kept.frame) == 150
    assert not any(notice.serious for notice in (*skipped.notices, *kept.notices))
    assert options_needed(raw, skipped).hidden_rows == "skip"


def open_document(rows):
    spaces = (f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table"))
    content = (
        f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
        f'<table:table table:name="Loans">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": b"<manifest/>", "content.xml": content.encode()})


def test_hidden_rows_and_unsaved_formulas_are_found_in_an_open_document():
    def row(first, marks="", formula='office:value-type="float" office:value="7"'):
        cell = f'<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="{first}"/>'
        return f'<table:table-row {marks}>{cell}<table:table-cell table:formula="of:=7" {formula}/></table:table-row>'

    rows = [row(at) for at in range(10)]
    assert not any(notice.serious for notice in read_table(open_document(rows)).notices)
    rows[2] = row(2, 'table:number-rows-repeated="2"')
    rows[4], rows[6], rows[8] = (
        row(4, 'table:visibility="filter"'),
        row(6, 'table:visibility="collapse"'),
        row(8, "", ""),
    )
    raw = open_document(rows)
    serious = {notice.kind: notice.column for notice in read_table(raw).notices if notice.serious}
    assert serious == {"hidden_rows": None, "formulas": "column 3"}
    assert read_table(raw, hidden_rows="skip").frame["column 1"].tolist() == [0, 1, 2, 2, 3, 5, 7, 8, 9]


def test_only_formulas_without_a_saved_value_are_named():
    book = workbook()
    for row in range(2, 152):
        book["Loans"][f"B{row}"] = f"=A{row}*2"
    notice = read_table(raw := saved(book)).notices[1]
    assert (notice.kind, notice.column, "150 formulas" in notice.message) == ("formulas", "income", True)
    with zipfile.ZipFile(io.BytesIO(raw)) as parts:
        files = {name: parts.read(name).replace(b"<v />", b"<v></v>") for name in parts.namelist()}
    calculated = zipped({name: xml.replace(b"<v></v>", b"<v>7</v>") for name, xml in files.items()})
    assert [notice.kind for notice in read_table(calculated).notices] == ["sheet"]
