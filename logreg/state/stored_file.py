"""A visitor's file, kept so that it can be read again with other options."""

import pyarrow as pa

_HEAD_BYTES = 2**18


class StoredFile:
    """Compressed, because as text a table takes about as much memory as all its numbers."""

    def __init__(self, raw: bytes) -> None:
        self.size, self.head = len(raw), raw[:_HEAD_BYTES]
        self._packed: bytes = pa.compress(raw, "zstd", asbytes=True)

    def read(self) -> bytes:
        return pa.decompress(self._packed, self.size, "zstd", asbytes=True)
