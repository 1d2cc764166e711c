"""What the user should know about the rows: how many cases they stand for, and how the test rows were picked."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from logreg.data.cases import CaseIndex
from logreg.data.choices import AUTO, Choices
from logreg.data.count_cells import cannot_count, chosen_gaps, counts_in, numbers_written
from logreg.data.counts import found_counts
from logreg.data.gaps import without_labels
from logreg.data.hold_out import HoldOut
from logreg.data.kinds import labels_of
from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.numerals import Array
from logreg.data.table import Table
from logreg.data.time_order import followed_years
from logreg.data.values import label_of
from logreg.phrases import count, counted, examples, percent, shortened


def about_counts(table: Table, chosen: Choices, cases: CaseIndex) -> Iterator[Notice]:
    """`chosen` has its features filled in."""
    if not (name := cases.counts or cases.trials):
        yield from _about_unused_counts(table, chosen)
        return
    target, in_all = cases.classes.target, counted(len(cases.rows), "case")
    if (chosen.counts if cases.counts else chosen.trials) == AUTO:
        says = f"“{name}” says" if cases.counts else f"“{target}” and “{name}” say"
        undo = Offer("Count each row once", tuple(without_counts(table, chosen, cases).items()))
        yield Notice(NoticeKind.COUNTS, f"{says} how many cases a row stands for: {in_all} in all.", name, (undo,))
    blank = cases.row_answers < 0 if cases.trials else np.isnan(counts_in(table, name, chosen))
    if cases.counts and (unknown := blank & _is_written(table, name, chosen)).any():
        # A cell of a cross table holds one answer only, so losing it tilts the odds.
        written = examples(dict.fromkeys(map(label_of, table.frame[name][unknown])))
        message = (
            f"“{name}” is {written} in {counted(unknown.sum(), 'row')}, so those cases are missing from the model."
        )
        gaps = dict(chosen.gaps)
        gaps[name] = (*gaps.get(name, ()), *dict.fromkeys(map(label_of, table.frame[name][unknown])))
        yield Notice(
            NoticeKind.UNCOUNTED, message, name, (Offer("Go on without them", (("gaps", tuple(gaps.items())),)),)
        )
        blank &= ~unknown
    if blank.any():
        lacking = f"{target} or {name}" if cases.trials else name
        yield Notice(NoticeKind.SET_ASIDE, f"Set aside {counted(blank.sum(), 'row')} with no value of {lacking}.", name)


def _is_written(table: Table, name: str, chosen: Choices) -> Array:
    """A mask of the cells that are neither blank nor named in `gaps`."""
    labelled = without_labels(labels_of(table, name), [label_of(each) for each in dict(chosen.gaps).get(name, ())])
    return np.asarray((labelled[0] >= 0) & ~np.isin(numbers_written(table, name), chosen_gaps(table, name, chosen)))


def _about_unused_counts(table: Table, chosen: Choices) -> Iterator[Notice]:
    if not (found := found_counts(table, chosen)) or (found.usable and found.sure):
        return
    name, numbers = found.name, counts_in(table, found.name, chosen)
    bad = np.unique(numbers[cannot_count(numbers)]).tolist()
    offers = [Offer("Count each row once", (("counts", None),))]
    features = tuple(each for each in chosen.features or () if each != name)
    if found.usable:
        if features:
            message = f"“{name}” may say how many cases a row stands for, but each row counts only once."
            counting = Offer("Use it as the count", (("counts", name), ("features", features)))
            yield Notice(NoticeKind.UNCOUNTED, message, name, (counting, *offers))
        return
    if len(bad) == 1 and features:
        gaps = dict(chosen.gaps)
        gaps[name] = (*gaps.get(name, ()), *bad)
        offers.insert(
            0, Offer(f"Treat {bad[0]:.7g} as missing", (("gaps", tuple(gaps.items())), ("features", features)))
        )
    message = f"“{name}” looks like a count of cases, but holds {bad[0]:.7g}, so each row counts only once."
    yield Notice(NoticeKind.UNCOUNTED, message, name, tuple(offers))


def without_counts(table: Table, chosen: Choices, cases: CaseIndex) -> dict[str, Any]:
    """The changes that make each row one case, and the column that counted them one like any other."""
    features = tuple(name for name in table.frame if name in (*(chosen.features or ()), cases.counts, cases.trials))
    if not cases.trials:
        return {"counts": None, "features": features}
    successes = counts_in(table, cases.classes.target, chosen)
    above_least = successes[successes > np.nanmin(successes)]
    cutoff = max(np.nanquantile(successes, 0.5, method="higher"), above_least.min() if len(above_least) else 0)
    return {"trials": None, "features": features, "cutoff": float(cutoff)}


def about_years(table: Table, choices: Choices, held: HoldOut) -> Iterator[Notice]:
    """A year may be when a case happened, or only a fact about it, such as when a car was built."""
    if choices.hold_out != AUTO or held.wanted not in ("random", "copies") or table.built_in or not held.is_test.any():
        return
    if name := next((name for name in followed_years(table) if name != choices.target), None):
        message = f"The rows follow “{name}”. To predict later years, a random test may flatter the model."
        latest = Offer("Test on the latest", (("hold_out", "latest"), ("hold_out_by", name)))
        yield Notice(NoticeKind.YEARS, message, name, (latest,))


def about_hold_out(choices: Choices, held: HoldOut) -> Iterator[Notice]:
    name, testing = held.column, held.is_test.any()
    if held.failed:
        way = {"groups": f"Splitting by “{name}”", "latest": f"Testing on the latest by “{name}”"}
        message = (
            f"{way.get(held.wanted, 'Keeping copies together')} would leave a class out of training or testing, "
            "so the test rows are random and may flatter the model."
        )
        yield Notice(NoticeKind.HOLD_OUT, message, name)
        return
    if choices.hold_out != AUTO or held.method == "random":
        return
    label = "Split at random"
    if held.method == "latest":
        message = f"The rows follow “{name}”, so the latest {percent(held.is_test.mean())} are the test rows."
    elif held.method == "groups" and testing:
        message = f"“{name}” repeats, so rows that share it are kept together, in training or in testing."
    elif held.method == "groups":
        message, label = (
            f"“{name}” repeats, so intervals allow for rows that belong together.",
            "Treat rows as separate",
        )
    else:
        are = "row is a copy of another" if held.copies == 1 else "rows are copies of others"
        message = f"{count(held.copies)} {are}, so copies are kept together, in training or in testing."
    yield Notice(NoticeKind.HOLD_OUT, message, name, (Offer(label, (("hold_out", "random"),)),))


def judged_on(cases: CaseIndex, held: HoldOut) -> str:
    """Which rows the results come from, such as "on the latest 25% by date (150 test rows)"."""
    tested, noun, name = int(held.is_test.sum()), cases.noun, shortened(held.column or "", 24)
    if not tested:
        return f"on {counted(len(cases.rows), f'training {noun}')}"
    rows = counted(tested, f"test {noun}")
    return {
        "random": f"on {rows} picked at random",
        "groups": f"on {rows} split off by {name}",
        "copies": f"on {rows} with no copy in training",
        "latest": f"on the latest {percent(held.is_test.mean())} by {name} ({rows})",
    }[held.method]
