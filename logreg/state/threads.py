"""For a job's piece that cannot pause, such as reading a file: it runs beside the turns, and the job only waits."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from logreg.numerics.resumable import Resumable
from logreg.state.turns import TURNS

Result = TypeVar("Result")

_LOOK_SECONDS = 0.005


def in_a_thread(work: Callable[[], Result]) -> Resumable[Result]:
    """If the job is dropped, the work runs to its end all the same."""
    pool = ThreadPoolExecutor(1)
    doing = pool.submit(TURNS.beside()(work))
    pool.shutdown(wait=False)
    while not wait([doing], _LOOK_SECONDS).done:
        yield None
    return doing.result()
