"""Whether the columns of a file without names stand where the training file had them."""

import re
from dataclasses import replace

import pandas as pd

from logreg.data.encoder import Encoder
from logreg.data.origin import file_columns
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.table import Table
from logreg.data.target import Classes
from logreg.data.values import as_labels, find_labels, sample_of
from logreg.errors import InputError

_BY_POSITION = re.compile(r"column \d+")


def check_positions(cases: Table, encoder: Encoder, classes: Classes) -> None:
    """Leaving out a column, or adding one, moves those after it into each other's places."""
    classes = replace(
        classes, target=next((old for old, new in encoder.names if new == classes.target), classes.target)
    )
    wanted, target = encoder.file_width, classes.target
    if wanted is None or not _BY_POSITION.fullmatch(target):
        return
    names = file_columns(cases.frame)
    if len(names) in (0, wanted) or not all(map(_BY_POSITION.fullmatch, names)):
        return
    if any(_BY_POSITION.fullmatch(str(name)) and name not in names for name in cases.frame):
        return  # the caller has renamed them
    if len(names) < wanted:
        in_place, cure = target not in names, f"write ? in {target} if it is not known"
    else:
        in_place, cure = _added_at_the_end(cases, names, len(names) - wanted, encoder, classes), "add none"
    if not in_place:
        raise InputError(
            f"This file has no names, so its columns go by position, but it has {len(names)} where the training file "
            f"has {wanted}. Keep every column in its place, and {cure}."
        )


def _added_at_the_end(cases: Table, names: list[str], added: int, encoder: Encoder, classes: Classes) -> bool:
    """The answers must be in their place and not further right, and the other columns must look as they did."""
    frame, target = cases.frame, classes.target
    if target in frame and not _may_be_answers(frame[target], classes):
        return False
    if target == names[-added - 1] and names[-1] in frame and _may_be_answers(frame[names[-1]], classes):
        return False
    return not any(rows.mean() > 0.5 for rows in encoder.far_outside(frame, cases.written).values())


def _may_be_answers(cells: pd.Series, classes: Classes) -> bool:
    labels = [label for label in as_labels(sample_of(cells))[1] if key_of(label) not in GAP_WORDS]
    if classes.cutoff is not None or not classes.positive:
        return not labels or cells.dtype.kind in "iuf"
    is_yes = find_labels(labels, classes.positive) >= 0
    return bool(len(labels) - is_yes.sum() <= 1 or (is_yes.any() and cells.dtype.kind not in "iuf"))
