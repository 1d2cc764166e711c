"""The controls for the target."""

from playwright.sync_api import expect

from tests.data.test_target import table_of


def test_a_refused_table_opens_with_a_chosen_target_and_two_of_its_classes_are_compared(tab):
    frame = table_of("age grade:3 Outcome:1")
    expect(tab.sidebar).not_to_contain_text("No means")
    tab.upload(frame)
    expect(tab.main).to_contain_text("Outcome has only one value")
    tab.choose("Open it anyway, and predict", "grade")
    expect(tab.main).not_to_contain_text("Outcome has only one value")
    tab.ready(rows=len(frame)).settled()
    commonest = frame.grade.mode()[0]
    tab.choose("No means", commonest)
    tab.ready(rows=frame.grade.value_counts().agg(["min", "max"]).sum())
