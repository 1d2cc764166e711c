"""Serving: the safe defaults, a lost connection, and a restart."""

import io
import tomllib
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from logreg.data.reading import workbook
from tests.browser.driving import ROOT, free_port, served
from tests.samples import customers, measurements

KEEP_SOCKETS = """
const Real = WebSocket;
window.sockets = [];
window.WebSocket = class extends Real { constructor(...given) { super(...given); sockets.push(this) } };
"""


def test_it_listens_on_this_machine_alone_and_reports_to_nobody():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False


def test_a_fresh_server_refuses_an_unknown_name_and_then_opens_on_any_page(visit):
    with served() as server:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(urllib.request.Request(server.address, headers={"Host": "other.test"}))
        tab = visit("/decide", address=server.address).ready()
        expect(tab.sidebar).to_contain_text("Predict")


def test_a_large_upload_is_not_spooled_to_disk(visit, tmp_path):
    # Python loads this at start-up. With it, any temporary file fails the upload.
    (tmp_path / "sitecustomize.py").write_text("import tempfile\ntempfile.SpooledTemporaryFile.rollover = None\n")
    with served(environment={"PYTHONPATH": str(tmp_path)}) as server:
        tab = visit(address=server.address).ready().upload(measurements(40_000))
        assert tab.ready(rows=40_000).fact("step") == 1000


def test_a_large_workbook_opens_beside_another_visitor(tab, visit):
    measurements(5_000, 10).to_excel(book := io.BytesIO(), index=False)
    assert len(book.getvalue()) > workbook._LARGE_BYTES
    assert visit().ready().upload(book.getvalue(), "large.xlsx").ready(rows=5_000).faults() == []


def test_a_dropped_connection_recovers_with_the_table_and_the_move_made_meanwhile(visit):
    tab = visit("/_stcore/health")
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.page.goto(tab.page.url.removesuffix("/_stcore/health"))
    tab.ready().upload(customers()).ready(rows=400)
    tab.page.evaluate("sockets.forEach(socket => socket.close())")
    tab.slider("Learning rate").press("ArrowRight")
    assert tab.ready(learning_rate=0.6).fact("rows") == 400


def test_after_a_restart_the_address_restores_the_settings(visit):
    port = free_port()
    with served(port=port) as server:
        tab = visit("/?data=xor", address=server.address).ready()
        tab.slider("Learning rate").press("ArrowRight")
        tab.page.wait_for_url("**learning_rate=0.6*")
    with served(port=port):
        tab.page.wait_for_selector('[data-test-connection-state="CONNECTED"]')
        tab.settled().slider("Iterations").press("ArrowRight")
        tab.ready(iterations=1200, learning_rate=0.6)
        expect(tab.sidebar.get_by_role("combobox", name="Table")).to_have_value("XOR (generated)")


def test_the_stages_files_are_compressed_and_may_be_kept(tab):
    fetched = "performance.getEntriesByType('resource').filter(each => each.name.includes('stage-files'))"
    sizes = f"{fetched}.map(each => [each.transferSize, each.decodedBodySize])"
    assert [0 < sent < size / 2 for sent, size in tab.page.evaluate(sizes)] == [True] * 3
    address = tab.page.evaluate(f"{fetched}[0].name")
    assert "immutable" in tab.page.request.get(address).headers["cache-control"]
    assert tab.page.request.get(address + "x").status == 404
