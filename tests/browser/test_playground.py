"""The Playground as a visitor uses it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import logreg
from tests.samples import customers, measurements


def picture(tab):
    return tab.stage.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def drag(tab, name, to):
    """Move a slider to a share of its track without letting go."""
    box = tab.slider(name).bounding_box()
    middle = box["y"] + box["height"] / 2
    tab.page.mouse.move(box["x"] + box["width"] / 2, middle)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] * to, middle, steps=3)


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1280, 720)])
def test_it_opens_trained_and_fits_one_screen(visit, width, height):
    tab = visit(width=width, height=height).ready(rows=569, step=1000)
    expect(tab.stage).to_contain_text("Converged")
    box = tab.stage.bounding_box()
    assert box["y"] + box["height"] <= height


@pytest.mark.firefox_too
def test_the_counts_on_screen_are_those_of_the_python_interface(tab):
    frame = customers()
    tab.upload(frame).ready(rows=len(frame))
    tab.page.get_by_role("switch", name="Details").click()
    tab.slider("Threshold").press("ArrowLeft")
    tab.slider("Step").fill("7")
    tab.shows(step=7, threshold=0.49)
    data = logreg.prepare(frame)
    counts = logreg.evaluate(logreg.train(data, iterations=7).model, data).at(0.49)
    for said in (f"{counts.true_positives} caught", f"{counts.false_positives} false alarms", f"{counts.accuracy:.1%}"):
        expect(tab.stage).to_contain_text(said)


@pytest.mark.parametrize(
    ("name", "fact"), [("Learning rate", "learning-rate"), ("Iterations", "iterations"), ("Batch size", "batch-size")]
)
@pytest.mark.firefox_too
def test_a_training_slider_redraws_before_it_is_released(tab, name, fact):
    value, before = tab.stage.get_attribute(f"data-{fact}"), picture(tab)
    drag(tab, name, 0.15)
    expect(tab.stage).not_to_have_attribute(f"data-{fact}", value)
    assert picture(tab) != before


@pytest.mark.firefox_too
def test_play_step_and_threshold_need_no_server_once_the_history_has_come(tab):
    tab.slider("Step").press("Home")
    tab.ready(step=0).settled().slider("Step").press("End")
    tab.page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => window.sent++ }")
    tab.press("Play")
    tab.page.wait_for_function(
        "stage => stage.dataset.step > 2 && stage.dataset.step < 1000", arg=tab.stage.element_handle()
    )
    tab.press("Pause")
    tab.slider("Step").fill("3")
    tab.press("One step forward")
    before = picture(tab.shows(step=4))
    drag(tab, "Threshold", 0.2)
    expect(tab.stage).not_to_have_attribute("data-threshold", "0.5")
    assert picture(tab) != before
    assert tab.page.evaluate("window.sent") == 0


def test_a_long_run_shows_progress_and_a_newer_setting_cancels_it(visit):
    tab = visit("/?iterations=1000000").shows(state="training")
    expect(tab.stage.get_by_role("progressbar")).to_be_visible()
    tab.slider("Iterations").press("Home")
    tab.ready(iterations=1, step=1)


def test_one_click_cures_unscaled_columns(tab):
    tab.upload(customers()).ready(rows=400)
    tab.unfold("More choices").sidebar.get_by_text("Scale columns").click()
    expect(tab.stage).to_contain_text("income spreads")
    tab.ready().stage.get_by_role("button", name="Fix it: scale the columns").first.click()
    expect(tab.stage).to_contain_text("Converged")
    expect(tab.stage.get_by_text("before (scaling off → on)").first).to_be_visible()
    expect(tab.sidebar.get_by_label("Scale columns", exact=True)).to_be_checked()


def test_a_slice_says_so_and_can_be_trained_on(tab):
    tab.upload(measurements(columns=4)).ready(rows=300)
    tab.stage.get_by_label("View", exact=True).select_option(label="x2")
    expect(tab.stage).to_contain_text("A slice, holding x1 at")
    tab.press("Train on just these two")
    expect(tab.sidebar).to_contain_text("Using 2 of 4 columns")


def test_a_column_that_gives_the_answer_away_is_dropped_in_one_click(tab):
    frame = customers()
    tab.upload(frame.assign(refund=frame.y * 50 + np.random.default_rng(0).random(400))).ready(rows=400)
    tab.press("Drop refund")
    expect(tab.sidebar).to_contain_text("Using 3 of 4 columns")


def test_a_new_file_inherits_nothing_and_a_bad_one_loses_nothing(tab):
    tab.upload(customers()).ready(rows=400)
    tab.slider("Learning rate").press("ArrowRight")
    tab.ready(learning_rate=0.6).upload(b"%PDF-1.7\n" + bytes(range(256)), "report.csv")
    expect(tab.main.get_by_role("alert")).to_contain_text("PDF")
    tab.go_to("Data").go_to("Playground").ready(rows=400, learning_rate=0.6)
    tab.upload(measurements(120)).ready(rows=120, learning_rate=0.5)
    expect(tab.main.get_by_role("alert")).to_have_count(0)


def test_a_pasted_table_trains(tab):
    tab.press("Paste a table instead")
    tab.page.get_by_role("textbox", name="Cells from a spreadsheet").fill(customers(60).to_csv(sep="\t", index=False))
    tab.press("Use this table")
    assert tab.ready(rows=60).fact("step") == 1000


def test_visitors_do_not_see_each_others_data(tab, visit):
    tab.upload(customers(), "private.csv").ready(rows=400)
    other = visit(tab.page.url[tab.page.url.rindex("/") :]).ready(rows=569)
    assert "private" not in other.page.content() + tab.page.url
    assert "income" not in other.page.content() + tab.page.url


def test_the_address_gives_the_same_picture_in_a_fresh_browser(tab, visit):
    tab.choose("Table", "Ring (generated)")
    tab.ready(rows=400).slider("Learning rate").press("ArrowLeft")
    tab.slider("Threshold").press("ArrowRight")
    tab.page.wait_for_url("**learning_rate=0.4*threshold=0.51*")
    other = visit(tab.page.url[tab.page.url.rindex("/") :]).ready(learning_rate=0.4, threshold=0.51)
    assert other.stage.locator(".panels").inner_text() == tab.ready().stage.locator(".panels").inner_text()


def test_tab_passes_the_explanations_and_reaches_every_slider(tab):
    tab.page.get_by_role("button", name="About: Learning rate").focus()
    reached = set()
    for _ in range(30):
        tab.page.keyboard.press("Tab")
        reached.add(tab.page.evaluate("document.activeElement.ariaLabel"))
    assert reached >= {"Learning rate", "Iterations", "Batch size", "Step", "Threshold"}


@pytest.mark.firefox_too
def test_back_returns_to_the_page_before_however_much_was_changed(tab):
    tab.go_to("Decide").ready()
    for threshold in ("0.49", "0.48"):
        tab.slider("Threshold").press("ArrowLeft")
        tab.page.wait_for_url(f"**threshold={threshold}*")
    tab.settled().page.go_back()
    expect(tab.slider("Learning rate")).to_be_visible()
    tab.ready(threshold=0.48).settled().page.go_forward()
    expect(tab.stage).to_contain_text("Act on")


def test_the_words_follow_the_number_of_alarms(visit):
    tab = visit("/?data=rare&details=on").ready()
    expect(tab.stage).to_contain_text(re.compile(r"\D1 false alarm(?!s)"))
    tab.slider("Threshold").press("End")
    expect(tab.stage).to_contain_text("undefinedwith no alarms")


def test_only_plain_descent_is_promised_a_safe_rate(visit):
    expect(visit("/?details=on").ready().stage.get_by_text("safe up to")).to_be_visible()
    expect(visit("/?optimizer=adam&details=on").ready().stage.get_by_text("safe up to")).to_be_hidden()


def test_a_model_that_catches_few_offers_a_lower_threshold(tab):
    tab.upload(measurements(3000, intercept=-4)).ready(rows=3000, batch_size=512)
    expect(tab.stage).to_contain_text("at a threshold of 50%")
    tab.stage.get_by_role("button", name=re.compile("^Lower it to")).click()
    expect(tab.stage).not_to_contain_text("It catches")
    expect(tab.stage).not_to_have_attribute("data-threshold", "0.5")
    assert tab.ready().fact("threshold") < 0.1
