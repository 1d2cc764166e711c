"""The first picture: after the command, and from a running server over a school's network."""

from collections.abc import Iterator
from statistics import median
from time import time

from playwright.sync_api import Browser, Page

from benchmarks import screen
from benchmarks.report import Reading
from tests.browser.driving import STAGE, served

_TRIES = 5
# To the frame after the one in which the stage first paints: by then that one has been drawn.
_NOTE_FIRST_PICTURE = f"""window.firstPicture = new Promise(done => new MutationObserver((_, watcher) => {{
    if (!document.querySelector('{STAGE}[data-state]')) return;
    watcher.disconnect();
    requestAnimationFrame(() => done(Date.now() / 1000));
}}).observe(document, {{subtree: true, attributeFilter: ["data-state"]}}))"""


def measure() -> Iterator[Reading]:
    with screen.chromium() as browser:
        seconds = median(_after_the_command(browser) for _ in range(_TRIES))
        yield Reading("From the command to the first picture", seconds, "s", at_most=2)
        with served() as server:
            visits = [_on_the_slow_link(browser, server.address) for _ in range(_TRIES)]
    first, again, sent = map(median, zip(*visits, strict=True))
    yield Reading("First picture on the slow link, with an empty cache", first, "s", at_most=4)
    yield Reading("The same after a reload", again, "s", at_most=1.5)
    yield Reading("Files fetched for the first visit", sent / 1e6, "MB")


def _after_the_command(browser: Browser) -> float:
    """The browser is running. It opens a tab, with an empty cache, once the server answers."""
    began = time()
    with served() as server, _new_tab(browser) as page:
        page.goto(server.address, wait_until="commit")
        return _first_picture(page) - began


def _on_the_slow_link(browser: Browser, address: str) -> tuple[float, float, int]:
    """The seconds at first and after a reload, and the bytes fetched."""
    with _new_tab(browser) as page:
        screen.slow_link(page)
        began = time()
        page.goto(address, wait_until="commit")
        first = _first_picture(page) - began
        page.wait_for_timeout(3000)
        sent = sum(page.evaluate("performance.getEntries().map(each => each.transferSize ?? 0)"))
        began = time()
        page.reload(wait_until="commit")
        return first, _first_picture(page) - began, sent


def _new_tab(browser: Browser) -> Page:
    """Not a `Tab`, whose watch on requests switches the browser's cache off."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(_NOTE_FIRST_PICTURE)
    return page


def _first_picture(page: Page) -> float:
    return float(page.evaluate("window.firstPicture"))
