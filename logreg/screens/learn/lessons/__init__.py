"""The lessons, in order. A lesson's key goes into the address."""

from logreg.screens.learn.lessons import batch, curves, line, loss, rate, scaling, sigmoid, threshold

LESSONS = {
    module.__name__.rpartition(".")[2]: module.LESSON
    for module in (line, sigmoid, loss, rate, batch, scaling, curves, threshold)
}
