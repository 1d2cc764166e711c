"""Typed values, a course's set-up, and an exercise."""

from playwright.sync_api import expect


def type_into(tab, name, number):
    tab.stage.locator(".slider", has=tab.page.get_by_role("slider", name=name, exact=True)).locator(".value").click()
    tab.page.keyboard.type(number)
    tab.page.keyboard.press("Enter")


def test_a_sliders_value_can_be_typed_up_to_its_limits(tab):
    for name, number in (("Batch size", "10"), ("Learning rate", "350"), ("Threshold", "35"), ("Iterations", "40")):
        type_into(tab, name, number)
    tab.ready(batch_size=10, learning_rate=350, threshold=0.35, step=40)
    type_into(tab, "Step", "7")
    type_into(tab.shows(step=7), "Iterations", "0.5")
    expect(tab.page.get_by_role("spinbutton", name="Iterations")).to_be_visible()
    tab.page.keyboard.press("Escape")
    tab.ready(iterations=40, step=7)


def test_match_my_course_sets_it_all_at_once(tab):
    tab.stage.get_by_text("More", exact=True).click()
    tab.press("Match my course")
    tab.ready(batch_size=569).stage.get_by_text("What still differs").click()
    expect(tab.stage.get_by_text("Step 0 is before any update")).to_be_visible()
    expect(tab.stage.locator(".chart.curve .xtick").nth(1)).to_have_text("500")


def test_an_exercise_hides_its_controls_and_keeps_its_verdict_until_asked(visit):
    tab = visit("/?learning_rate=100&hidden=verdict&hidden=learning_rate&hidden=more").ready()
    expect(tab.slider("Batch size")).to_be_visible()
    assert not any(word in tab.stage.inner_text() for word in ("Overshooting", "Fix it", "Learning rate", "Break it"))
    tab.stage.get_by_text("click for the verdict").click()
    expect(tab.stage.get_by_role("button", name="Fix it: set the rate to 0.5")).to_be_visible()


def test_no_other_page_gives_a_hidden_verdict_away(visit):
    tab = visit("/tune?data=penguins&start=guess&learning_rate=0.002&hidden=verdict").ready()
    expect(tab.stage.get_by_text("you are here")).to_be_hidden()
    tab.stage.get_by_text("click for the map").click()
    expect(tab.stage.get_by_text("you are here")).to_be_visible()
    tab.main.get_by_text("Compare", exact=True).click()
    assert "too slow" not in tab.ready(part="compare").main.inner_text().lower()
    for page in ("Model", "Decide"):
        expect(tab.go_to(page).main).to_contain_text("These figures may mislead")
        assert "too slow" not in tab.main.inner_text().lower()
