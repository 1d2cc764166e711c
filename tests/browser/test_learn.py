import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from logreg.screens.learn.lessons import LESSONS

BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def tabs_of(tab):
    return tab.main.get_by_role("radiogroup", name="Show", exact=True).get_by_role("radio")


def each_lesson(tab):
    for position, lesson in enumerate(LESSONS.values()):
        if position:
            tab.press("Next")
        expect(tab.stage).to_contain_text(lesson.question)
        tab.ready()
        yield lesson


def drag(tab, handle, right, down):
    box = tab.stage.get_by_role("button", name=handle).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + right, y + down, steps=4)
    tab.page.mouse.up()


@pytest.mark.firefox_too
def test_a_newcomer_guesses_drags_races_and_moves_on(visit):
    tab = visit("/learn", width=1280, height=720).ready()
    expect(tab.sidebar).to_be_hidden()
    tab.press("A tie at best")
    expect(tab.stage.get_by_text("Then start the race")).to_be_visible()
    drag(tab, "Drag one end", 0, 130)
    drag(tab, "Drag the other end", 0, -170)
    expect(tab.stage).to_contain_text("✓ A loss below 0.5")
    expect(tab.stage).not_to_contain_text("You were right")
    tab.press("Start the race")
    expect(tab.stage.get_by_role("button", name="Pause")).to_be_visible()
    expect(tab.shows(step=100).stage).to_contain_text("The computer passed you at step")
    expect(tab.stage).to_contain_text("You were right")
    tab.press("Next")
    expect(tab.stage).to_contain_text("From score to probability")
    tab.page.wait_for_url("**lesson=sigmoid*")


def test_the_outlier_moves_by_pointer_and_by_keys(visit):
    tab = visit("/learn?lesson=outlier", width=1280, height=720).ready()
    drag(tab, "Drag your dot", 400, 0)
    expect(tab.stage).to_contain_text("✓ Far on the wrong side")
    for _ in range(18):
        tab.stage.get_by_role("button", name="Drag your dot").press("Shift+ArrowLeft")
    expect(tab.stage).to_contain_text("is on its own side")


@pytest.mark.parametrize("key", ["rate", "batch"])
def test_the_verdict_waits_for_the_last_step(visit, key):
    tab = visit(f"/learn?lesson={key}").ready()
    tab.press(LESSONS[key].answer)
    tab.stage.get_by_role("button", name="About right" if key == "rate" else "All rows").click()
    verdict = tab.stage.get_by_text("Converged.", exact=True)
    expect(verdict).to_be_visible()
    tab.ready().slider("Step").press("Home")
    expect(tab.shows(step=0).stage.get_by_text("This line is a guess")).to_be_visible()
    expect(verdict).to_be_hidden()


def test_the_tabs_fit_one_row_and_hold_still(visit):
    tab = visit("/learn", width=1280, height=720).ready()
    expect(tabs_of(tab)).to_have_count(len(LESSONS) + 1)
    first = tabs_of(tab).evaluate_all(BOXES)
    assert len({box["top"] for box in first}) == 1 and first[-1]["right"] <= 1280
    for lesson in each_lesson(tab):
        assert tabs_of(tab).evaluate_all(BOXES) == first, lesson.tab
    tab.press("Next")
    expect(tab.ready(step=0).stage).to_contain_text("One step by hand")
    assert tabs_of(tab).evaluate_all(BOXES) == first
    tab.press("NaN at home?")
    expect(tab.stage).to_contain_text("The repair")
    assert tabs_of(tab).evaluate_all(BOXES) == first
    expect(tabs_of(tab).last).to_be_checked()
    tab.page.wait_for_url("**lesson=nan*")


def test_older_links_open_what_they_named(visit):
    for key, shown in {"line": "Largest tumour", "loss": "What loss measures", "nan": "The repair"}.items():
        expect(visit(f"/learn?lesson={key}").stage).to_contain_text(shown)


def test_decide_shows_the_threshold_that_the_lesson_names(visit):
    tab = visit("/learn?lesson=threshold").ready()
    tab.press("Try this on my data")
    named = tab.main.get_by_text("The threshold is now").inner_text().partition("is now ")[2].partition(":")[0]
    expect(tab.stage).to_contain_text(f"is {named} or more")


def test_a_blank_drawing_shows_no_figures(visit):
    tab = visit().ready()
    tab.choose("Table", "Draw your own")
    tab.ready(rows=0).go_to("Learn")
    expect(tab.stage).to_contain_text("needs dots of both colours")
    expect(tab.stage.get_by_role("button", name="Try this on my data")).to_have_count(0)
    tabs_of(tab).last.click()
    expect(tab.stage).to_contain_text("before there is a run to look into")
    tab.press("NaN at home?")
    tab.page.wait_for_url("**lesson=nan*")
    expect(tab.stage.locator(".card, input")).to_have_count(0)


def test_a_phone_shows_the_question_and_each_slider_with_what_it_moves(visit):
    tab = visit("/learn", width=390, height=844).ready()
    for lesson in each_lesson(tab):
        expect(tab.stage.get_by_text(lesson.question)).to_be_in_viewport(ratio=1)
        exhibit = tab.stage.locator(".exhibit")
        exhibit.evaluate("exhibit => exhibit.scrollIntoView({block: 'end'})")
        boxes = exhibit.locator("input:visible, .verdict, .chart").evaluate_all(BOXES)
        header = tab.page.get_by_test_id("stHeader").bounding_box()["height"]
        assert all(header <= box["top"] and box["bottom"] <= 845 for box in boxes), lesson.tab
        assert min(box["height"] for box in exhibit.locator(".chart").evaluate_all(BOXES)) > 100, lesson.tab
    tab.press("Next")
    for view, lower_down in {"One step": "2. Move each weight", "NaN at home?": "The repair"}.items():
        tab.press(view)
        tab.stage.get_by_text(lower_down).evaluate("heading => heading.scrollIntoView({block: 'center'})")
        for part in (tab.stage.get_by_text("Learning rate", exact=True), tab.slider("Learning rate")):
            box = part.bounding_box()
            assert box["y"] >= header and box["width"] > 60 and box["x"] + box["width"] <= 390, view


def test_on_a_phone_the_picture_stays_under_the_finger(visit):
    tab = visit("/learn?lesson=outlier", width=390, height=844).ready().settled()
    expect(tab.main.get_by_role("radio", name="Outlier")).to_be_visible()  # the tabs above it load by themselves
    chart = tab.stage.locator(".chart")
    chart.evaluate("chart => chart.scrollIntoView({block: 'end'})")
    before = chart.bounding_box()
    drag(tab, "Drag your dot", 150, 0)
    expect(tab.stage).to_contain_text("✓ Far on the wrong side")
    drag(tab, "Drag your dot", -230, 70)
    expect(tab.stage).to_contain_text("The answer")
    assert chart.bounding_box() == before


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
    expect(tab.stage).to_contain_text("weights = weights - rate * direction")
    tab.press("NaN at home?")
    expect(tab.stage).to_contain_text("the formula holds")
    tab.stage.get_by_role("checkbox", name="Scale columns").click()
    expect(tab.stage).to_contain_text("the formula first breaks at step 1")


def test_a_phone_can_still_reach_the_menu(visit):
    tab = visit("/learn", width=390, height=800).ready()
    tab.page.get_by_test_id("stExpandSidebarButton").click()
    expect(tab.page.get_by_role("link", name="Playground")).to_be_visible()
