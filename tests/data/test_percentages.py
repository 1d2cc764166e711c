"""A percentage is one number, whether a workbook stores it or a text shows it."""

import io

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.origin import as_written, in_percent_points, written_as_percent
from logreg.data.values import as_numbers

FRAME = pd.DataFrame({"rate": np.arange(89, 189) / 1000, "late": np.arange(100) % 3 // 2})
TEXT = FRAME.assign(rate=FRAME.rate.map("{:.1%}".format)).to_csv(index=False).encode()


def test_a_workbook_and_its_csv_hold_the_same_numbers():
    book = io.BytesIO()
    FRAME.to_excel(book, index=False)
    table = logreg.read_table(TEXT)
    pd.testing.assert_frame_equal(table.frame, logreg.read_table(book.getvalue()).frame, check_exact=True)
    assert [notice.message for notice in table.notices] == [
        "rate: read percentages as a spreadsheet does, so “8.9%” is 0.089."
    ]


def test_a_cut_off_is_on_the_same_scale():
    data = logreg.prepare(logreg.read_table(TEXT), target="rate", cutoff=0.1, test_share=0)
    assert logreg.evaluate(logreg.solve(data).model, data).at(0).true_positives == 89


@pytest.mark.parametrize(("percent", "numbers"), [(True, [0.089, 0.05, 0.12]), (False, [8.9, 5, 12])])
def test_text_among_words(percent, numbers):
    assert as_numbers(pd.Series(["8.9%", "<5%", "12% APR"]), loose=True, percent=percent).tolist() == numbers


def test_the_figures_before_the_sign_can_be_had_back():
    frame = logreg.read_table(TEXT).frame
    assert (written_as_percent(frame.rate), written_as_percent(frame.late)) == (True, False)
    assert in_percent_points(frame.rate).tolist() == [tenths / 10 for tenths in range(89, 189)]
    with_gap = logreg.read_table(b"rate,late\n8.9%,1\nNone,0\n7%,1\n").frame.rate
    again = as_numbers(in_percent_points(as_written(with_gap, None, False)), percent=False)
    np.testing.assert_array_equal(again, [8.9, np.nan, 7])
