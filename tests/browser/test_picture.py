"""Pictures from the Save menu."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

YES, NO = (232, 117, 10), (42, 125, 225)


def picture(tab, name):
    saved = tab.download(tab.page.get_by_role("button", name=f"Save: {name}", exact=True))
    return np.array(Image.open(saved.path()).convert("RGB"), dtype=int)


def has(pixels, colour):
    return (np.abs(pixels - colour).max(axis=-1) < 8).sum() > 30


def listed(tab):
    tab.settled().press("Save")
    tab.press("Picture")
    return tab.page.locator("#save-menu .picture span").all_inner_texts()


@pytest.mark.parametrize(("scheme", "paper"), [("light", 255), ("dark", 18)])
def test_a_panel_is_sharp_has_its_title_and_legend_and_is_of_the_present_step(visit, scheme, paper):
    tab = visit(color_scheme=scheme, width=1280, height=720).ready(step=1000)
    assert listed(tab) == ["Decision boundary", "Loss", "Results", "All of them, with the controls"]
    card, keys = (tab.page.locator(each).bounding_box() for each in (".boundary", ".boundary .legend"))
    last = picture(tab, "Decision boundary")
    assert last.shape[1] >= 3 * card["width"]
    assert last[0, 0, 0] == paper
    top, bottom = (int(3 * (14 + keys["y"] - card["y"] + down)) for down in (0, keys["height"]))
    assert np.abs(last[60:top, 80:500] - paper).max() > 150  # the title
    assert has(last[top:bottom], YES)
    assert has(last[top:bottom], NO)
    assert picture(tab, "All of them, with the controls").shape[1] >= 2 * tab.stage.bounding_box()["width"]

    tab.page.keyboard.press("Escape")
    tab.slider("Step").press("Home")
    listed(tab.ready(step=0))
    assert (picture(tab, "Decision boundary") != last).mean() > 0.1


@pytest.mark.firefox_too
def test_the_whole_stage_is_saved_with_its_dots(tab):
    whole = picture(tab, listed(tab)[-1])
    assert has(whole, YES) and has(whole, NO)


def test_a_picture_can_be_copied_and_a_page_without_a_stage_offers_none(visit):
    tab = visit("/decide?data=tumours&decide=value", permissions=["clipboard-read", "clipboard-write"]).ready()
    assert "Out of 100 cases" in listed(tab)
    assert has(picture(tab, "Out of 100 cases"), YES)
    tab.press("Copy: Out of 100 cases")
    expect(tab.page.locator("#save-menu")).to_contain_text("Copied.")
    assert tab.page.evaluate("async () => (await navigator.clipboard.read())[0].types") == ["image/png"]
    tab.page.keyboard.press("Escape")
    tab.go_to("Data").press("Save")
    expect(tab.page.get_by_role("button", name="Web page")).to_be_visible()
    expect(tab.page.get_by_role("button", name="Picture")).to_have_count(0)
