"""Nothing that a visitor did is lost, and the address always describes the picture."""

import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import served
from tests.samples import customers


def query(tab):
    return tab.page.url[tab.page.url.rindex("/") :]


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def test_the_sidebar_never_shows_a_choice_that_was_refused(visit):
    tab = visit("/?data=penguins").ready()
    tab.choose("Predict", "Body mass (g)")
    cutoff = tab.sidebar.get_by_role("spinbutton", name="Yes means at least")
    cutoff.fill("9000")
    tab.page.keyboard.press("Enter")
    expect(tab.main.get_by_role("alert")).to_contain_text("9000 puts every row on one side")
    expect(cutoff).to_have_value("4050")
    tab.unfold("Using").sidebar.get_by_role("button", name="Clear all").click()
    expect(tab.main.get_by_role("alert")).to_contain_text("at least one column")
    expect(tab.sidebar.get_by_text("Island", exact=True)).to_be_visible()
    tab.settled().slider("Learning rate").press("ArrowRight")
    expect(tab.ready(learning_rate=0.6).main.get_by_role("alert")).to_have_count(0)
    expect(cutoff).to_have_value("4050")


@pytest.mark.firefox_too
def test_one_drag_is_undone_at_once_from_any_page_and_redone(tab):
    expect(button(tab, "Undo")).to_be_disabled()
    box = tab.slider("Learning rate").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    for share in (0.2, 0.8, 1):
        before = tab.stage.get_attribute("data-learning-rate")
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        expect(tab.stage).not_to_have_attribute("data-learning-rate", before)
    tab.page.mouse.up()
    tab.ready(learning_rate=100).choose("Table", "Penguins")
    tab.ready(rows=333).page.keyboard.press("Control+Z")
    tab.ready(rows=569).press("Redo")
    tab.ready(rows=333).go_to("Data").press("Undo")
    expect(tab.main).to_contain_text("Which columns predict Diagnosis?")
    tab.press("Undo")
    expect(tab.page.get_by_text("Undone: Learning rate")).to_be_visible()
    expect(button(tab, "Undo")).to_be_disabled()
    tab.go_to("Playground").ready(learning_rate=0.5).page.keyboard.press("Control+Shift+Z")
    tab.ready(learning_rate=100)


def test_undo_and_the_menu_wait_for_changes_that_are_on_their_way(visit):
    tab = visit("/tune?iterations=1000000").shows(state="training")
    at_once = """async then => {
        const rate = document.querySelector("[aria-label='Learning rate']");
        rate.dispatchEvent(new PointerEvent("pointerdown"));
        rate.stepUp();
        rate.dispatchEvent(new Event("input"));
        document.querySelector("button.pin").click();
        document.querySelector(then).click();
    }"""
    tab.page.evaluate(at_once, "button.undo")
    expect(button(tab, "Redo")).to_be_enabled()
    tab.shows(learning_rate=0.6, pins=0).page.evaluate(at_once, "header a[href*='/data']")
    expect(tab.main).to_contain_text("Which columns predict")
    tab.go_to("Tune").shows(learning_rate=0.8, pins=1)


def test_advanced_values_outlast_their_switch(visit):
    tab = visit("/decide?decide=value&details=on").ready()
    switch, caught = tab.main.get_by_text("Advanced: four"), tab.main.get_by_role("spinbutton", name="Caught brings")
    switch.click()
    caught.fill("777")
    tab.page.keyboard.press("Enter")
    expect(tab.stage).to_contain_text("brings 777")
    switch.click()
    expect(tab.stage).not_to_contain_text("Assumed")
    switch.click()
    expect(caught).to_have_value("777")


@pytest.mark.firefox_too
def test_a_reload_keeps_everything_and_another_link_wins_but_keeps_the_file(tab, server):
    tab.upload(customers(), "mine.csv").ready(rows=400).slider("Learning rate").press("ArrowRight")
    tab.ready(learning_rate=0.6).go_to("Tune").ready().press("Pin this run")
    tab.ready(pins=1).page.reload()
    tab.ready(rows=400, learning_rate=0.6, pins=1).press("Undo")
    tab.ready(pins=0)
    assert tab.page.evaluate("JSON.parse(sessionStorage.logreg).secret") not in tab.page.url
    tab.page.goto(server.address + "/?data=spam")
    tab.ready(rows=4601).choose("Table", "mine.csv")
    tab.ready(rows=400, learning_rate=0.6)


def test_a_copied_tab_starts_from_the_same_work_and_goes_its_own_way(tab):
    tab.upload(customers()).ready(rows=400).page.wait_for_url("**data=own")
    with tab.page.context.expect_page() as opened:
        tab.page.evaluate("window.open(location.href)")
    opened.value.get_by_role("slider", name="Learning rate").press("End")
    opened.value.wait_for_selector('.stage[data-rows="400"][data-learning-rate="100"]')
    tab.page.reload()
    tab.ready(rows=400, learning_rate=0.5)


def test_the_address_holds_the_paused_step_and_the_grey_run_and_so_do_the_menus_links(visit):
    tab = visit("/?learning_rate=0.0001").ready()
    tab.stage.locator("button.offer").first.dblclick()
    expect(tab.stage).to_contain_text("Converged")
    tab.ready().slider("Step").fill("3")
    tab.page.wait_for_url("**before.learning_rate=0.0001&step=3")
    other = visit(query(tab)).ready(step=3)
    expect(other.stage.get_by_text("before (rate 0.0001 → 0.5)").first).to_be_visible()
    assert other.stage.locator(".panels").inner_text() == tab.stage.locator(".panels").inner_text()
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link", name="Tune", exact=True).first.click(modifiers=["Control"])
    opened.value.wait_for_url("**/tune?**before.learning_rate=0.0001**")
    assert tab.shows(step=3).page.url == other.page.url


@pytest.mark.parametrize("page", ["decide", "model"])
def test_the_address_is_whole_while_a_page_waits_and_a_change_gets_through(visit, page):
    tab = visit(f"/{page}?data=spam&degree=3&iterations=1000000&batch_size=all")
    expect(tab.main).to_contain_text("Training…")
    tab.page.wait_for_url(f"**data=spam**iterations=1000000**{page}=**")
    tab.choose("Table", "Penguins")
    expect(tab.stage).to_contain_text("male")


def test_the_address_changes_a_few_times_a_second_at_most(tab):
    tab.page.evaluate(
        """() => {
            const real = history.replaceState.bind(history);
            window.written = [];
            history.replaceState = (...given) => (written.push(performance.now()), real(...given));
        }"""
    )
    for step in range(1, 41):
        tab.slider("Step").fill(str(step))
    tab.page.wait_for_url(f"**step={tab.shows(step=int(tab.settled().fact('step'))).fact('step'):.0f}")
    assert min(np.diff(tab.page.evaluate("written")), default=300) > 250


def test_double_clicks_do_no_harm(tab):
    frame = customers()
    leaky = frame.assign(refund=frame.y * 50 + frame.age / 100, closed=frame.y * 9 + frame.income / 1e6).round(3)
    tab.press("Paste a table instead")
    tab.page.get_by_role("textbox", name="Cells from a spreadsheet").fill(leaky.to_csv(sep="\t", index=False))
    button(tab, "Use this table").dblclick(delay=80)
    tab.ready(rows=400).go_to("Data")
    expect(tab.main.get_by_role("alert")).to_have_count(0)

    def slow_double_click(target, between):
        """Its second click lands after the page has answered the first."""
        target.hover()
        for clicks in (1, 2):
            tab.page.mouse.down(click_count=clicks)
            tab.page.mouse.up(click_count=clicks)
            expect(tab.main).to_contain_text(between)
            tab.settled()
        expect(tab.main).to_contain_text(between)

    slow_double_click(button(tab, "Drop refund"), "from 4 of 5 columns")
    tab.go_to("Tune").ready()
    slow_double_click(button(tab, "Pin this run"), "Pinned as run 1")
    for _ in range(3):
        tab.press("Undo")
    tab.ready(rows=569)


def test_a_paste_that_the_connection_could_not_carry_is_refused_in_the_browser(tab):
    tab.press("Paste a table instead")
    box = tab.page.get_by_role("textbox", name="Cells from a spreadsheet")
    accepted = box.evaluate(
        """box => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "1\\t2\\n".repeat(7e6));
            return box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
        }"""
    )
    assert not accepted
    expect(tab.page.get_by_role("alert")).to_contain_text("Upload it as a file")
    box.fill(customers(60).to_csv(sep="\t", index=False))
    tab.press("Use this table")
    tab.ready(rows=60)


def test_a_zoom_outlasts_a_new_rate_but_not_a_new_table(tab):
    chart = tab.stage.locator(".chart").nth(1)
    steps_shown = lambda: chart.locator(".xtick").all_text_contents()  # noqa: E731
    whole, box = steps_shown(), chart.locator(".nsewdrag").bounding_box()
    tab.page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + 0.2 * box["height"])
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.8 * box["height"], steps=5)
    tab.page.mouse.up()
    expect(chart).not_to_contain_text("step 0")
    tab.slider("Learning rate").press("ArrowRight")
    assert tab.ready(learning_rate=0.6) and steps_shown() != whole
    tab.choose("Table", "Penguins")
    assert tab.ready(rows=333) and steps_shown() == whole


def test_lessons_offer_to_put_my_settings_back(visit):
    tab = visit("/learn?lesson=rate&data=penguins").ready()
    tab.press("Try this on my data")
    tab.ready(learning_rate=50, rows=333).go_to("Learn").main.get_by_text("5 Batch size").click()
    tab.ready(iterations=200).press("Try this on my data")
    tab.ready(learning_rate=0.5, batch_size=1, rows=333).press("Put my settings back")
    expect(tab.ready(batch_size=128).main.get_by_text("Put my settings back")).to_have_count(0)
    tab.go_to("Learn").main.get_by_text("Under the hood", exact=True).click()
    expect(tab.stage).to_contain_text("These controls change your own run")
    tab.slider("Batch size").press("Home")
    tab.ready(batch_size=1).press("Put my settings back")
    tab.ready(batch_size=128)


COUNTING_TABLES = """
import pathlib, threading, time, weakref
from logreg.data.table import Table
from logreg.state.keeping import Keeper

Keeper.kept_seconds, Keeper.warm_seconds, Keeper.round_seconds = 2, 1, 0.2

tables, make = weakref.WeakSet(), Table.__init__
Table.__init__ = lambda table, *given, **named: make(table, *given, **named) or tables.add(table)

def count():
    while True:
        time.sleep(0.3)
        held = sum("income" in each.frame for each in list(tables))
        pathlib.Path(__file__).with_name("tables").write_text(str(held))

threading.Thread(target=count, daemon=True).start()
"""


def test_a_closed_tabs_table_is_freed_with_no_other_visitor_and_its_loss_is_told(visit, tmp_path):
    def wait_for_tables(pattern):
        for _ in range(300):
            if re.fullmatch(pattern, (tmp_path / "tables").read_text()):
                return
            time.sleep(0.1)
        pytest.fail(f"the server holds {(tmp_path / 'tables').read_text()} tables")

    (tmp_path / "sitecustomize.py").write_text(COUNTING_TABLES)
    with served(environment={"PYTHONPATH": str(tmp_path)}) as server:
        tab = visit(address=server.address).ready().upload(customers()).ready(rows=400)
        tab.slider("Learning rate").press("ArrowRight")
        tab.ready(learning_rate=0.6).go_to("Data").go_to("Decide").main.get_by_role("radio", name="Quality").click()
        expect(button(tab, "Download the list")).to_be_visible()
        tab.page.wait_for_url("**data=own&learning_rate=0.6&*decide=quality")
        wait_for_tables("[1-9]")
        address = tab.page.url
        tab.page.goto(server.address + "/_stcore/health")
        wait_for_tables("0")
        tab.page.goto(address)
        expect(tab.main).to_contain_text("Your file is no longer here")
        tab.ready(rows=569, learning_rate=0.6)
