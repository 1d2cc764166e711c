"""The lessons, in order. A lesson's key goes into the address."""

from types import ModuleType

from logreg.screens.learn.lesson import Lesson
from logreg.screens.learn.lessons import (
    batch,
    curves,
    line,
    loss,
    outlier,
    race,
    rate,
    scaling,
    sigmoid,
    squared,
    threshold,
)


def _by_key(*modules: ModuleType) -> dict[str, Lesson]:
    return {module.__name__.rpartition(".")[2]: module.LESSON for module in modules}


MAIN_PATH = _by_key(race, sigmoid, loss, rate, batch, scaling, curves, threshold, outlier)
LESSONS = MAIN_PATH | _by_key(line, squared)
NUMBERS = {key: number for number, key in enumerate(MAIN_PATH, 1)}
