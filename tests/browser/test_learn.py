import numpy as np
import pandas as pd
from playwright.sync_api import expect


def test_a_newcomer_guesses_tries_and_moves_on(visit):
    tab = visit("/learn").ready()
    expect(tab.stage.get_by_role("img", name="Straight line predicts from")).to_be_visible()
    expect(tab.sidebar).to_be_hidden()
    tab.press("Miss some")
    expect(tab.stage).to_contain_text("Drag Largest tumour")
    expect(tab.stage).not_to_contain_text("You were right")
    tab.slider("Largest tumour").press("End")
    expect(tab.stage).to_contain_text("You were right")
    tab.press("Next")
    expect(tab.stage).to_contain_text("From score to probability")
    tab.page.wait_for_url("**lesson=sigmoid")


def test_a_lesson_leaves_my_run_alone_until_i_ask(visit):
    tab = visit("/learn?lesson=batch&data=penguins&learning_rate=0.2").ready(rows=569)
    tab.slider("Batch size").press("Home")
    tab.ready(batch_size=1, learning_rate=1)
    assert "batch_size" not in tab.page.url
    tab.press("Try this on my data")
    expect(tab.main).to_contain_text("on Penguins: Batch size is now 1 row; it was 128.")
    tab.ready(batch_size=1, learning_rate=0.2)
    expect(tab.sidebar).to_be_visible()


def test_the_views_of_my_own_run_show_my_names_as_text(visit):
    name, values = "![a](/seen) <b>$c$</b>", np.random.default_rng(0).normal(500, 100, (2, 80))
    tab = visit("/learn?lesson=step").ready()
    tab.upload(pd.DataFrame({name: values[0], "Outcome": np.where(values.sum(axis=0) > 1000, "up", "down")}))
    tab.ready(rows=80)
    expect(tab.stage.get_by_role("columnheader", name=name)).to_be_visible()
    expect(tab.stage).to_contain_text("weights = weights - learning_rate * direction")
    tab.main.get_by_text("NaN at home?").click()
    expect(tab.stage).to_contain_text("the formula holds")
    tab.stage.get_by_role("checkbox", name="Scale columns").click()
    expect(tab.stage).to_contain_text("the formula first breaks at step 1")


def test_a_phone_can_still_reach_the_menu(visit):
    tab = visit("/learn", width=390, height=800).ready()
    tab.page.get_by_test_id("stExpandSidebarButton").click()
    expect(tab.page.get_by_role("link", name="Playground")).to_be_visible()
