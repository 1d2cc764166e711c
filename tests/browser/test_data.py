"""The Data page, and the sidebar's choice of columns."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.samples import customers, measurements, with_outcome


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


@pytest.mark.firefox_too
def test_repairs_leaks_and_columns_are_shown_and_can_be_changed(tab):
    frame = customers()
    frame = frame.assign(id=range(400), refund=frame.y * 50 + frame.age / 100, floor=np.arange(400) % 3)
    frame = frame.astype({"age": object, "y": object})
    frame.loc[:6, "age"], frame.loc[10:11, "y"] = "?", ""
    says(tab.upload(frame), "400 rows and 7 columns")
    expect(tab.main.get_by_text("age: read 7 cells as missing")).to_be_hidden()
    expect(tab.unfold("How the table was read").main.get_by_text("age: read 7 cells as missing")).to_be_visible()
    says(tab, "Set aside 2 rows")
    says(tab, f"y = 1: {(frame.y == 1).sum()} rows")
    expect(row(tab, "id")).to_contain_text("Left out: an ID")
    assert tab.stage.count() == 0

    tab.press("Drop refund")
    says(tab, "from 4 of 6 columns")
    expect(tab.main.get_by_label("Use refund")).not_to_be_checked()
    tab.main.get_by_label("Use id").press("Space")
    says(tab, "from 5 of 6 columns")
    expect(tab.main.get_by_label("Use id")).to_be_focused()
    tab.main.get_by_label("Kind of floor").select_option("category")
    says(tab.settled().go_to("Model"), "floor")
    tab.main.get_by_role("radio", name="Equation").click()
    says(tab, "floor=2")


def rename(tab, old, new):
    tab.press(f"Rename {old}")
    tab.page.keyboard.type(new)
    tab.page.keyboard.press("Enter")
    return tab.settled()


def test_the_score_follows_each_tick_in_sight_and_the_rows_hold_still(visit):
    frame = measurements(2000, 20).drop(columns="y")
    tab = visit("/data", width=1280, height=720)
    says(tab, "Test score").upload(with_outcome(frame, 1.5 * frame.x5 + 1.2 * frame.x2))
    says(tab, "2 columns score")
    names = tab.main.get_by_role("rowheader")
    expect(names.first).to_have_text("x5")
    order = names.all_inner_texts()
    for name in order[-3:]:  # faster than the answers come
        tab.main.get_by_label(f"Use {name}", exact=True).click()
    says(tab, "for all 17")
    expect(tab.main.get_by_role("status")).to_be_in_viewport()
    tab.main.get_by_label("Use x5", exact=True).click()
    expect(tab.main.get_by_role("status")).to_contain_text(re.compile(r"−0\.[12]\d\d without x5"))
    says(tab, "for all 16")
    assert names.all_inner_texts() == order
    tab.press("Undo")
    says(tab, "for all 17").main.get_by_role("button", name="Keep the few that matter").dblclick(delay=80)
    says(tab, "from 2 of 20").press("Undo")
    says(tab, "from 17 of 20")


def test_a_dominant_column_is_dropped_and_a_doubt_is_settled_in_one_click(tab):
    frame = measurements(1000, 4).drop(columns="y")
    frame = with_outcome(frame, 2 * frame.x0 + 0.2 * frame.x1).assign(x3=frame.x3.mask(frame.index == 3, 54_321))
    says(tab.upload(frame), "Would you know this before acting?").press("It is right")
    expect(tab.main.get_by_role("list", name="Doubts")).to_have_count(0)
    tab.settled().press("Drop x0")
    says(tab, "without x0")
    expect(tab.main).not_to_contain_text("Would you know")


def test_a_file_without_names_is_given_some_which_every_page_then_uses(tab):
    says(tab.upload(customers().round(2).to_csv(index=False, header=False).encode()), "column 4 = 1")
    says(rename(tab, "column 1", "Age <b>"), "Age <b>")
    expect(tab.page.get_by_role("button", name="Rename Age <b>")).to_be_focused()
    rename(tab, "column 2", "age <B>")
    expect(tab.main.get_by_role("alert")).to_contain_text("already a column called “Age <b>”")
    tab.main.get_by_label("New name for column 2").fill("Income")
    tab.page.keyboard.press("Enter")
    expect(tab.main.get_by_role("alert")).to_have_count(0)
    rename(tab, "column 3", "Plan")
    rename(tab, "column 4", " ")
    expect(tab.main.get_by_role("alert")).to_contain_text("cannot be empty")
    tab.page.keyboard.press("Escape")
    says(rename(tab, "column 4", "Outcome"), "Outcome = 1")
    says(rename(rename(tab, "Outcome = 1", "leaves"), "Outcome = 0", "stays"), "stays:")
    expect(tab.sidebar.get_by_role("combobox", name="Predict")).to_have_value("Outcome")
    for page in ("Playground", "Decide", "Model"):
        says(tab.go_to(page), "leaves")
        expect(tab.main).not_to_contain_text(re.compile(r"column [1-4]"))
    tab.page.reload()
    says(tab, "Age <b>").press("Undo")
    says(tab.go_to("Data"), "Outcome = 0:")


def test_the_readers_menus_are_open_only_if_something_was_doubtful(tab):
    says(tab.upload(customers()), "400 rows")
    expect(tab.main.get_by_role("combobox", name="Separator")).to_be_hidden()
    says(tab.upload(customers(300).to_csv(index=False).encode() + b"1,2,plus,1,5,6\n"), "30")
    expect(tab.main.get_by_role("combobox", name="Separator")).to_be_visible()


def test_an_edit_that_cannot_be_made_is_undone_in_its_row(tab):
    says(tab.upload(measurements(columns=1)), "from 1 of 1 column")
    tab.main.get_by_label("Use x0").click()
    expect(row(tab, "x0").get_by_role("alert")).to_contain_text("at least one column")
    expect(tab.main.get_by_label("Use x0")).to_be_checked()


def test_a_guess_is_overruled_and_restored_and_choices_survive(tab):
    says(tab.upload(customers()), "400 rows and 4 columns").unfold("How the table was read")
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
    tab.main.get_by_label("Columns shown").select_option("121 to 150 of 150")
    expect(tab.main.locator(".data-columns tbody tr")).to_have_count(30)
    tab.main.get_by_label("Order").select_option("Best alone first")
    expect(tab.main.locator(".data-columns tbody th").first).to_have_text("x149")
    tab.main.get_by_label("Find a column").fill("X77")
    tab.page.keyboard.press("Enter")
    expect(tab.main.locator(".data-columns tbody th")).to_have_text(["x77"])


def test_the_sidebar_follows_each_kind_of_target(tab):
    frame = customers(1200).round({"age": 0}).assign(site="north", ref=[f"R{at}" for at in range(1200)])
    says(tab.upload(frame), "Which columns predict y?").choose("Predict", "plan")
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
    tab.unfold("How the table was read").main.get_by_test_id("stDataFrame").hover()
    expect(tab.main.get_by_role("button", name="Search")).to_be_visible()
    expect(tab.main.get_by_role("button", name="Download as CSV")).to_be_hidden()
