"""The Data page, and the sidebar's choice of columns."""

import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.samples import customers, measurements


@pytest.fixture
def tab(visit):
    tab = visit("/data")
    expect(tab.main).to_contain_text("Predicts alone")
    return tab.settled()


def says(tab, text):
    expect(tab.main).to_contain_text(text)
    return tab.settled()


def row(tab, name):
    return tab.main.get_by_role("row").filter(has=tab.page.get_by_role("rowheader", name=name, exact=True))


def workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        for name, frame in sheets.items():
            frame.to_excel(book, sheet_name=name, index=False)
    return content.getvalue()


def test_repairs_leaks_and_columns_are_shown_and_can_be_changed(tab):
    frame = customers()
    frame = frame.assign(id=range(400), refund=frame.y * 50 + frame.age / 100, floor=np.arange(400) % 3)
    frame = frame.astype({"age": object, "y": object})
    frame.loc[:6, "age"], frame.loc[10:11, "y"] = "?", ""
    says(tab.upload(frame), "age: read 7 cells as missing")
    says(tab, "Set aside 2 rows")
    says(tab, f"y = 1: {(frame.y == 1).sum()} rows")
    expect(row(tab, "id")).to_contain_text("Left out: an ID")
    assert tab.stage.count() == 0

    tab.press("Drop this column")
    says(tab, "from 4 of 6 columns")
    expect(tab.main.get_by_label("Use refund")).not_to_be_checked()
    tab.main.get_by_label("Use id").press("Space")
    says(tab, "from 5 of 6 columns")
    expect(tab.main.get_by_label("Use id")).to_be_focused()
    tab.main.get_by_label("Kind of floor").select_option("category")
    says(tab.settled().go_to("Model"), "floor")
    tab.main.get_by_role("radio", name="Equation").click()
    says(tab, "floor=2")


def test_an_edit_that_cannot_be_made_is_undone_in_its_row(tab):
    says(tab.upload(measurements(columns=1)), "from 1 of 1 column")
    tab.main.get_by_label("Use x0").click()
    expect(row(tab, "x0").get_by_role("alert")).to_contain_text("at least one column")
    expect(tab.main.get_by_label("Use x0")).to_be_checked()


def test_a_guess_is_overruled_and_restored_and_choices_survive(tab):
    says(tab.upload(customers()), "400 rows and 4 columns")
    tab.main.get_by_label("Use plan").click()
    says(tab, "from 2 of 3").choose("Encoding", "Western (Windows-1252)")
    says(tab, "Back to the guesses")
    says(tab, "from 2 of 3").choose("Separator", "bar")
    says(tab, "Still showing it as it was read before").press("Back to the guesses")
    expect(tab.main.get_by_role("alert")).to_have_count(0)
    tab.settled().choose("Header row", "No header")
    says(tab, "401 rows and 4 columns").press("Back to the guesses")
    says(tab, "400 rows and 4 columns")


def test_a_workbook_whose_first_sheet_is_unusable_is_rescued(tab):
    notes = pd.DataFrame({"status": ["draft"] * 300, "owner": ["sales"] * 300})
    says(tab.upload(workbook(Notes=notes, Cases=customers(90)), "book.xlsx"), "Could not use book.xlsx")
    says(tab, "569 rows")
    expect(tab.sidebar).to_contain_text("this workbook has 2")
    tab.go_to("Playground").choose("Sheet", "Cases")
    tab.ready(rows=90)


def test_a_wide_table_is_paged_searched_and_sorted(tab):
    frame = measurements(300, 150)
    says(tab.upload(frame.assign(x149=frame.x149 + 2 * frame.y)), "from 150 of 150")
    expect(tab.main.locator(".data-columns tbody tr")).to_have_count(40)
    tab.choose("Order", "Best predictors first")
    expect(tab.main.locator(".data-columns tbody th").first).to_have_text("x149")
    tab.main.get_by_label("Find a column").fill("X77")
    tab.page.keyboard.press("Enter")
    expect(tab.main.locator(".data-columns tbody th")).to_have_text(["x77"])


def test_the_sidebar_follows_each_kind_of_target(tab):
    frame = customers(1200).round({"age": 0}).assign(site="north", ref=[f"R{at}" for at in range(1200)])
    says(tab.upload(frame), "Predicting y").choose("Predict", "plan")
    rarest = frame.plan.value_counts().idxmin()
    says(tab, f"{rarest}: {(frame.plan == rarest).sum()} rows").choose("Predict", "age")
    says(tab, "age ≥")
    tab.sidebar.get_by_role("spinbutton", name="Yes means at least").fill("60")
    tab.page.keyboard.press("Enter")
    says(tab, f"age ≥ 60: {(frame.age >= 60).sum()} rows").choose("Predict", "site")
    says(tab, "site has only one value").choose("Predict", "ref")
    says(tab, "ref has 1,200 different values").choose("Predict", "y")
    says(tab, "y = 1:")
    expect(tab.main.get_by_role("alert")).to_have_count(0)
    tab.unfold("Using").sidebar.get_by_role("button", name="Clear all").click()
    says(tab, "Choose at least one column").choose("Using", "site")
    says(tab, "from 4 of 5")


def test_the_table_offers_no_export_that_could_hold_formulas(tab):
    tab.main.get_by_test_id("stDataFrame").hover()
    expect(tab.main.get_by_role("button", name="Search")).to_be_visible()
    expect(tab.main.get_by_role("button", name="Download as CSV")).to_be_hidden()
