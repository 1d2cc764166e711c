"""The sidebar, and the messages above a page."""

import re

import pytest
from playwright.sync_api import expect

from tests.samples import customers, measurements


def test_a_newcomer_sees_only_the_table_the_target_and_the_credit(tab):
    expect(tab.settled().sidebar).to_contain_text("CC BY 4.0")
    expect(tab.sidebar.get_by_role("combobox")).to_have_count(2)
    expect(tab.sidebar.get_by_role("button", name="Help for")).to_have_count(0)
    tab.unfold("More choices").choose("Yes means", "benign")
    tab.page.wait_for_url("**positive=benign*")
    expect(tab.sidebar.get_by_role("combobox", name="Picked")).to_be_visible()


def test_many_columns_are_counted_and_can_still_be_changed(tab):
    tab.upload(measurements(columns=20)).ready(rows=300)
    expect(tab.sidebar.get_by_role("combobox", name="Yes means (a guess)", exact=True)).to_be_visible()
    expect(tab.sidebar.get_by_text("x0", exact=True)).to_be_hidden()
    tab.unfold("Using 20 of 20 columns").press("Remove x0")
    expect(tab.sidebar).to_contain_text("Using 19 of 20 columns")
    expect(tab.sidebar.get_by_text("x1", exact=True)).to_be_visible()


def test_the_paste_box_closes_only_when_it_has_worked_and_a_refusal_can_be_dismissed(tab):
    tab.press("Paste a table instead")
    box = tab.page.get_by_role("textbox", name="Cells from a spreadsheet")
    box.fill("nothing here")
    tab.press("Use this table")
    expect(tab.main.get_by_role("alert")).to_contain_text("Could not use")
    tab.settled()
    box.fill(customers(60).to_csv(sep="\t", index=False))
    tab.press("Use this table")
    tab.ready(rows=60)
    expect(box).to_be_hidden()
    tab.upload(b"%PDF-1.7\n" + bytes(range(256)))
    expect(tab.main.get_by_role("alert")).to_contain_text("PDF")
    tab.settled().press("Dismiss")
    expect(tab.main.get_by_role("alert")).to_have_count(0)
    tab.ready(rows=60)


def luminance(colour):
    channels = [int(each) / 255 for each in re.findall(r"\d+", colour)[:3]]
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_tags_are_legible(visit, scheme):
    tag = visit(color_scheme=scheme).ready().unfold("Using").sidebar.locator("[data-tag]").first
    colours = tag.evaluate("tag => [getComputedStyle(tag.firstChild).color, getComputedStyle(tag).backgroundColor]")
    dark, light = sorted(map(luminance, colours))
    assert (light + 0.05) / (dark + 0.05) >= 4.5
