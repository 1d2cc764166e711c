"""What a browser fetches for its first picture."""

import pytest

from logreg.stage.plotly_script import TRACES
from tests.browser.driving import STAGE, served

FETCHED = """performance.getEntriesByType("resource").map(each => ({
    name: each.name.split("/").pop(), began: each.startTime, ended: each.responseEnd,
    sent: each.transferSize, size: each.decodedBodySize,
})).filter(each => /[.](js|css|woff2)$/.test(each.name))"""


@pytest.mark.parametrize(("prefix", "path"), [("", "/"), ("/maths/logreg", "/decide")])
def test_files_come_early_compressed_and_once(browser, prefix, path):
    with served(prefix=prefix) as server, browser.new_page() as page:  # a `Tab` has no cache
        page.goto(server.address + path)
        page.wait_for_selector(f"{STAGE}[data-state=ready]")
        page.wait_for_load_state("networkidle")
        files = page.evaluate(FETCHED)
        streamlit = max(files, key=lambda file: file["size"])
        (plotly,) = [file for file in files if file["name"] == "plotly.js"]
        assert plotly["began"] < streamlit["ended"]
        assert all(0 < file["sent"] < file["size"] / 2 for file in (streamlit, plotly))
        page.reload()
        page.wait_for_selector(f"{STAGE}[data-state=ready]")
        assert [file["name"] for file in page.evaluate(FETCHED) if file["sent"]] == []


def test_the_trimmed_plotly_draws_each_kind_of_trace(tab):
    draw = """async types => {
        const graph = document.body.appendChild(document.createElement("div"));
        await Plotly.react(graph, types.map(type => ({type, x: [1, 2], y: [1, 2], z: [[1, 2], [3, 4]]})));
        return types.filter(type => graph.querySelector(`.${type}layer > g`));
    }"""
    assert tab.page.evaluate(draw, list(TRACES)) == list(TRACES)
