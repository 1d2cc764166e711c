"""Opening each page and each of its tabs in Chromium."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks import screen, tables
from benchmarks.report import Reading
from logreg.state.widgets.navigation import PAGES
from tests.browser.driving import Tab, served

_GOAL = 0.5
# From a click to the end of the first run, and to the last change of the page's content, once it has then been still
# for a second. The two differ where jobs go on filling the page in.
_TIME_A_CLICK = """() => {
    const app = document.querySelector("[data-testid=stApp]");
    window.timed = new Promise(done => addEventListener("click", () => {
        const began = performance.now();
        let [last, opened] = [began, 0];
        const ended = () => app.dataset.testScriptState === "notRunning";
        const runs = new MutationObserver(() => ended() && requestAnimationFrame(() => (opened ||= performance.now())));
        runs.observe(app, {attributeFilter: ["data-test-script-state"]});
        const watcher = new MutationObserver(() => requestAnimationFrame(() => (last = performance.now())));
        watcher.observe(document.querySelector("[data-testid=stMain]"), {subtree: true, childList: true});
        const look = () => {
            const still = ended() && performance.now() - last > 1000;
            if (!still) return setTimeout(look, 50);
            watcher.disconnect();
            runs.disconnect();
            done([opened - began, last - began]);
        };
        look();
    }, {once: true, capture: true}));
}"""


class _Times(NamedTuple):
    first_answer: float
    filled_in: float


def measure() -> Iterator[Reading]:
    with screen.chromium() as browser, served() as server:
        tab = Tab(browser, server.address)
        yield from _tour(tab.ready(), "example", filled_in_within=_GOAL)
        tab.page.goto(server.address)
        tab.ready().upload(tables.categories(100_000, 12)).ready(rows=100_000)
        yield from _tour(tab, "100,000 x 12, categories")


def _tour(tab: Tab, case: str, filled_in_within: float | None = None) -> Iterator[Reading]:
    def readings(what: str, times: _Times) -> Iterator[Reading]:
        if filled_in_within is None:
            yield Reading(f"{what}: first answer", times.first_answer, "s", at_most=_GOAL)
        yield Reading(f"{what}: filled in", times.filled_in, "s", at_most=filled_in_within)

    for name in [*list(PAGES)[1:], "Playground"]:
        link = tab.page.get_by_test_id("stHeader").get_by_role("link", name=name, exact=True).first
        yield from readings(f"{name}, {case}", _timed(tab, link.click))
        views = tab.main.get_by_role("radiogroup", name="Show", exact=True).get_by_role("radio")
        times = {views.nth(at).inner_text(): _timed(tab, views.nth(at).click) for at in range(1, views.count())}
        if times:
            slowest = max(times, key=lambda view: times[view].filled_in)
            yield from readings(f"{name}, {case}, slowest other tab ({slowest})", times[slowest])


def _timed(tab: Tab, click: Callable[[], None]) -> _Times:
    tab.settled().page.evaluate(_TIME_A_CLICK)
    click()
    return _Times(*(time / 1000 for time in tab.page.evaluate("window.timed")))
