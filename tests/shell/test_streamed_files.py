"""Files that are made while they are fetched."""

import asyncio
import gzip
from threading import Timer

import pytest
from starlette.responses import Response

from logreg.export.streams import FOLDER, Stream
from logreg.shell.streamed_files import StreamedFiles

PIECES = [b"a" * 2000, b"b" * 2000]


def fetched(address, client="127.0.0.1"):
    """The status, and each piece of the body."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": f"/prefix/{address}", "client": (client, 1)}
    scope["headers"] = [(b"accept-encoding", b"gzip")]
    asyncio.run(StreamedFiles(Response(status_code=418))(scope, asyncio.Event().wait, send))
    return sent[0]["status"], [message["body"] for message in sent[1:] if message["body"]]


@pytest.fixture
def stream():
    return Stream("text/csv", lambda: iter(PIECES))


def test_a_file_is_sent_in_its_pieces_each_time(stream):
    assert fetched(stream.address) == fetched(stream.address) == (200, PIECES)


def test_it_is_compressed_for_another_machine(stream):
    assert gzip.decompress(b"".join(fetched(stream.address, "192.0.2.1")[1])) == b"".join(PIECES)


def test_a_stream_that_is_handed_over_outlasts_its_job_and_is_then_freed(monkeypatch):
    timers = []
    monkeypatch.setattr(Timer, "start", lambda timer: timers.append(timer))
    address = Stream("text/csv", lambda: iter(PIECES)).handed_over()
    assert fetched(address) == (200, PIECES)
    timers.clear()
    assert fetched(address)[0] == 404


def test_only_the_address_of_a_kept_stream_answers():
    dropped = Stream("text/csv", lambda: iter(PIECES)).address
    assert [fetched(address)[0] for address in (dropped, f"{FOLDER}/guess", "model")] == [404, 404, 418]
