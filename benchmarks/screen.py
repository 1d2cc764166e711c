"""Times what a visitor sees, from inside the browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import cos, sin
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, CDPSession, Locator, Page, sync_playwright

from tests.browser.driving import Tab, launch_chromium

# From the key press to the frame after the one in which `changed` first holds: by then that one has been drawn.
_TIME_A_PRESS = """changed => {
    const test = eval(changed)();
    window.timed = new Promise(done => addEventListener("keydown", () => {
        const began = performance.now();
        const look = () => test() ? requestAnimationFrame(() => done(performance.now() - began)) : setTimeout(look, 1);
        look();
    }, {once: true, capture: true}));
}"""
_COUNT_PICTURES = """(stage, name) => {
    let last = stage.getAttribute(name);
    window.pictures = 0;
    window.counter?.disconnect();
    window.counter = new MutationObserver(() => {
        window.pictures += stage.getAttribute(name) !== last;
        last = stage.getAttribute(name);
    });
    counter.observe(stage, {attributes: true});
}"""
NEW_RATE_DRAWN = """() => {
    const stage = document.querySelector("[data-testid=stage]"), before = stage.dataset.learningRate;
    return () => stage.dataset.learningRate !== before && stage.dataset.state !== "training";
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


def slow_link(page: Page) -> CDPSession:
    """A school's network, 10 Mbit/s each way and 60 ms. Call it before the page opens its websocket."""
    link, bytes_a_second = page.context.new_cdp_session(page), 10e6 / 8
    link.send("Network.enable")
    link.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": 60, "downloadThroughput": bytes_a_second, "uploadThroughput": bytes_a_second},
    )
    return link


def seconds_to_picture(page: Page, slider: Locator, changed: str, presses: int = 12, rest: float = 0.8) -> float:
    """The median over presses of an arrow key. `changed` is JavaScript that makes a test for the new picture."""
    times = []
    for press in range(presses):
        page.evaluate(_TIME_A_PRESS, changed)
        slider.press("ArrowLeft" if press % 6 < 3 else "ArrowRight")
        times.append(page.evaluate("window.timed") / 1000)
        page.wait_for_timeout(1000 * rest)
    return median(times)


def pictures_a_second_dragging(tab: Tab, name: str, fact: str, seconds: float = 3) -> float:
    """With a real pointer, to and fro without letting go."""
    box = tab.slider(name).bounding_box()
    middle = box["y"] + box["height"] / 2
    tab.page.mouse.move(box["x"] + box["width"] / 2, middle)
    tab.page.mouse.down()
    tab.stage.evaluate(_COUNT_PICTURES, f"data-{fact}")
    began = perf_counter()
    while (elapsed := perf_counter() - began) < seconds:
        tab.page.mouse.move(box["x"] + box["width"] * (0.05 + 0.9 * abs(elapsed % 1.4 / 0.7 - 1)), middle)
    pictures = tab.page.evaluate("window.pictures")
    tab.page.mouse.up()
    return pictures / elapsed


def pictures_a_second_circling(tab: Tab, x: float, y: float, seconds: float = 3) -> float:
    """Dragging what is at this point round and round. Only the picture of another run counts."""
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.stage.evaluate(_COUNT_PICTURES, "data-run")
    began = perf_counter()
    while (elapsed := perf_counter() - began) < seconds:
        tab.page.mouse.move(x + 50 * (cos(4 * elapsed) - 1), y + 50 * sin(4 * elapsed))
    pictures = tab.page.evaluate("window.pictures")
    tab.page.mouse.up()
    return pictures / elapsed


def pictures_a_second_playing(tab: Tab, seconds: float = 3) -> float:
    tab.slider("Step").press("End")
    tab.press("Play")
    tab.stage.evaluate(_COUNT_PICTURES, "data-step")
    rate = tab.page.evaluate(
        """async seconds => {
            const [before, began] = [window.pictures, performance.now()];
            await new Promise(done => setTimeout(done, 1000 * seconds));
            return 1000 * (window.pictures - before) / (performance.now() - began);
        }""",
        seconds,
    )
    tab.slider("Step").press("End")
    return rate
