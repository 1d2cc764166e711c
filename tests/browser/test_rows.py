"""The controls for the test rows, and for rows that stand for many cases."""

from playwright.sync_api import expect

from tests.data.test_counts import COUNTS
from tests.data.test_hold_out import days


def test_the_test_rows_can_be_picked_another_way(tab):
    tab.upload(days().assign(ward=["north", "south", "east", "west"] * 50)).ready(rows=200)
    expect(tab.stage).to_contain_text("on the latest 25% by date")
    tab.unfold("More choices").choose("Picked", "Whole groups")
    expect(tab.stage).to_contain_text("split off by date")
    tab.settled().choose("Groups of", "ward")
    expect(tab.stage).to_contain_text("on 50 test rows split off by ward")


def test_a_column_of_counts_can_be_unset_and_set(tab):
    tab.upload(COUNTS).ready(rows=205).go_to("Data")
    tab.unfold("How the table was read").choose("Column of counts", "None")
    expect(tab.main).to_contain_text("from 2 of 2 columns and 8 rows")
    tab.settled().choose("Column of counts", "Freq")
    expect(tab.main).to_contain_text("from 1 of 2 columns and 154 cases")
