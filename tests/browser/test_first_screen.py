"""What a newcomer sees and touches."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE
from tests.samples import customers


def handle(tab):
    return tab.page.get_by_role("button", name="Drag one end of the line")


def stroke(tab, start, end):
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*end, steps=6)


def plot_size(chart):
    box = chart.locator(".nsewdrag").bounding_box()
    return box["width"], box["height"]


@pytest.mark.firefox_too
def test_it_opens_on_a_challenge_that_fits_one_screen_and_tells_each_step(visit):
    tab = visit("/", width=1280, height=720).ready(step=0, accuracy=0.296).settled()
    expect(tab.main.get_by_role("heading")).to_have_text("Is this tumour malignant?")
    said = tab.stage.inner_text()
    assert "is a guess, and gets 30% right" in said
    assert not re.search("Converged|ROC|Precision|safe up to|this step's rows|weight", said)
    assert tab.page.locator(".about:visible, [data-testid=stTooltipIcon]:visible").count() <= 6
    box = tab.stage.bounding_box()
    assert box["y"] + box["height"] <= 720 and "?" not in tab.page.url
    tab.press("One step forward")
    expect(tab.stage.locator(".verdict")).to_have_text(re.compile("^Learning"), use_inner_text=True)
    expect(tab.stage.get_by_text("this step's rows")).to_be_visible()
    tab.slider("Learning rate").press("Home")
    tab.ready(step=1000, accuracy=0.296)
    expect(tab.stage).to_contain_text("rate 0.5 → 0.00001")
    tab.page.wait_for_url("**start=guess*")
    tab.press("Fix it: set the rate to 0.5")
    expect(tab.stage.get_by_text("Converged")).to_be_visible()


def test_details_adds_the_technical_figures_and_the_link_remembers_it(tab, visit):
    tab.page.get_by_role("switch", name="Details").click()
    tab.page.wait_for_url("**details=on*")
    other = visit(tab.page.url[tab.page.url.rindex("/") :]).ready()
    for words in ("ROC curve", "Recall", "safe up to", "Axes", "score = "):
        expect(other.stage.get_by_text(words).first).to_be_visible()
    tab.press("Undo")
    expect(tab.page.get_by_role("switch", name="Details")).not_to_be_checked()


@pytest.mark.parametrize(("fault", "verdict"), [("Too wild", "Overshooting."), ("Noisy", "Noisy batches.")])
def test_break_it_shows_the_end_of_a_failing_run(visit, fault, verdict):
    tab = visit("/").ready(step=0)
    tab.stage.get_by_text("Break it").click()
    tab.press(fault)
    expect(tab.ready(step=1000).stage.get_by_text(verdict, exact=True).last).to_be_visible()


def test_the_results_end_above_the_play_bar_in_a_small_window(visit):
    tab = visit(width=1280, height=620).ready()
    results, bar = (tab.stage.locator(each).bounding_box() for each in (".card.outcomes", ".foot"))
    assert results["y"] + results["height"] <= bar["y"]


def test_the_loss_keeps_its_size_in_a_small_window_and_shares_a_large_one_with_the_hill(visit):
    tab = visit(width=1280, height=620).ready().upload(customers().assign(age=lambda f: f.age.mask(f.index < 40, -999)))
    curve, hill = (tab.stage.locator(f".chart.{style}") for style in ("curve", "hill"))
    tab.ready(rows=400).settled()
    width, height = plot_size(curve)
    assert width >= 350 and height >= 140
    tab.press("Hill")
    expect(hill.get_by_role("img").first).to_have_accessible_name(re.compile("valley"))
    expect(curve).to_be_hidden()
    tab.page.set_viewport_size({"width": 1920, "height": 1080})
    expect(curve).to_be_visible()
    expect(hill).to_be_visible()


@pytest.mark.firefox_too
def test_the_line_follows_the_mouse_and_the_keys_and_play_descends_from_it(tab):
    x, y = tab.point_in(handle(tab))
    stroke(tab, (x, y), (x + 150, y))
    expect(tab.stage.get_by_text(re.compile(r"your loss 0\.\d\d, best 0\.25"))).to_be_visible()
    tab.page.mouse.up()
    dragged = tab.ready(step=0).stage.get_attribute("data-run")
    assert tab.point_in(handle(tab)) == pytest.approx((x + 150, y), abs=2)
    handle(tab).press("Shift+ArrowRight")
    expect(tab.stage).not_to_have_attribute("data-run", dragged)
    tab.press("Play")
    assert tab.ready(step=1000).fact("accuracy") > 0.85
    for _ in range(2):
        tab.press("Undo")
    tab.page.wait_for_url(re.compile(r"\?data=tumours$"))


@pytest.mark.firefox_too
def test_a_dot_tells_its_row_and_probability(tab):
    dots, tip = tab.page.get_by_role("application", name="Dots"), tab.stage.locator(".dot-tip:visible")
    tab.page.mouse.move(*tab.point_in(dots, 0.28, 0.72))
    expect(tip).to_have_text(re.compile(r"Row \d+.*Radius: .*Probability of malignant: .*%", re.DOTALL))
    tab.page.mouse.move(0, 0)
    expect(tip).to_have_count(0)
    dots.press("ArrowDown")
    expect(tip).to_contain_text("Probability of malignant")


@pytest.mark.firefox_too
def test_dots_are_painted_moved_flipped_and_erased(tab, visit):
    tab.choose("Table", "Draw your own")
    sheet = tab.ready(rows=0).settled().page.get_by_role("application", name="The sheet")
    for colour, down, before in (("orange", 0.2, 0), ("blue", 0.8, 3)):
        tab.press(colour)
        for rows, across in enumerate((0.2, 0.5, 0.8), before + 1):
            tab.page.mouse.click(*tab.point_in(sheet, across, down))
            tab.shows(rows=rows)  # between the first run's arrival and its paint, the sheet's box is not the one shown
    tab.ready(rows=6, accuracy=1).press("Move")
    run = tab.stage.get_attribute("data-run")
    stroke(tab, tab.point_in(sheet, 0.5, 0.8), tab.point_in(sheet, 0.5, 0.05))
    expect(tab.stage).not_to_have_attribute("data-run", run)
    tab.page.mouse.up()
    expect(tab.stage).not_to_have_attribute("data-accuracy", "1")
    tab.ready().press("Flip")
    tab.page.mouse.click(*tab.point_in(sheet, 0.5, 0.05))
    tab.ready(accuracy=1).press("Erase")
    tab.page.mouse.click(*tab.point_in(sheet, 0.2, 0.2))
    tab.ready(rows=5).press("blue")
    sheet.press("ArrowLeft")
    sheet.press("Enter")
    tab.ready(rows=6).page.wait_for_url(re.compile(r"dots=[\w-]{24}(&|$)"))
    visit(tab.page.url[tab.page.url.rindex("/") :]).ready(rows=6)


def test_other_pages_wait_for_a_drawing(visit):
    expect(visit("/decide?data=drawn").main).to_contain_text("needs dots of both colours")


def test_on_a_phone_a_finger_moves_the_line_and_the_sliders_stay_in_sight(visit):
    tab = visit("/", **PHONE).ready(step=0).settled()
    expect(tab.main.get_by_role("heading")).to_be_in_viewport()
    tab.page.touchscreen.tap(*tab.point_in(tab.page.get_by_role("application", name="Dots"), 0.3, 0.8))
    expect(tab.stage.locator(".dot-tip:visible")).to_contain_text("Probability")
    x, y = tab.point_in(handle(tab))
    tab.swipe((x, y), (x - 60, y - 60))
    expect(tab.stage.get_by_text("your loss")).to_be_visible()
    tab.stage.locator(".card.outcomes").scroll_into_view_if_needed()
    for name in ("Learning rate", "Iterations", "Batch size", "Threshold"):
        expect(tab.slider(name)).to_be_in_viewport(ratio=1)


@pytest.mark.firefox_too
def test_presenting_enlarges_the_pictures_and_its_keys_work_whatever_was_touched(visit):
    tab = visit(width=1280, height=720).ready().settled()
    histogram = tab.stage.locator(".outcomes .chart")
    before = plot_size(histogram)
    tab.press("Present")
    expect(tab.sidebar).to_be_hidden()
    expect(tab.slider("Iterations")).to_be_hidden()
    expect(tab.stage.locator(".count")).to_have_text(["12 missed", "5 false alarms"])
    tab.settled().slider("Learning rate").focus()
    assert all(now > then for now, then in zip(plot_size(histogram), before, strict=True))
    for key, step in (("ArrowLeft", 999), ("PageUp", 998), ("PageDown", 999), ("Space", 1000)):
        tab.page.keyboard.press(key)
        tab.shows(step=step, learning_rate=0.5)
    tab.page.keyboard.press("Escape")
    expect(tab.sidebar).to_be_visible()


def test_an_upload_links_to_its_answers(tab):
    tab.upload(customers()).ready(rows=400, step=1000).press("Whom to act on?")
    tab.page.wait_for_url("**/decide?*decide=list*")
