"""docs/nginx.conf itself, on a loopback nginx, with the secret that the command in docs/hosting.md makes."""

import base64
import contextlib
import gzip
import hashlib
import http.client
import os
import re
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request
from functools import partial
from http.cookies import SimpleCookie
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, Tab, free_port, served
from tests.samples import customers, measurements

SOCKET = "/_stcore/stream"
PASSWORD = {"Authorization": "Basic " + base64.b64encode(b"class:chalk").decode()}
WRONG_PASSWORD = {"Authorization": "Basic " + base64.b64encode(b"class:cheese").decode()}
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": base64.b64encode(bytes(16)).decode(),
}


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def cookie(self):
        return SimpleCookie("\n".join(self.headers.get_all("Set-Cookie", []))).get("logreg_socket")


def get(address, path, headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        connection.request("GET", urlsplit(address).path + path, headers=headers)
        answer = connection.getresponse()
        return Answer(answer.status, answer.headers, answer.read())


def with_cookie(value):
    return {"Cookie": f"logreg_socket={value}"}


def make_secret(folder):
    command = re.search(r"(?m)^echo .*logreg\.secret$", (ROOT / "docs/hosting.md").read_text("utf-8"))[0]
    subprocess.run(command.replace("sudo ", "").replace("/etc/nginx", str(folder)), shell=True, check=True)


@contextlib.contextmanager
def nginx_before(ports, folder, with_secret=True):
    program = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs nginx")
    front = free_port()
    if with_secret:
        make_secret(folder)
    (folder / "logreg.htpasswd").write_text("class:{SHA}" + base64.b64encode(hashlib.sha1(b"chalk").digest()).decode())
    site = (ROOT / "docs/nginx.conf").read_text("utf-8")
    for documented, here in {
        "listen 8080": f"listen 127.0.0.1:{front}",
        ":8501;": f":{ports[0]};",
        ":8502;": f":{ports[1]};",
        "/etc/nginx": str(folder),
    }.items():
        site = site.replace(documented, here)
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    )
    process = subprocess.Popen([program, "-e", "stderr", "-c", str(folder / "nginx.conf")])
    try:
        for _ in range(200):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", front)):
                break
            time.sleep(0.05)
        yield f"http://127.0.0.1:{front}/logreg"
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def ports():
    port = free_port()
    with served(port=port, prefix="/logreg"):
        yield port, port


@pytest.fixture(scope="module")
def front(ports, tmp_path_factory):
    with nginx_before(ports, tmp_path_factory.mktemp("nginx")) as address:
        yield address


@pytest.fixture(scope="module")
def secret(front):
    return get(front, "/", PASSWORD).cookie.value


@pytest.mark.parametrize("path", ["/", "/tune", "/_stcore/health"])
def test_the_cookie_from_after_the_password_opens_the_websocket_without_it(front, path):
    cookie = get(front, path, PASSWORD).cookie
    assert cookie["httponly"] and cookie["path"] == "/logreg" + SOCKET
    assert get(front, SOCKET, UPGRADE | with_cookie(cookie.value)).status == 101


@pytest.mark.parametrize("password", [{}, PASSWORD])
def test_the_websocket_is_shut_without_the_right_cookie(front, secret, password):
    wrong = ["", "0" * len(secret), secret[:-1], secret + "0", secret.upper(), f"{secret} {secret}"]
    for cookie in [{}, *map(with_cookie, wrong)]:
        answer = get(front, SOCKET, UPGRADE | password | cookie)
        assert (answer.status, answer.cookie) == (403, None)


@pytest.mark.parametrize("password", [{}, WRONG_PASSWORD])
@pytest.mark.parametrize(("path", "status"), [("/", 401), ("/_stcore/health", 401), ("", 301), (SOCKET, 403)])
def test_no_answer_before_the_password_holds_the_secret(front, secret, password, path, status):
    answer = get(front, path, password)
    assert answer.status == status
    assert secret not in f"{answer.headers}{answer.body}"


@pytest.mark.parametrize("upgrade", [{}, UPGRADE])
@pytest.mark.parametrize("path", ["/", "/_stcore/health", "/media/a.csv", SOCKET + "/", SOCKET + "/../health"])
def test_the_cookie_opens_nothing_else(front, secret, upgrade, path):
    assert get(front, path, upgrade | with_cookie(secret)).status == 401


def test_the_websockets_path_gives_no_page(front, secret):
    assert get(front, SOCKET, with_cookie(secret)).status == 403


def test_with_no_secret_made_the_websocket_stays_shut(ports, tmp_path):
    with nginx_before(ports, tmp_path, with_secret=False) as address:
        page = get(address, "/", PASSWORD)
        assert (page.status, page.cookie) == (200, None)
        for cookie in ({}, with_cookie(""), with_cookie("0" * 64)):
            assert get(address, SOCKET, UPGRADE | PASSWORD | cookie).status == 403


def test_each_host_has_a_secret_of_its_own(ports, secret, tmp_path):
    with nginx_before(ports, tmp_path) as address:
        assert get(address, SOCKET, UPGRADE | with_cookie(secret)).status == 403
    assert (tmp_path / "logreg.secret").stat().st_mode & 0o077 == 0


def test_files_are_compressed_and_those_that_a_cache_may_share_carry_no_secret(front):
    page = get(front, "/", PASSWORD).body.decode()
    script, style = (re.search(rf'"\.(/static/[^"]+\.{kind})"', page)[1] for kind in ("js", "css"))
    for path in ("/", script, style):
        plain, packed = (get(front, path, PASSWORD | {"Accept-Encoding": each}) for each in ("identity", "gzip"))
        assert packed.headers["Content-Encoding"] == "gzip"
        assert gzip.decompress(packed.body) == plain.body
        assert (packed.cookie is None) == (path != "/")


@pytest.mark.parametrize("name", ["index.html", "script.js", "style.css", "scenes.json"])
def test_nginx_compresses_what_comes_to_it_plain(tmp_path, name):
    (tmp_path / "logreg").mkdir()
    (tmp_path / "logreg" / name).write_bytes(content := b"chalk " * 1000)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as plain:
        Thread(target=plain.handle_request, daemon=True).start()
        with nginx_before([plain.server_port] * 2, tmp_path) as address:
            assert gzip.decompress(get(address, f"/{name}", PASSWORD | {"Accept-Encoding": "gzip"}).body) == content


def test_two_copies_behind_nginx_under_a_prefix_with_a_password(browser, tmp_path):
    ports = free_port(), free_port()
    shared = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same for both", "LOGREG_MAX_COLUMNS": "20"}
    with (
        served(port=ports[0], prefix="/logreg", environment=shared),
        served(port=ports[1], prefix="/logreg", environment=shared),
        nginx_before(ports, tmp_path) as address,
    ):
        with pytest.raises(urllib.error.HTTPError, match="401"):
            urllib.request.urlopen(address + "/")
        for rows in (100, 101, 102):
            tab = Tab(browser, address, "/", http_credentials={"username": "class", "password": "chalk"})
            tab.ready().upload(customers(rows)).ready(rows=rows)
            tab.upload(measurements(columns=30))
            expect(tab.main.get_by_role("alert")).to_contain_text("columns")
            assert tab.faults() == []
            tab.page.context.close()


def test_scenes_ahead_and_streamed_predictions_come_through_nginx(browser, front):
    tab = Tab(browser, front, "/", http_credentials={"username": "class", "password": "chalk"})
    tab.ready().upload(customers(100)).ready(rows=100)
    with tab.page.expect_response(lambda response: response.url == f"{front}/stage-scenes" and response.status == 200):
        tab.slider("Batch size").hover()
    tab.go_to("Model").main.get_by_role("radio", name="Predict a file", exact=True).click()
    new_cases = {"name": "new.csv", "mimeType": "text/csv", "buffer": customers(40).to_csv(index=False).encode()}
    tab.settled().main.locator("input[type=file]").set_input_files(new_cases)
    with tab.page.expect_download() as started:
        tab.press("Download predictions")
    assert len(started.value.path().read_text("utf-8").splitlines()) == 41
    assert tab.faults() == []
    tab.page.context.close()


def test_behind_nginx_a_name_works_once_it_is_declared(browser, tmp_path):
    port = free_port()
    password = {"http_credentials": {"username": "class", "password": "chalk"}}
    with (
        served("--browser.serverAddress=maths.localhost", port=port, prefix="/logreg"),
        nginx_before((port, port), tmp_path) as address,
    ):
        # Chromium resolves every name under .localhost to loopback by itself.
        tab = Tab(browser, address.replace("127.0.0.1", "maths.localhost"), "/", **password)
        assert tab.ready().upload(customers()).ready(rows=400).faults() == []
        tab.page.context.close()
        tab = Tab(browser, address.replace("127.0.0.1", "other.localhost"), "/", **password)
        expect(tab.page.locator("body")).to_contain_text("--browser.serverAddress=other.localhost")
        tab.page.context.close()
