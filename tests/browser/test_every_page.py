"""What must hold on every page and in every tab of it."""

import pytest
from playwright.sync_api import expect

from logreg.state.widgets.navigation import PAGES
from tests.browser.driving import ROOT, served
from tests.samples import customers

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"


def each_view(tab):
    """Open each tab of the page in turn."""
    yield tab.settled()
    tabs = tab.main.get_by_role("radiogroup", name="Show", exact=True).get_by_role("radio")
    for position in range(1, tabs.count()):
        tabs.nth(position).click()
        yield tab.settled()


def test_a_fresh_server_opened_at_a_page_has_its_menu_and_sidebar(visit):
    with served() as fresh:
        tab = visit("/model?data=ring", address=fresh.address)
        expect(tab.sidebar.get_by_role("combobox", name="Table")).to_have_value("Ring (generated)")
        tab.go_to("Playground").ready(rows=400)


def test_markup_in_a_file_stays_text(tab, server):
    seen = f"{server.address}/seen"
    frame = customers(200).replace(
        {"y": {1: f"![y]({seen})", 0: f"<img src={seen}>"}, "plan": {"plus": f"[p]({seen})"}}
    )
    frame.columns = [f"![a]({seen})", f"<a href='{seen}'>b</a>", "$c$ %{x}", "**d**"]
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    tab.upload(frame, "![f](seen).csv").ready(rows=200)
    for name in PAGES:
        for _ in each_view(tab.go_to(name)):
            assert tab.page.locator("a[*|href*='seen'], img[src*='seen'], .katex").count() == 0, name
    assert [url for url in requests if "seen" in url] == []


def test_accessible_names_hold_no_markup(tab):
    marked = """() => [...document.querySelectorAll("[aria-label], [title]")]
        .map(each => `${each.ariaLabel} ${each.title}`)
        .filter(name => /:[a-z-]+\\[|:material\\/|\\*\\*|<\\w+>/.test(name))"""
    tab.upload(customers()).ready(rows=400).unfold("Using").unfold("More choices")
    for name in PAGES:
        for _ in each_view(tab.go_to(name)):
            assert tab.page.evaluate(marked) == [], name


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_our_markup(visit, scheme):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci --prefix .ci`")
    tab = visit(color_scheme=scheme).ready()
    tab.page.add_script_tag(path=AXE)
    serious = """async () => (await axe.run(
        ".stage, .said, .notice-list, .data-page, .history, [data-testid=stHtml]")).violations
        .filter(found => ["serious", "critical"].includes(found.impact))
        .map(found => `${found.id}: ${found.nodes[0].html}`)"""
    for name in PAGES:
        for _ in each_view(tab.go_to(name)):
            assert tab.page.evaluate(serious) == [], name


def test_no_page_scrolls_sideways_on_a_phone(visit):
    for name in PAGES:
        tab = visit("" if name == "Playground" else f"/{name.lower()}", width=390, height=844)
        expect(tab.main.locator(".stage, .data-page, .said:visible").first).to_be_visible(timeout=30_000)
        assert tab.settled().main.evaluate("main => main.scrollWidth - main.clientWidth") <= 0, name
        tab.page.goto("about:blank")
