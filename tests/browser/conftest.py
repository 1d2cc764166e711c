import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import Tab, launch_chromium, served
from tests.browser.firefox import launch_firefox

BROWSERS = {"chromium": ("chromium", launch_chromium), "firefox": ("firefox-esr", launch_firefox)}

expect.set_options(timeout=20_000)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox_too"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="package")
def launched():
    """Gives a browser by name, started when it is first wanted.

    Playwright keeps an event loop running, so it must end before the tests that start their own.
    """

    @cache
    def launch(name):
        program, start = BROWSERS[name]
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {program} on the PATH")
        return start(playwright)

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture
def browser(request, launched):
    return launched(getattr(request, "param", "chromium"))


@pytest.fixture(scope="package")
def server():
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
