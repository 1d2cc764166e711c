"""Large files are read in blocks, and partly in another process. Neither changes what is read."""

import os
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pandas as pd
import pytest

from logreg import InputError, read_table
from logreg.data.reading import encoding, fields, workbook, worker
from logreg.data.reading.worker import WORKERS
from tests.data.test_reading_exports import saved

ROWS = [f"{at},{'señor año' if at > 60 else 'plain'},{at % 2}" for at in range(90)]


def sheet_with_a_hidden_row():
    book = openpyxl.Workbook()
    for row in [("age", "bought"), *((at, at % 2) for at in range(30))]:
        book.active.append(row)
    book.active.row_dimensions[5].hidden = True
    return saved(book)


def assert_same(table, other):
    pd.testing.assert_frame_equal(table.frame, other.frame)
    assert (table.notices, table.options, table.sheets) == (other.notices, other.options, other.sheets)


@pytest.mark.parametrize("code", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("rows", [50, 90], ids=["ascii", "accents after the sample"])
def test_blocks_may_end_within_a_letter_or_a_line_end(monkeypatch, code, line_end, rows):
    raw = line_end.join(["number,word,bought", *ROWS[:rows]]).encode(code)
    whole = read_table(raw)
    monkeypatch.setattr(encoding, "_SAMPLE_BYTES", 200)
    for module in (encoding, fields):
        monkeypatch.setattr(module, "_BLOCK_BYTES", 7)
    assert_same(read_table(raw), whole)
    assert whole.frame["number"].tolist() == list(range(rows))


@pytest.mark.parametrize("named", ["ascii", "utf-8"])
def test_a_named_encoding_is_still_checked_to_the_end(named):
    with pytest.raises(InputError, match=f"not {named} text"):
        read_table("\n".join(["number,word,bought", *ROWS]).encode("cp1252"), encoding=named)


@pytest.fixture
def started(monkeypatch):
    """As on a server with other visitors, where every file is large. Gives the processes that have been started."""
    processes, start = [], worker._started
    monkeypatch.setattr(worker, "_started", lambda: processes.append(process := start()) or process)
    monkeypatch.setattr(WORKERS, "are_needed", lambda: True)
    for module in (workbook, fields):
        monkeypatch.setattr(module, "_LARGE_BYTES", 0)
    yield processes
    assert all(process.returncode is not None for process in processes)


@pytest.mark.parametrize("make", [sheet_with_a_hidden_row, lambda: "\n".join(["a,b,c", *ROWS, "7,x"]).encode()])
def test_another_process_gives_the_same_table_and_notices(monkeypatch, started, make):
    apart = read_table(raw := make())
    monkeypatch.setattr(WORKERS, "are_needed", lambda: False)
    assert_same(apart, read_table(raw))
    assert apart.notices and len(started) == 1


def test_its_refusal_comes_back(started):
    with pytest.raises(InputError, match="There is no sheet called Sales"):
        read_table(sheet_with_a_hidden_row(), sheet="Sales")


def test_a_queue_of_files_shares_the_processes(started):
    with ThreadPoolExecutor(8) as pool:
        tables = list(pool.map(read_table, [sheet_with_a_hidden_row()] * 8))
    assert [len(table.frame) for table in tables] == [30] * 8
    assert len(started) < 8


def die(notices):
    os._exit(1)


def test_a_process_that_dies_is_a_refusal_and_the_next_file_is_read(started):
    with pytest.raises(InputError, match="Reading it stopped"):
        WORKERS.call(die, notices=[], large=True)
    assert len(read_table(sheet_with_a_hidden_row()).frame) == 30
