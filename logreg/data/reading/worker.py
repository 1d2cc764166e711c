"""Work that goes cell by cell in Python, done in another process while a server has other visitors.

NumPy lets go of the interpreter's lock thousands of times in a run, and beside such a loop waits 5 ms each time to get
it back. Everything travels by pipes, so nothing touches the disk.
"""

import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from subprocess import PIPE, Popen
from threading import Lock, Semaphore
from typing import Any, TypeVar

from logreg.data.notices import Notice
from logreg.errors import InputError

Result = TypeVar("Result")

_MOST_AT_ONCE = 2
_PIPE_BYTES = 2**20  # each filling of the pipe costs a wait for the lock
# multiprocessing would run the main module again, and under Streamlit that is the app.
_START = "import sys; sys.path[:] = sys.argv[1:]; from logreg.data.reading.worker import serve; serve()"


class Workers:
    """A process takes most of a second to start, so it stays while files are queueing, and no longer."""

    def __init__(self) -> None:
        self.are_needed: Callable[[], bool] = lambda: False
        self._slots, self._lock = Semaphore(_MOST_AT_ONCE), Lock()
        self._idle: list[Popen[bytes]] = []
        self._queueing = 0

    def call(self, work: Callable[..., Result], *given: Any, notices: list[Notice], large: bool) -> Result:
        """`work(*given, notices=notices)`, wherever it is done."""
        if not (large and self.are_needed()):
            return work(*given, notices=notices)
        try:
            with self._process() as process:
                assert process.stdin and process.stdout
                pickle.dump((work, given), process.stdin, pickle.HIGHEST_PROTOCOL)
                process.stdin.flush()
                result, found = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise InputError(
                "Reading it stopped, perhaps for lack of memory. Try again, or with fewer rows."
            ) from error
        notices += found
        if isinstance(result, InputError):
            raise result
        return result

    @contextmanager
    def _process(self) -> Iterator[Popen[bytes]]:
        with self._lock:
            self._queueing += 1
        with self._slots:
            with self._lock:
                self._queueing -= 1
                process = self._idle.pop() if self._idle else None
            process, kept = process or _started(), False
            try:
                yield process
                with self._lock:
                    if kept := self._queueing > len(self._idle):
                        self._idle.append(process)
            finally:
                if not kept:
                    with suppress(OSError), process:  # which closes its pipes, and waits for it
                        process.kill()


WORKERS = Workers()


def _started() -> Popen[bytes]:
    command = [sys.executable, "-c", _START, *sys.path]
    with suppress(PermissionError):  # the system may allow no pipe so large
        return Popen(command, stdin=PIPE, stdout=PIPE, pipesize=_PIPE_BYTES)
    return Popen(command, stdin=PIPE, stdout=PIPE)


def serve() -> None:
    """The other process. It ends with its pipe, and so with the server."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, given = pickle.load(sys.stdin.buffer)
            notices: list[Notice] = []
            try:
                result = work(*given, notices=notices)
            except InputError as error:
                result = error
            pickle.dump((result, notices), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
            sys.stdout.buffer.flush()
