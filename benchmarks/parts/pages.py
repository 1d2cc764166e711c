"""Starting the app, and opening each page and each of its tabs in Chromium."""

from collections.abc import Callable, Iterator
from time import perf_counter

from benchmarks import screen, tables
from benchmarks.report import Reading
from logreg.ui.navigation import PAGES
from tests.browser.driving import Tab, served

# From a click until the server's run is over, no progress bar shows, and a frame has been drawn.
_TIME_A_CLICK = """() => {
    const app = document.querySelector("[data-testid=stApp]");
    const busy = () => app.dataset.testScriptState !== "notRunning" || document.querySelector("[data-state=training]");
    window.timed = new Promise(done => addEventListener("click", () => {
        const began = performance.now();
        let started = false;
        const look = () => {
            started ||= busy();
            const drawn = !document.querySelector("[data-testid=stage]:not([data-step]), [data-testid=stSkeleton]");
            if (started && drawn && !busy()) requestAnimationFrame(() => done(performance.now() - began));
            else setTimeout(look, 1);
        };
        look();
    }, {once: true, capture: true}));
}"""


def measure() -> Iterator[Reading]:
    with screen.chromium() as browser:
        began = perf_counter()
        with served() as server:
            tab = Tab(browser, server.address).shows()
            yield Reading("From the command to the first picture", perf_counter() - began, "s", at_most=4)
            yield from _tour(tab.ready(), "example", goal=0.5)
            tab.page.goto(server.address)
            tab.ready().upload(tables.categories(100_000, 12)).ready(rows=100_000)
            yield from _tour(tab, "100,000 x 12, categories")


def _tour(tab: Tab, case: str, goal: float | None = None) -> Iterator[Reading]:
    for name in [*list(PAGES)[1:], "Playground"]:
        link = tab.page.get_by_test_id("stHeader").get_by_role("link", name=name, exact=True).first
        yield Reading(f"{name}, {case}", _seconds(tab, link.click), "s", at_most=goal)
        views = tab.main.get_by_role("radiogroup", name="Show", exact=True).get_by_role("radio")
        times = {views.nth(at).inner_text(): _seconds(tab, views.nth(at).click) for at in range(1, views.count())}
        if times:
            slowest = max(times, key=lambda view: times[view])
            yield Reading(f"{name}, {case}: slowest other tab ({slowest})", times[slowest], "s", at_most=goal)


def _seconds(tab: Tab, click: Callable[[], None]) -> float:
    tab.settled().page.wait_for_timeout(700)
    tab.settled().page.evaluate(_TIME_A_CLICK)
    click()
    return float(tab.page.evaluate("window.timed") / 1000)
