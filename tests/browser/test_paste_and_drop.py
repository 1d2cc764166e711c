"""Tables that come from the clipboard, or are dragged in from a folder."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE
from tests.samples import customers

# Excel quotes a cell that holds a line break or a tab, and ends every row with CRLF. Sheets leaves the last row open.
PLANS = ["basic", "two\nlines", 'the "plus"\tplan', "Zürich"]
CELLS = customers(80).assign(plan=PLANS * 20).round(2)
EXCEL = CELLS.to_csv(sep="\t", index=False, lineterminator="\r\n")
COPY = """async ([text, html]) => {
    const canvas = new OffscreenCanvas(40, 40);
    canvas.getContext("2d").fillRect(0, 0, 20, 20);
    await navigator.clipboard.write([new ClipboardItem({
        "text/plain": new Blob([text], {type: "text/plain"}),
        "text/html": new Blob([html], {type: "text/html"}),
        "image/png": await canvas.convertToBlob(),
    })]);
}"""


def with_copied(visit, text):
    tab = visit(permissions=["clipboard-read", "clipboard-write"]).ready().settled()
    tab.page.evaluate(COPY, [text, CELLS.to_html(index=False)])
    return tab


def drag_in(tab, element, *paths, kinds=("dragEnter", "dragOver", "drop"), down=0.5):
    """As from the desktop, through Chromium's own handling of a drag."""
    x, y = tab.point_in(element, down=down)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    session = tab.page.context.new_cdp_session(tab.page)
    for kind in kinds:
        session.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})


@pytest.fixture
def file(tmp_path):
    customers(120).to_csv(path := tmp_path / "clients.csv", index=False)
    return path


@pytest.mark.parametrize("text", [EXCEL, EXCEL.removesuffix("\r\n")], ids=["excel", "sheets"])
def test_a_spreadsheets_cells_are_pasted_whole(visit, text):
    tab = with_copied(visit, text)
    tab.press("Paste a table instead")
    expect(tab.page.get_by_role("textbox", name="Cells from a spreadsheet")).to_be_focused()
    tab.page.keyboard.press("Control+V")
    tab.press("Use this table")
    written = pd.read_csv(tab.ready(rows=80).settled().save("Predictions").path())
    pd.testing.assert_frame_equal(written[CELLS.columns], CELLS, check_dtype=False)


def test_cells_pasted_on_the_uploader_are_not_mistaken_for_their_picture(visit):
    tab = with_copied(visit, EXCEL)
    tab.sidebar.get_by_test_id("stFileUploaderDropzone").locator("button").press("Control+V")
    tab.ready(rows=80)


@pytest.mark.parametrize("place", ["[data-testid=stFileUploaderDropzone]", ".boundary", "[data-testid=stHeader]"])
def test_a_file_is_opened_wherever_it_is_dropped(tab, server, file, place):
    drag_in(tab.settled(), tab.page.locator(place), file)
    expect(tab.ready(rows=120).sidebar.get_by_role("combobox", name="Table")).to_have_value("clients.csv")
    expect(tab.page.locator(".dropping")).to_have_count(0)
    assert tab.page.url.startswith(server.address) and len(tab.page.context.pages) == 1


@pytest.mark.firefox_too
def test_the_browser_is_kept_from_opening_a_dropped_file_itself(tab):
    drop = """(stage, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "clients.csv"));
        const event = type => new DragEvent(type, {dataTransfer, bubbles: true, cancelable: true});
        return ["dragover", "drop"].map(type => stage.dispatchEvent(event(type)));
    }"""
    assert tab.settled().stage.evaluate(drop, EXCEL) == [False, False]
    tab.ready(rows=80)


def test_a_drag_is_invited_and_may_be_given_up_and_a_bad_file_loses_nothing(tab, file, tmp_path):
    drag_in(tab.settled(), tab.stage, file, kinds=["dragEnter", "dragOver"])
    expect(tab.page.locator(".dropping")).to_have_count(1)
    drag_in(tab, tab.stage, file, kinds=["dragOver", "dragCancel"], down=-1)  # out of the window
    expect(tab.page.locator(".dropping")).to_have_count(0)
    (report := tmp_path / "report.pdf").write_bytes(b"%PDF-1.7\n" + bytes(range(256)))
    drag_in(tab, tab.stage, report, file)
    expect(tab.main.get_by_role("alert")).to_contain_text("PDF")
    drag_in(tab.ready(rows=569).settled(), tab.stage, file)
    tab.ready(rows=120)


def test_a_drop_opens_a_closed_sidebar(visit, file):
    tab = visit(**PHONE).ready().settled()
    drag_in(tab, tab.stage, file, down=0.2)
    table = tab.sidebar.get_by_role("combobox", name="Table")
    expect(table).to_have_value("clients.csv")
    expect(table).to_be_in_viewport()


def test_a_lesson_says_where_a_dropped_file_went(visit, file):
    tab = visit("/learn").ready().settled()
    drag_in(tab, tab.stage, file)
    expect(tab.page.get_by_text("Your file is open in the Playground")).to_be_visible()
    tab.go_to("Playground").ready(rows=120)


def test_a_view_that_asks_for_a_file_gets_it_unless_it_is_dropped_on_the_sidebar(visit, file):
    tab = visit("/model?data=ring").shows(view="predictors").settled()
    table = tab.sidebar.get_by_role("combobox", name="Table")
    tab.main.get_by_role("radio", name="Predict a file").click()
    drag_in(tab.settled(), tab.main.get_by_text("It needs these columns"), file)
    expect(tab.main).to_contain_text("clients.csv")
    expect(table).to_have_value("Ring (generated)")
    drag_in(tab.settled(), table, file)
    expect(table).to_have_value("clients.csv")
