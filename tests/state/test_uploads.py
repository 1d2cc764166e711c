import asyncio
import tracemalloc

from starlette import formparsers
from starlette.datastructures import Headers

from logreg.state.streamlit_internals import keep_uploads_in_memory


def test_an_upload_is_handed_over_whole_and_without_a_copy(monkeypatch):
    monkeypatch.setattr(formparsers, "SpooledTemporaryFile", formparsers.SpooledTemporaryFile)  # to have it put back
    keep_uploads_in_memory()
    chunk = b"1,2\n" * 2**14

    async def body():
        yield b'--cut\r\nContent-Disposition: form-data; name="file"; filename="table.csv"\r\n\r\n'
        for _ in range(100):
            yield chunk
        yield b"\r\n--cut--\r\n"

    async def received():
        headers = Headers({"content-type": "multipart/form-data; boundary=cut"})
        file = (await formparsers.MultiPartParser(headers, body()).parse())["file"]
        return await file.read(), tracemalloc.get_traced_memory()[1], await file.read()

    tracemalloc.start()
    try:
        content, peak, rest = asyncio.run(received())
    finally:
        tracemalloc.stop()
    assert (content, rest) == (chunk * 100, b"")
    assert peak < 1.5 * len(content)
