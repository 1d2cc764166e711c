"""A finger on every chart and slider. Chromium gets real touches, and decides for itself what is a tap or a scroll."""

import re

import pytest
from playwright.sync_api import expect

from logreg.screens.learn.lessons import LESSONS
from tests.browser.driving import PHONE

CLICKED = {  # each chart that takes a click, and what the address then holds
    "map": ("/tune?tune=map", "learning_rate="),
    "hill": ("/tune?tune=landscape&data=hours", "start="),
    "l2": ("/tune?tune=penalty", "l2="),
    "l1": ("/tune?tune=penalty&l1=0.00001", r"l1=0\.0?0?[1-9]"),
}
VIEWS = [
    "/?details=on",
    "/?hill=on",
    *(path for path, _ in CLICKED.values()),
    "/tune?tune=runs",
    "/decide?decide=value",
    "/decide?decide=quality&details=on",
    "/model",
    "/model?model=what-if",
]
# A place on it that no handle, header or sticky slider covers.
FREE_PLACE = """element => {
    element.scrollIntoView({block: "center"});
    const {left, top, width, height} = element.getBoundingClientRect();
    return [0.5, 0.3, 0.7].map(share => [left + share * width, top + share * height])
        .find(place => document.elementFromPoint(...place) === element);
}"""


def phone(visit, path):
    return visit(path, **PHONE).ready().settled()


def in_sight(tab, element, across=0.5, down=0.5):
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    return tab.point_in(element, across, down)


def scrolled(tab):
    return tab.main.evaluate("main => main.scrollTop")


def swipe_over(tab, element):
    """Swipes from the element the way that the page has room to go, and gives how far it went."""
    x, y = element.evaluate(FREE_PLACE)
    before = scrolled(tab)
    tab.swipe((x, y), (x + 5, y + (90 if before > 40 else -90)))
    return abs(scrolled(tab) - before)


def assert_swipes_only_scroll(tab, elements):
    tab.page.add_style_tag(content="[data-testid=stMainBlockContainer] { padding-bottom: 100vh !important }")
    address, said = tab.page.url, tab.stage.inner_text()
    assert elements.count()
    for position, element in enumerate(elements.all()):
        assert swipe_over(tab, element) > 30, position
    assert (tab.settled().ready().page.url, tab.stage.inner_text()) == (address, said)


@pytest.mark.parametrize("path", VIEWS)
def test_a_swipe_over_a_chart_scrolls_the_page_and_changes_nothing(visit, path):
    tab = phone(visit, path)
    assert_swipes_only_scroll(tab, tab.stage.locator(".nsewdrag:visible"))


def test_a_swipe_over_a_lessons_chart_scrolls_the_page(visit):
    tab = phone(visit, "/learn")
    for lesson in LESSONS.values():
        expect(tab.stage).to_contain_text(lesson.question)
        assert_swipes_only_scroll(tab.ready().settled(), tab.stage.locator(".nsewdrag:visible"))
        tab.press("Next")


@pytest.mark.parametrize(("path", "change"), CLICKED.values(), ids=CLICKED)
def test_a_tap_on_a_chart_is_one_change(visit, path, change):
    tab = phone(visit, path)
    tab.page.touchscreen.tap(*in_sight(tab, tab.stage.locator(".nsewdrag").first, 0.6, 0.3))
    tab.page.wait_for_url(re.compile(change))
    tab.ready().press("Undo")
    expect(tab.page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize(
    ("path", "chart"),
    [("/?data=tumours", ".curve"), ("/decide?decide=quality&details=on", ".one"), ("/model", ".chart")],
)
def test_a_tap_reads_a_chart_as_the_mouse_does(visit, path, chart):
    tab = phone(visit, path)
    tab.page.touchscreen.tap(*in_sight(tab, tab.stage.locator(f"{chart} .nsewdrag").first, 0.92, 0.5))
    expect(tab.stage.locator(".hovertext").first).to_contain_text(re.compile(r"\d"))


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/?data=tumours", "Drag one end of the line"),
        ("/?data=tumours", "Drag the other end of the line"),
        ("/?data=hours", "Drag the curve"),
        ("/learn?lesson=race", "Drag one end"),
        ("/learn?lesson=race", "Drag the other end"),
        ("/learn?lesson=outlier", "Drag your dot"),
    ],
)
def test_a_handle_follows_a_finger_and_the_page_holds_still(visit, path, name):
    tab = phone(visit, path)
    handle = tab.stage.get_by_role("button", name=name)
    x, y = in_sight(tab, handle)
    before, said = scrolled(tab), tab.stage.text_content()
    tab.swipe((x, y), (x + 30, y - 40))
    expect(tab.stage).not_to_have_text(said)
    assert tab.point_in(handle)[0] == pytest.approx(x + 30, abs=3)
    assert scrolled(tab) == before


def test_a_finger_paints_moves_flips_and_erases_dots(visit):
    tab = phone(visit, "/?data=drawn")
    sheet = tab.page.get_by_role("application", name="The sheet")

    box = sheet.bounding_box()

    def at(across, down):
        """The sheet must hold still, whatever the verdict says."""
        assert sheet.bounding_box() == box
        return tab.point_in(sheet, across, down)

    for colour, down in (("orange", 0.2), ("blue", 0.8)):
        tab.press(colour)
        for across in (0.2, 0.5, 0.8):
            tab.page.touchscreen.tap(*at(across, down))
    tab.ready(rows=6, accuracy=1).press("Move")
    tab.swipe(at(0.5, 0.8), at(0.5, 0.05))
    expect(tab.stage).not_to_have_attribute("data-accuracy", "1")
    tab.ready().press("Flip")
    tab.page.touchscreen.tap(*at(0.5, 0.05))
    tab.ready(accuracy=1).press("Erase")
    tab.page.touchscreen.tap(*at(0.2, 0.2))
    tab.ready(rows=5).press("blue")
    tab.swipe(at(0.1, 0.95), at(0.1, 0.55))
    expect(tab.stage).not_to_have_attribute("data-rows", "5")
    assert tab.settled().ready().fact("rows") >= 8


@pytest.mark.parametrize("path", ["/?data=tumours", "/decide", "/model?model=what-if", "/learn?lesson=sigmoid"])
def test_sliders_follow_a_finger_along_them_and_let_one_across_them_scroll(visit, path):
    tab = phone(visit, path)
    sliders = tab.stage.locator("input[type=range]:visible")
    assert_swipes_only_scroll(tab, sliders)
    for slider in sliders.all():
        before = slider.get_attribute("aria-valuetext")
        tab.swipe(in_sight(tab, slider, 0.6), tab.point_in(slider, 0.2))
        expect(slider).not_to_have_attribute("aria-valuetext", before)
        tab.ready()
        before = slider.get_attribute("aria-valuetext")
        tab.page.touchscreen.tap(*in_sight(tab, slider, 0.55))
        expect(slider).not_to_have_attribute("aria-valuetext", before)
        tab.ready()


def test_the_boundary_holds_still_while_the_rate_goes_through_the_verdicts(visit):
    tab, tops = phone(visit, "/"), set()
    for key, verdict in (("ArrowRight", "Converged"), ("Home", "Too slow"), ("End", "Overshooting")):
        tab.slider("Learning rate").press(key)
        expect(tab.stage.locator(".verdict")).to_contain_text(verdict)
        tops.add(tab.ready().stage.locator(".card.boundary").bounding_box()["y"])
    assert len(tops) == 1
