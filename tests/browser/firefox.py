"""The Firefox that users have, driven over WebDriver BiDi in place of Playwright's own build.

That way has no touch, no dark scheme and no clipboard permissions, so tests that need them run in Chromium alone.
"""

import os
import shutil
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

# On top of Playwright's own, which turn off updates, telemetry, Safe Browsing and the connectivity check.
_QUIET = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Firefox's own word for none
    "toolkit.telemetry.enabled": False,
}


@cache
def _downloads():
    return TemporaryDirectory(prefix="firefox-downloads-")


def launch_firefox(playwright):
    """With a fresh profile, and no requests of its own."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=shutil.which("firefox-esr"),
        downloads_path=_downloads().name,
        firefox_user_prefs=_QUIET,
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or it ignores services.settings.server
    )


class FirefoxDownload:
    """Waits for the next file, and stands in for Playwright's `Download`, which misses those that a script makes."""

    def __init__(self, seconds):
        folder, deadline = Path(_downloads().name), time.monotonic() + seconds
        while True:
            files = [path for path in folder.iterdir() if path.is_file()]
            # Firefox holds the name with an empty file while it writes another.
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
                break
            assert time.monotonic() < deadline, f"Firefox's downloads are {files}"
            time.sleep(0.05)
        self.suggested_filename = files[0].name
        self._path = files[0].rename(Path(mkdtemp(dir=folder)) / files[0].name)  # the next may have the same name

    def path(self):
        return self._path
