"""What the user should know about the target: which value is yes, rows that were set aside, and small classes."""

from collections.abc import Iterator

from logreg.data.cautions import FEWEST_TO_JUDGE
from logreg.data.choices import Choices
from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.numerals import Array
from logreg.data.table import Table
from logreg.data.target import Classes
from logreg.data.target_values import TargetValues, likely_codes, means_no_answer, target_values
from logreg.data.target_words import plain_yes, ranked_numbers
from logreg.data.values import label_counts
from logreg.phrases import counted, examples

_FEWEST_TO_TEST = 5


def about_target(table: Table, choices: Choices, classes: Classes, answers: Array) -> Iterator[Notice]:
    if classes.cutoff is None:
        values = target_values(table, choices)
        yield from _about_yes(classes, values)
        yield from _about_codes(classes, values, choices)
        yield from _about_rows_aside(classes.target, values, answers)
    else:
        yield from _unusable(classes.target, int((answers < 0).sum()), [])


def small_classes(classes: Classes, answers: Array, test_rows: Array) -> Iterator[Notice]:
    """`answers` has one for each case, and `test_rows` holds positions among them."""
    for answer, name in ((1, classes.yes), (0, classes.no)):
        rows, tested = (answers == answer).sum(), (answers[test_rows] == answer).sum()
        if rows < FEWEST_TO_JUDGE or (len(test_rows) and tested < _FEWEST_TO_TEST):
            among = f", {tested:,} of them among the test rows" if len(test_rows) else ""
            message = f"“{name}” has only {counted(rows, 'row')}{among}: too few to judge a model on."
            yield Notice(NoticeKind.SMALL_CLASS, message, classes.target)


def _about_yes(classes: Classes, values: TargetValues) -> Iterator[Notice]:
    """Where nothing in the values themselves says which is the yes."""
    target, labels = classes.target, [label for label in values.sizes if label not in likely_codes(values.sizes)]
    if values.ticked and classes.positive == (labels[0],):
        yes, no = labels
        message = f"In {target}, {examples([yes])} counts as yes and a blank as no."
    elif len(labels) == 2 and not plain_yes(labels) and classes.positive == tuple(ranked_numbers(labels)[1:]):
        no, yes = ranked_numbers(labels)
        message = f"In {target}, {yes} counts as yes and {no} as no."
    else:
        return
    swap = Offer("Swap yes and no", (("positive", (no,)), ("negative", None)))
    yield Notice(NoticeKind.YES_VALUE, message, target, (swap,))


def _about_codes(classes: Classes, values: TargetValues, choices: Choices) -> Iterator[Notice]:
    """A value like 9 beside 1 and 2 stays a class, but more often than not it stands for "no answer"."""
    if choices.negative is not None or not (codes := likely_codes(values.sizes)):
        return
    yes = tuple(label for label in classes.positive if label not in codes)
    no = tuple(label for label in values.sizes if label not in (*codes, *yes))
    if yes and no:
        side = "yes" if set(codes) & set(classes.positive) else "no"
        message = f"In {classes.target}, {examples(codes)} counts as {side}, but may be a code for “no answer”."
        aside = Offer("Set those rows aside", (("positive", yes), ("negative", no)))
        every_no = tuple(label for label in values.sizes if label not in classes.positive)
        yield Notice(
            NoticeKind.TARGET_CODE, message, classes.target, (aside, Offer("Keep them", (("negative", every_no),)))
        )


def _about_rows_aside(target: str, values: TargetValues, answers: Array) -> Iterator[Notice]:
    if not (answers < 0).any():
        return
    aside, noes = (_sizes_among(values, rows) for rows in (answers < 0, answers == 0))
    neither = {label: size for label, size in aside.items() if label in values.sizes or means_no_answer(label)}
    rows = sum(neither.values())
    if neither:
        message = f"Set aside {counted(rows, 'row')} where {target} is {examples(neither)}: neither yes nor no."
        offer = Offer("Count them as no", (("negative", (*noes, *neither)),))
        yield Notice(NoticeKind.NEITHER, message, target, (offer,))
    yield from _unusable(target, int((answers < 0).sum()) - rows, [label for label in aside if label not in neither])


def _sizes_among(values: TargetValues, rows: Array) -> dict[str, int]:
    sizes = label_counts(values.codes[rows], values.labels).tolist()
    return {label: size for label, size in zip(values.labels, sizes, strict=True) if size}


def _unusable(target: str, rows: int, notes: list[str]) -> Iterator[Notice]:
    if rows:
        counting = f", counting {examples(notes)}" if notes else ""
        message = f"Set aside {counted(rows, 'row')} with no usable value of {target}{counting}."
        yield Notice(NoticeKind.SET_ASIDE, message, target)
