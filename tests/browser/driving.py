"""Starts the app on loopback and drives it in Chromium or Firefox."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests.browser.firefox import FirefoxDownload

ROOT = Path(__file__).resolve().parents[2]
STAGE = '[data-testid="stage"]'
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


class Server(NamedTuple):
    address: str
    process: subprocess.Popen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def served(*flags, script="app.py", port=None, prefix="", environment=None):
    port = port or free_port()
    flags = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={prefix}", *flags]
    command = [sys.executable, "-m", "streamlit", "run", str(script), "--logger.level=warning", *flags]
    process = subprocess.Popen(command, cwd=ROOT, stdout=sys.__stderr__, env=os.environ | (environment or {}))
    address = f"http://127.0.0.1:{port}{prefix}"
    try:
        for _ in range(1200):
            if process.poll() is not None:
                raise RuntimeError("the app did not start")
            with contextlib.suppress(OSError), urllib.request.urlopen(f"{address}/_stcore/health", timeout=1):
                break
            time.sleep(0.05)
        yield Server(address, process)
    finally:
        process.terminate()
        process.wait()


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


class Tab:
    """One visitor. Requests to any other host are blocked and count as faults."""

    def __init__(self, browser, address, path="", width=1440, height=900, **context):
        self.page = browser.new_context(viewport={"width": width, "height": height}, **context).new_page()
        self.stage = self.page.locator(STAGE).first
        self.main = self.page.get_by_test_id("stMain")
        self.sidebar = self.page.get_by_test_id("stSidebar")
        self._faults = []
        self.page.on("pageerror", lambda error: self._faults.append(f"script error: {error}"))
        self.page.route(lambda url: url.startswith("http") and not url.startswith(address), self._block)
        self.page.goto(address + path)

    def _block(self, route):
        self._faults.append(f"called {route.request.url}")
        route.abort()

    def faults(self):
        return self._faults + self.page.get_by_test_id("stException").all_inner_texts()

    def shows(self, **facts):
        """Wait until the stage has painted these facts, such as `rows=150`."""
        wanted = "".join(f'[data-{name.replace("_", "-")}="{value}"]' for name, value in facts.items())
        self.page.wait_for_selector(STAGE + wanted)
        return self

    def ready(self, **facts):
        return self.shows(state="ready", **facts)

    def settled(self):
        """Wait until Streamlit has finished the page."""
        self.page.wait_for_timeout(300)
        self.page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]')
        return self

    def fact(self, name):
        return float(self.stage.get_attribute(f"data-{name}"))

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True).first

    def point_in(self, element, across=0.5, down=0.5):
        box = element.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def swipe(self, start, end, moves=6):
        """A finger from one point to another. It rests before it lifts, or the page would glide on. Chromium only."""
        session = self.page.context.new_cdp_session(self.page)
        way = [{"x": x, "y": y} for x, y in np.linspace(start, end, moves + 1).tolist()]
        for position, point in enumerate(way):
            kind = "touchMove" if position else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        self.page.wait_for_timeout(150)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def choose(self, label, option):
        """Pick from one of Streamlit's select boxes."""
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def unfold(self, title):
        """Open the folded section whose title has these words, unless it is open."""
        section = self.page.locator("details", has=self.page.locator("summary", has_text=title)).last
        if self.settled() and section.get_attribute("open") is None:
            section.locator("summary").first.click()
        self.settled().page.wait_for_function("!document.getAnimations().length")  # a list closes if it is scrolled
        return self

    def upload(self, content, name="table.csv"):
        """`content` is a DataFrame or bytes."""
        raw = content if isinstance(content, bytes) else content.to_csv(index=False).encode()
        self.sidebar.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": raw})
        return self

    def open_save(self):
        menu = self.page.get_by_role("group", name="Save")
        if not menu.is_visible():
            self.press("Save")
        return menu

    def save(self, what):
        """The download that an entry of the Save menu gives. The menu is closed afterwards."""
        saved = self.download(self.open_save().get_by_role("button", name=what, exact=True))
        self.page.keyboard.press("Escape")
        return saved

    def download(self, button, seconds=120):
        """The file that a click on it gives."""
        if self.page.context.browser.browser_type.name == "firefox":
            button.click()
            return FirefoxDownload(seconds)
        with self.page.expect_download(timeout=1000 * seconds) as started:
            button.click()
        return started.value

    def go_to(self, name):
        self.page.get_by_test_id("stHeader").get_by_role("link", name=name, exact=True).first.click()
        return self.settled()
