"""The Playground in headless Chromium at 1440 x 900."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks import screen, tables
from benchmarks.report import Reading, Result
from tests.browser.driving import Tab, served

_ALL_TITLES_NEW = """() => {
    const titles = () => [...document.querySelectorAll(".gtitle")].map(title => title.textContent), [before] = titles();
    return () => titles().length === 4 && !titles().includes(before);
}"""


def measure() -> Iterator[Result | Reading]:
    usual = tables.numbers(768, 8).to_csv(index=False).encode()
    with screen.chromium() as browser:
        theirs = _plain_app(browser, usual)
        with served() as server:
            tab = Tab(browser, server.address).ready()
            yield from _touching(tab)
            tab.upload(usual).ready(rows=768)
            ours = screen.seconds_to_picture(tab.page, tab.slider("Learning rate"), screen.NEW_RATE_DRAWN)
            yield Result("Slider to picture, 768 x 8", ours, "plain Streamlit app", theirs, 10)
            yield from _dragging(tab, "768 x 8", 45)
            yield from _frame_rates(tab, "768 x 8")
            tab.upload(tables.numbers(100_000, 20)).ready(rows=100_000)
            yield from _frame_rates(tab, "100,000 x 20")
            tab.page.goto(server.address + "/?data=moons&size=5000&degree=6")
            yield from _frame_rates(tab, "5,000 x 2 at degree 6")
            tab.page.context.close()
            yield from _without_prefetching(browser, server.address, usual, theirs)
            yield from _on_the_slow_link(browser, server.address, usual)


def _dragging(tab: Tab, case: str, target: float | None = None) -> Iterator[Reading]:
    """After three seconds at rest, with the pointer on the slider."""
    tab.ready().slider("Learning rate").hover()
    tab.page.wait_for_timeout(3000)
    rate = screen.pictures_a_second_dragging(tab, "Learning rate", "learning-rate")
    yield Reading(f"Dragging Learning rate, {case}", rate, "pictures a second", at_least=target)


def _without_prefetching(browser: Browser, address: str, table: bytes, theirs: float) -> Iterator[Result | Reading]:
    """As on a busy server, where every move takes a round trip."""
    tab = Tab(browser, address)
    tab.page.route("**/stage-scenes", lambda route: route.abort())
    tab.ready().upload(table).ready(rows=768)
    ours = screen.seconds_to_picture(tab.page, tab.slider("Learning rate"), screen.NEW_RATE_DRAWN)
    yield Result("Slider to picture, nothing worked out ahead", ours, "plain Streamlit app", theirs)
    received: list[int] = []
    link = tab.page.context.new_cdp_session(tab.page)
    link.send("Network.enable")
    link.on("Network.webSocketFrameReceived", lambda event: received.append(len(event["response"]["payloadData"])))
    tab.slider("Learning rate").press("End")
    tab.page.wait_for_timeout(2000)
    base64_bytes = 3 / 4
    yield Reading("One move, until all is at rest", sum(received) * base64_bytes / 1000, "kB", at_most=60)
    yield from _dragging(tab, "nothing worked out ahead")
    tab.page.context.close()


def _on_the_slow_link(browser: Browser, address: str, table: bytes) -> Iterator[Reading]:
    tab = Tab(browser, address)
    screen.slow_link(tab.page)
    tab.page.reload()
    yield from _dragging(tab, "slow link, first screen", 30)
    tab.upload(table).ready(rows=768)
    yield from _dragging(tab, "slow link, 768 x 8", 30)
    tab.page.context.close()


def _touching(tab: Tab) -> Iterator[Reading]:
    handle = tab.page.get_by_role("button", name="Drag one end of the line")
    line = screen.pictures_a_second_circling(tab, *tab.point_in(handle))
    yield Reading("Dragging the line, 569 rows", line, "pictures a second", at_least=20)
    tab.ready().press("Edit a copy")
    sheet = tab.page.get_by_role("application", name="The sheet")
    dot = screen.pictures_a_second_circling(tab, *tab.ready(batch_size=569).settled().point_in(sheet, 0.28, 0.72))
    yield Reading("Dragging a dot, 569 rows", dot, "pictures a second", at_least=20)


def _frame_rates(tab: Tab, case: str) -> Iterator[Reading]:
    tab.ready().page.wait_for_timeout(500)
    yield Reading(f"Play, {case}", screen.pictures_a_second_playing(tab), "frames a second", at_least=55)
    for name in ("Step", "Threshold"):
        rate = screen.pictures_a_second_dragging(tab, name, name.lower())
        yield Reading(f"Dragging {name}, {case}", rate, "frames a second", at_least=55)


def _plain_app(browser: Browser, table: bytes) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(table)
        script = Path(__file__).parent.parent / "plain_app.py"
        # Streamlit's default, which the checkout's own config.toml would switch off for the peer too.
        with served("--runner.postScriptGC=true", script=script, environment={"PLAIN_APP_TABLE": str(path)}) as server:
            page = Tab(browser, server.address).page
            page.locator(".gtitle").nth(3).wait_for()
            seconds = screen.seconds_to_picture(page, page.get_by_role("slider"), _ALL_TITLES_NEW)
            page.context.close()
            return seconds
