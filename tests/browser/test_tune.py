"""The Tune page in a browser."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.samples import measurements


def open_part(tab, name, part):
    tab.page.get_by_role("radio", name=name, exact=True).click()
    return tab.ready(part=part)


def click_plot(tab, across, down):
    """Click the first chart, at these shares of its plot area."""
    box = tab.stage.locator(".nsewdrag").first.bounding_box()
    tab.page.mouse.move(box["x"] + across * box["width"] - 1, box["y"] + down * box["height"])
    tab.page.wait_for_selector(".hovertext")
    tab.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


@pytest.mark.firefox_too
def test_a_click_on_the_map_loads_that_run(visit):
    tab = visit("/tune").ready()
    for name in ("too slow", "good", "noisy", "overshooting", "you are here"):
        expect(tab.stage.locator(".annotation-text", has_text=name)).to_be_visible()
    click_plot(tab, 0.99, 0.02)
    tab.ready(learning_rate=100, batch_size=427)
    expect(tab.stage.locator(".verdict")).to_contain_text("Overshooting")


def test_runs_are_pinned_and_compared_by_keyboard(visit):
    tab = visit("/tune?tune=runs&batch_size=64").ready()
    tab.page.get_by_role("button", name="Pin this run").press("Enter")
    tab.ready(pins=1).slider("Batch size").press("Home")
    expect(tab.stage).to_contain_text("only the batch size: 64 against 1")
    expect(tab.stage.get_by_role("row")).to_have_count(3)
    tab.stage.get_by_label("Against", exact=True).select_option("Rows seen")
    expect(tab.stage.locator(".xtitle")).to_have_text("Rows seen")
    tab.press("Load 1")
    tab.ready(batch_size=64)


def test_a_click_on_the_whole_ground_sets_the_start(visit):
    tab = visit("/tune?tune=landscape&data=hours").ready()
    picture = tab.stage.get_by_role("img").first
    expect(picture).to_have_attribute("aria-label", re.compile("starts at loss 0.693"))
    click_plot(tab, 0.7, 0.2)
    tab.page.wait_for_url("**start=**")
    expect(picture).not_to_have_attribute("aria-label", re.compile("starts at loss 0.693"))


def test_an_old_link_to_the_weights_opens_them_on_the_balls_playhead(visit):
    tab = visit("/tune?tune=weights").ready(part="landscape")
    expect(tab.stage).to_contain_text("a slice through all 3 weights")
    tab.slider("Step").press("Home")
    expect(tab.stage.get_by_role("img").first).to_have_attribute("aria-label", re.compile("now at loss 0.693"))
    expect(tab.stage.get_by_role("cell", name="0", exact=True)).to_have_count(3)


def test_a_tap_chooses_a_penalty(visit):
    tab = visit("/tune?tune=penalty", width=390, height=844, has_touch=True, is_mobile=True).ready()
    tab.stage.locator(".nsewdrag").first.tap()
    expect(tab.stage).to_contain_text(re.compile(r"your penalty: 0\.0"))


def test_a_file_uploaded_here_stays_open_has_no_pins_and_keeps_its_names_as_text(visit):
    tab = visit("/tune").ready()
    tab.press("Pin this run")
    tab.ready(pins=1)
    random = np.random.default_rng(0)
    values = random.normal(size=(8000, 2))  # enough rows for the map to take several requests
    frame = pd.DataFrame(values, columns=["<b>x</b> %{x}", "$c$ ![a](/seen)"])
    tab.upload(frame.assign(Won=values.sum(axis=1) + random.logistic(size=8000) > 0)).ready(rows=8000, pins=0)
    open_part(tab, "Landscape", "landscape")
    expect(tab.stage).to_contain_text("estimated from a sample")
    expect(tab.stage.get_by_role("cell", name="$c$ ![a](/seen)")).to_be_visible()
    open_part(tab, "Penalty", "penalty")
    click_plot(tab, 0.53, 0.5)
    expect(tab.stage).to_contain_text("your penalty: 0.01")


def test_the_map_of_a_long_table_says_that_it_uses_a_sample(visit):
    tab = visit("/tune?data=own").ready().upload(measurements(30_000))
    expect(tab.stage).to_contain_text(
        "The top row is estimated from a sample. Click a cell to load it.", timeout=60_000
    )
