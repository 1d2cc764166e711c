import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import Tab, launch_chromium, served

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, so it must end before the tests that start their own."""
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def server(browser):
    with served() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a path in a fresh browser context. Afterwards, no tab may have had an error or called another host."""
    tabs = []

    def open_tab(path="/?data=tumours", address=server.address, **context):
        tabs.append(Tab(browser, address, path, **context))
        return tabs[-1]

    yield open_tab
    faults = [fault for tab in tabs for fault in tab.faults()]
    for tab in tabs:
        tab.page.context.close()
    assert faults == []


@pytest.fixture
def tab(visit):
    """The Playground, drawn."""
    return visit().ready()
