"""The Save menu, the work file and the host's tables."""

import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from logreg.state.widgets.navigation import PAGES
from tests.browser.driving import served
from tests.browser.test_every_page import AXE
from tests.samples import customers, measurements
from tests.works import entries, workbook

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def entry(tab, name):
    return tab.open_save().get_by_role("button", name=name, exact=True)


def copied_link(tab):
    entry(tab, "Copy link").click()
    expect(tab.open_save()).to_contain_text("Copied.")
    return tab.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.firefox_too
def test_it_saves_from_every_page_and_an_old_link_opens_model(visit):
    tab = visit("/model?data=ring&model=take-away").shows(view="predictors")
    expect(tab.main).not_to_contain_text("could not be used")
    for page in PAGES:
        assert tab.go_to(page).save("Model").suggested_filename == "ring-model.json"


def test_it_saves_the_work_as_it_is_at_the_click(tab):
    tab.open_save()
    move_and_click = """slider => {
        for (const value of [10, 20, 30]) {
            slider.value = value;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
        slider.dispatchEvent(new Event("change", { bubbles: true }));
        [...document.querySelectorAll("#save-menu button")].find((button) => button.textContent === "Model").click();
    }"""
    with tab.page.expect_download() as started:
        tab.slider("Learning rate").evaluate(move_and_click)
    rate = json.loads(started.value.path().read_text("utf-8"))["settings"]["learning_rate"]
    assert rate != 0.5 and tab.ready().fact("learning-rate") == rate


def test_a_long_file_shows_progress_and_keeps_to_its_click(visit):
    tab = visit("/?data=tumours&iterations=120000&batch_size=16")
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    with tab.page.expect_download(timeout=120_000) as started:
        entry(tab, "History").dblclick()
        expect(tab.open_save()).to_contain_text("%")
        tab.page.keyboard.press("Escape")
        tab.choose("Table", "Penguins")
    history = pd.read_csv(started.value.path())  # large enough to come in several pieces
    assert list(history.step[:100_001]) == list(range(100_001)) and "scaled weight: Radius" in history
    expect(tab.page.get_by_text("It has every step up to 100,000")).to_be_visible()
    assert len(downloads) == 1


def test_the_link_has_the_teachers_ticks_and_the_paused_step(visit, server):
    tab = visit("/?data=ring&learning_rate=2&step=5", **CLIPBOARD).ready(step=5)
    tab.open_save().get_by_text("What students see").click()
    for name in ("Batch size", "The verdict and its cures"):
        tab.open_save().get_by_role("checkbox", name=name).uncheck()
    assert copied_link(tab) == f"{server.address}/?data=ring&learning_rate=2&hidden=batch_size&hidden=verdict&step=5"
    assert "hidden" not in tab.page.url
    tab.page.evaluate(AXE.read_text("utf-8"))
    assert tab.page.evaluate("axe.run('#save-menu').then(found => found.violations.map(each => each.id))") == []
    tab.press("Undo")
    expect(tab.open_save().get_by_role("checkbox", name="The verdict and its cures")).to_be_checked()


def test_without_a_clipboard_the_link_is_shown(visit, server):
    tab = visit("/tune?data=ring&tune=penalty", width=390, height=844)
    tab.settled().page.evaluate("delete Navigator.prototype.clipboard")
    entry(tab, "Copy link").click()
    box = tab.page.get_by_role("textbox", name="The link")
    expect(box).to_have_value(f"{server.address}/tune?data=ring&tune=penalty")
    expect(box).to_be_focused()
    expect(tab.page.get_by_text("anyone who can reach this server")).to_be_visible()
    expect(box).to_be_in_viewport(ratio=1)


def test_a_blank_drawing_offers_only_its_link(visit):
    expect(visit("/?data=drawn").open_save().get_by_role("button")).to_have_text(["Copy link"])


def test_my_work_reopens_with_its_table_or_waits_for_it(tab, visit):
    frame = customers()
    tab.upload(frame, "clients.csv").ready(rows=400).slider("Learning rate").press("ArrowLeft")
    expect(tab.open_save()).to_contain_text("Carries only the settings")
    whole = tab.save("My work")
    tab.open_save().get_by_role("checkbox", name="Include the table").uncheck()
    bare = tab.save("My work").path().read_bytes()
    assert whole.suggested_filename == "clients.logreg" and "table" not in entries(bare)
    facts = {"rows": 400, "learning_rate": tab.ready().stage.get_attribute("data-learning-rate")}

    other = visit().ready().upload(bare, "bare.logreg")
    expect(other.main).to_contain_text("Upload clients.csv, and the work will open on it")
    other.settled().upload(frame, "clients.csv").ready(**facts)
    other = visit().ready().upload(whole.path().read_bytes(), "clients.logreg").ready(**facts)
    assert other.fact("accuracy") == tab.fact("accuracy")
    other.settled().upload(whole.path().read_bytes()[:-300], "short.logreg")
    expect(other.main).to_contain_text("damaged: it is cut short")
    assert np.allclose(pd.read_csv(other.ready(**facts).save("Table").path()).age, frame.age)


def test_a_link_to_a_hosts_table_opens_for_a_student(visit, tmp_path):
    measurements(150).to_csv(tmp_path / "week 1.csv", index=False)
    with served(environment={"LOGREG_TABLES": str(tmp_path)}) as host:
        teacher = visit(address=host.address, **CLIPBOARD).ready()
        teacher.choose("Table", "week 1.csv (shared)")
        teacher.ready(rows=150).choose("Predict", "x1")
        teacher.settled().ready().slider("Learning rate").press("ArrowLeft")
        link = copied_link(teacher)
        student = visit(link.removeprefix(host.address), host.address).ready(rows=150)
        expect(student.sidebar.get_by_role("combobox", name="Predict")).to_have_value("x1")
        assert student.fact("learning-rate") == teacher.ready().fact("learning-rate") != 0.5
        customers(120).to_csv(tmp_path / "week 2.csv", index=False)
        student.go_to("Tune").choose("Table", "week 2.csv (shared)")
        student.go_to("Playground").ready(rows=120)


def test_the_menu_says_that_my_work_takes_a_workbooks_other_sheets(tab):
    expect(tab.upload(workbook(), "book.xlsx").ready(rows=60).open_save()).to_contain_text("with every sheet")
    tab.open_save().get_by_role("checkbox", name="Include the table").uncheck()
    expect(tab.open_save()).not_to_contain_text("with every sheet")


def test_a_click_that_waits_for_another_file_keeps_to_its_own_work(visit):
    tab = visit("/?data=tumours&iterations=120000&batch_size=16")
    with tab.page.expect_download(lambda each: each.suggested_filename.endswith(".logreg"), timeout=120_000) as started:
        entry(tab, "History").click()
        entry(tab, "My work").click()
        tab.page.keyboard.press("Escape")
        tab.choose("Table", "Penguins")
    assert started.value.suggested_filename == "tumours.logreg"
