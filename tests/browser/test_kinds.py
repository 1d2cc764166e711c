"""Durations, dates, several answers, free text and logs, from the upload to a typed case."""

import pytest
from playwright.sync_api import expect

import logreg
from logreg.state.widgets.navigation import PAGES
from tests.browser.test_every_page import each_view
from tests.browser.test_model import show
from tests.callers import OPTIONS, callers
from tests.state.test_first_view import SPAM

FRAME = callers()


def with_every_kind(tab):
    tab.upload(FRAME).ready(rows=600).press("Use a log scale")
    expect(tab.stage).not_to_contain_text("is skewed")
    expect(tab.go_to("Data").main.locator(".data-page")).to_have_attribute("aria-busy", "false")  # rows take their rank
    for name in ("joined", "note"):
        tab.main.get_by_role("checkbox", name=f"Use {name}").check()
    expect(tab.main).to_contain_text("commonest words")
    return tab


def test_every_view_shows_every_kind(tab):
    with_every_kind(tab)
    for name in PAGES:
        for _ in each_view(tab.go_to(name)):
            assert tab.faults() == [], name


def test_what_if_takes_a_message_a_tick_a_date_and_a_duration(tab):
    show(with_every_kind(tab).go_to("Model"), "What if").shows(view="what-if")

    def typing(name, typed):
        tab.stage.get_by_role("textbox", name=name).fill(typed)
        tab.page.keyboard.press("Enter")

    typing("joined", "soon")
    expect(tab.stage).to_contain_text("“soon” is not clear as a date")
    typing("joined", "03/04/2021")
    expect(tab.stage.get_by_role("textbox", name="joined")).to_have_value("3 Apr 2021")
    typing("call length", "1:05:00")
    expect(tab.stage.get_by_role("textbox", name="call length")).to_have_value("1h 5m")
    for channel in ("App", "Phone", "Post", "Shop"):
        tab.stage.get_by_role("checkbox", name=channel).set_checked(channel in ("Phone", "Post"))
    typing("note", "<b>Cancel</b> my zebra")
    expect(tab.stage.locator(".word")).to_have_text(["cancel ↑", "my ↑"])

    cells = {"joined": "2021-04-03", "call length": "65:00", "channels": "Phone, Post", "note": "cancel my"}
    model = logreg.train(logreg.prepare(FRAME, **OPTIONS)).model
    assert tab.fact("probability") == pytest.approx(model.predict_proba(FRAME.iloc[[0]].assign(**cells))[0])


def test_a_spam_file_opens_converged_and_on_a_list(tab):
    expect(tab.upload(SPAM).ready(rows=300).stage).to_contain_text("Converged")
    expect(tab.go_to("Decide").main).to_contain_text("likeliest first")
    tab.go_to("Playground").press("Turn it off")
    expect(tab.stage).to_contain_text("Separable classes")
