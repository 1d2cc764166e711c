"""What the user should know about the target: rows that were set aside, and small classes."""

from collections.abc import Iterator

import numpy as np

from logreg.data.cautions import FEWEST_TO_JUDGE
from logreg.data.choices import Choices
from logreg.data.kinds import labels_of
from logreg.data.notices import Notice, NoticeKind
from logreg.data.numerals import Array
from logreg.data.table import Table
from logreg.data.target import Classes
from logreg.phrases import counted, examples

_FEWEST_TO_TEST = 5


def about_target(table: Table, choices: Choices, classes: Classes, answers: Array) -> Iterator[Notice]:
    aside = answers < 0
    if aside.any():
        message = f"Set aside {counted(aside.sum(), 'row')} with no usable value of {classes.target}"
        if classes.cutoff is None:
            codes, labels = labels_of(table, classes.target)
            if notes := [labels[code] for code in np.unique(codes[aside]) if code >= 0]:
                message += f", counting {examples(notes)}"
        yield Notice(NoticeKind.SET_ASIDE, message + ".", classes.target)


def small_classes(classes: Classes, answers: Array, test_rows: Array) -> Iterator[Notice]:
    """`answers` has one for each case, and `test_rows` holds positions among them."""
    for answer, name in ((1, classes.yes), (0, classes.no)):
        rows, tested = (answers == answer).sum(), (answers[test_rows] == answer).sum()
        if rows < FEWEST_TO_JUDGE or (len(test_rows) and tested < _FEWEST_TO_TEST):
            among = f", {tested:,} of them among the test rows" if len(test_rows) else ""
            message = f"“{name}” has only {counted(rows, 'row')}{among}: too few to judge a model on."
            yield Notice(NoticeKind.SMALL_CLASS, message, classes.target)
