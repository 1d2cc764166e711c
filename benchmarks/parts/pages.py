"""Opening each page and each of its tabs in Chromium."""

from collections.abc import Callable, Iterator

from benchmarks import screen, tables
from benchmarks.report import Reading
from logreg.state.widgets.navigation import PAGES
from tests.browser.driving import Tab, served

# From a click to the last change of the page's content, once it has then been still for a second.
_TIME_A_CLICK = """() => {
    const app = document.querySelector("[data-testid=stApp]");
    window.timed = new Promise(done => addEventListener("click", () => {
        const began = performance.now();
        let last = began;
        const watcher = new MutationObserver(() => requestAnimationFrame(() => (last = performance.now())));
        watcher.observe(document.querySelector("[data-testid=stMain]"), {subtree: true, childList: true});
        const look = () => {
            const still = app.dataset.testScriptState === "notRunning" && performance.now() - last > 1000;
            if (!still) return setTimeout(look, 50);
            watcher.disconnect();
            done(last - began);
        };
        look();
    }, {once: true, capture: true}));
}"""


def measure() -> Iterator[Reading]:
    with screen.chromium() as browser, served() as server:
        tab = Tab(browser, server.address)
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
    tab.settled().page.evaluate(_TIME_A_CLICK)
    click()
    return float(tab.page.evaluate("window.timed") / 1000)
