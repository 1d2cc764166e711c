"""Tables set out for people: subtotals, two header rows, titles, spaces and mixed marks."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from tests.data.test_reading import CLEAN, HEADER, LINES, column, kinds, read

SALES = CLEAN.assign(late=(CLEAN.late == "yes") * 1)[["plan", "age", "income", "late"]]
SALES = SALES.sort_values("plan", kind="stable", ignore_index=True)


def lines_of(frame, **options):
    return frame.to_csv(index=False, **options).splitlines()


@pytest.mark.parametrize(
    "total",
    [
        "{plan} Total,{age},{income:.2f},{late}",
        "{plan} Average,41.5,3000,0.5",
        "Total for {plan},1,2,3",
        "Total,{age},{income:.2f},{late}",
        "Summe,,{income:.2f},",
        "Subtotal,1,2,3",
    ],
)
@pytest.mark.parametrize("end", [[], ["Grand Total,9,9,9"]])
def test_subtotals_are_skipped_and_can_be_kept(total, end):
    lines = lines_of(SALES[:0])
    for plan, part in SALES.groupby("plan"):
        sums = {name: part[name].sum() for name in ("age", "income", "late")}
        lines += [*lines_of(part, header=False), total.format(plan=plan, **sums)]
    table = read(*lines, *end)
    pd.testing.assert_frame_equal(table.frame, SALES)
    (notice,) = table.notices
    assert len(read(*lines, *end, **dict(notice.offers[0].changes)).frame) == 153 + len(end)


def test_subtotals_beside_their_group_and_after_many_numbers():
    shops = ["East", "West", "East", "Total"]
    rows = [f"1,2,3,{at},{region},{shop},{at % 2}" for region in "NS" for at, shop in enumerate(shops)]
    assert read("a,b,c,d,region,shop,y", *rows).frame.shop.tolist() == shops[:3] * 2


@pytest.mark.parametrize("values", [["Total", "Subtotal", "Biopsy"], ["Total loss", "Minor"], ["Hip", "Hip total"]])
@pytest.mark.parametrize("in_order", [False, True])
def test_a_category_that_sounds_like_a_total_stays(values, in_order):
    frame = SALES.assign(plan=np.random.default_rng(0).choice(values, 150))
    frame = frame.sort_values("plan", ignore_index=True) if in_order else frame
    assert read(*lines_of(frame)).frame.equals(frame)


ROWS = [f"{at},{at % 5},{at % 7},{at % 3},{at % 4}" for at in range(100, 130)]
MARKS = ["id", "2023: maths", "2023: art", "2024: maths", "2024: art"]


@pytest.mark.parametrize(
    ("upper", "lower", "names"),
    [
        ("id,2023,,2024,", ",maths,art,maths,art", MARKS),
        (",2023,2023,2024,2024", "id,maths,art,maths,art", MARKS),
        ("id,2023,,2024,", "id,maths,art,maths,art", MARKS),
        (
            "ID,Age?,Rate us,,Back?",
            ",Open-Ended Response,Price,Staff,Response",
            ["ID", "Age?", "Rate us: Price", "Rate us: Staff", "Back?"],
        ),
    ],
)
def test_two_header_rows_are_joined(upper, lower, names):
    table = read(upper, lower, *ROWS)
    assert (list(table.frame), len(table.frame), kinds(table)) == (names, 30, ["two_headers"])
    assert read(upper, lower, *ROWS, **asdict(table.options)).frame.equals(table.frame)
    undone = read(upper, lower, *ROWS, **dict(table.notices[0].offers[0].changes))
    assert (undone.frame.columns[2], len(undone.frame)) == (lower.split(",")[2], 30)


def test_a_surveys_options_are_names_though_they_are_values_too():
    rows = [f"{at},{'Car' * (at % 2)},{'Bike' * (at % 3 > 0)},{['Yes', 'No'][at % 2]}" for at in range(30)]
    frame = read("ID,You own?,,Back?", ",Car,Bike,Response", *rows).frame
    assert (list(frame), len(frame)) == (["ID", "You own? Car", "You own? Bike", "Back?"], 30)


@pytest.mark.parametrize(
    "title", ["Exam results, 2024", "Exam results,2024", "Results, spring", "Results, May 3, 2024"]
)
def test_a_title_with_a_comma_is_not_the_header(title):
    frame = read(title, "hours,passed", *(f"{at / 4},{at % 2}" for at in range(30))).frame
    assert (list(frame), len(frame)) == (["hours", "passed"], 30)


def test_a_title_above_a_table_of_words():
    frame = CLEAN[["plan", "late"]]
    assert read("Loans, north", *lines_of(frame)).frame.equals(frame)
    assert read("plan, late", *lines_of(frame, header=False)).frame.equals(frame)


def test_a_space_after_each_comma_is_no_repair():
    table = read(*(line.replace(",", ", ") for line in (HEADER, *LINES)))
    assert (table.frame.equals(CLEAN), table.notices) == (True, ())


@pytest.mark.parametrize(
    ("cells", "numbers", "kind"),
    [
        (["7,136", "4.677", "3,5"], [7.136, 4.677, 3.5], "numbers"),
        (["7,136", "4.677", "2"], [7.136, 4.677, 2], "ambiguous"),
        (["7,136", "4.677", "750"], [7136, 4677, 750], "ambiguous"),
        (["7,136", "4.677", "1.234,5"], [7.136, 4677, 1234.5], "numbers"),
    ],
)
def test_two_marks_in_one_column(cells, numbers, kind):
    assert column(*cells).tolist() == numbers
    assert kinds(read("x;y", *(f"{cell};1" for cell in cells))) == [kind]
