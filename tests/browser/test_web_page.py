"""The saved web page, opened from disk."""

import html
import shutil
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from logreg.documents.web_page import making_web_page
from logreg.numerics.resumable import completed
from logreg.state.work import Work
from tests.browser.driving import STAGE

# The two pages differ in room and in font, and the font decides the axes' margins.
SAME_CHARTS = """
.stage { font: 12px monospace !important; }
.stage .card.loss { max-width: 500px; }
.stage .chart { flex: none !important; width: 240px; height: 200px; }
"""


def saved_from(tab, folder):
    saved = tab.settled().save("Web page")
    return shutil.copyfile(saved.path(), folder / saved.suggested_filename)


@pytest.mark.firefox_too
def test_it_trains_and_plays_from_disk(visit, tmp_path):
    app = visit("/?data=hours&iterations=100").ready()
    saved = visit(str(saved_from(app, tmp_path)), "file://").ready(step=100)
    assert saved.fact("accuracy") == app.fact("accuracy")
    saved.slider("Learning rate").press("End")
    expect(saved.stage).not_to_have_attribute("data-learning-rate", app.stage.get_attribute("data-learning-rate"))
    saved.ready().press("Play")
    expect(saved.page.get_by_role("button", name="Pause")).to_be_visible()
    assert all(pixels.any() for pixels in marks(saved))


def test_its_picture_is_the_one_that_the_app_gives_for_those_settings(visit, tmp_path):
    app = visit("/?data=tumours&details=on").ready()
    saved = visit(str(saved_from(app, tmp_path)), "file://").ready(learning_rate=0.5)
    expect(saved.page.get_by_text("More", exact=True)).to_have_count(0)
    for tab in (app, saved):
        tab.stage.get_by_text("Break it").click()
        tab.press("Noisy")
        tab.ready(batch_size=1, step=1000)
        tab.page.add_style_tag(content=SAME_CHARTS)
        tab.page.set_viewport_size({"width": 1400, "height": 900})
    for keys in ((), (("Threshold", "PageDown"),), (("Step", "Home"), ("Step", "PageUp"))):
        seen = []
        for tab in (app, saved):
            for slider, key in keys:
                tab.slider(slider).press(key)
            tab.ready().page.wait_for_timeout(500)
            words = tab.page.locator(".verdict .text:visible, .card.outcomes, .readings").all_inner_texts()
            facts = [tab.fact(name) for name in ("learning-rate", "step", "threshold", "accuracy")]
            seen.append((words, facts, marks(tab)))
        (*live, live_marks), (*kept, kept_marks) = seen
        assert kept == live
        assert len(kept_marks) == len(live_marks) >= 4
        for one, other in zip(live_marks, kept_marks, strict=True):
            assert one.any()
            assert (np.abs(one - other) > 8).mean() < 1e-4


def marks(tab):
    """The pixels of each chart's canvas."""
    addresses = tab.stage.locator("canvas:visible").evaluate_all("all => all.map(canvas => canvas.toDataURL())")
    return [np.array(Image.open(urlopen(address)), dtype=int) for address in addresses]


def test_it_works_on_a_phone_in_a_sandboxed_frame(visit, tmp_path):
    inner = completed(making_web_page(Work.of_example("rare").tuned(iterations=300)))
    frame = f'<iframe sandbox="allow-scripts" width="370" height="800" srcdoc="{html.escape(inner)}"></iframe>'
    (path := tmp_path / "course.html").write_text(frame, "utf-8")
    page = visit(str(path), "file://", width=390, height=844, color_scheme="dark").page.frame_locator("iframe")
    stage = page.locator(STAGE)
    expect(stage).to_have_attribute("data-step", "300")
    expect(stage).to_contain_class("dark")
    assert stage.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("slider", name="Threshold").press("End")
    page.get_by_role("slider", name="Batch size").press("End")
    expect(stage).to_have_attribute("data-batch-size", "1500")
    expect(stage).to_have_attribute("data-threshold", "0.9999")
    page.get_by_role("button", name="Hill").click()
    expect(page.get_by_text("deeper is lower loss")).to_be_visible()
    page.get_by_role("application").press("ArrowLeft")
    expect(page.locator(".dot-tip:visible")).to_contain_text("Probability of faulty")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


@pytest.mark.firefox_too
def test_a_saved_lesson_takes_a_guess_a_handle_and_its_goals(visit, tmp_path):
    path = saved_from(visit("/learn?lesson=outlier").ready(), tmp_path)
    assert path.name == "lesson-outlier.html"
    tab = visit(str(path), "file://").ready()
    expect(tab.page.get_by_role("button", name="Next")).to_have_count(0)
    tab.page.locator(".guesses button").first.click()
    expect(tab.page.locator(".guesses .primary")).to_have_count(1)

    handle = tab.page.get_by_role("button", name="Drag your dot")
    before = tab.point_in(handle)
    handle.press("ArrowRight")
    tab.page.wait_for_timeout(200)
    assert tab.point_in(handle)[0] > before[0]
    handle.hover()
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.point_in(tab.page.locator(".chart"), 0.97, 0.3), steps=5)
    tab.page.mouse.up()
    expect(tab.page.locator(".goal.met")).to_have_text("✓ Far on the wrong side")
    tab.press("Far on its own side")
    expect(tab.page.locator(".why .text:not(.label)")).to_be_visible()
