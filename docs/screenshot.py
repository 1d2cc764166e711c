"""Makes the README's screenshot: `python -m docs.screenshot`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import Tab, launch_chromium, served

with served() as server, sync_playwright() as playwright:
    tab = (
        Tab(launch_chromium(playwright), server.address, "/?start=guess&hill=on&step=7", width=1280, height=760)
        .ready()
        .settled()
    )
    tab.page.screenshot(path=Path(__file__).with_name("playground.png"))
