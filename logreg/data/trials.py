"""Which columns hold successes beside their trials or failures, and which others are worked out from them."""

from collections.abc import Callable, Iterable
from math import prod

import numpy as np

from logreg.data.choices import AUTO, Choices
from logreg.data.count_cells import WIDEST, counts_in, distinct, holds_counts, is_named, names_a_share
from logreg.data.kinds import kind_of, labels_of, numbers_of
from logreg.data.numerals import Array
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.table import Table
from logreg.data.target_names import Likeness, likeness, names_sex
from logreg.data.target_words import plain_yes
from logreg.errors import InputError

_TRIALS = {"trials", "attempts", "tries", "exposed", "tested", "treated", "atrisk", "samplesize", "groupsize"}
_TOTALS = {"n", "total", "tot", "number", "num", "subjects", "patients", "applicants", "sent", "visitors", "births"}
_SIZES = {
    *("m", "size", "count", "population", "pop", "impressions", "visits", "shots", "games", "planted", "sown"),
    *("users", "recipients", "delivered"),
}
_SUCCESSES = {
    *("success", "successes", "succ", "events", "cases", "incidence", "positive", "positives", "pos", "yes", "hits"),
    *("dead", "deaths", "died", "killed", "affected", "infected", "diseased", "responders", "responded", "cured"),
    *("survived", "survivors", "germinated", "admitted", "accepted", "passed", "correct", "wins", "won", "made"),
    *("conversions", "converted", "clicks", "defective", "defectives", "damaged", "failed", "failures"),
    *("signups", "signedup", "registrations", "subscriptions", "purchases", "buyers", "opens", "opened", "clicked"),
}
_LETTERS = {"y", "r", "k", "s"}  # a textbook's names for successes, beside n or m
_OPPOSITES = (
    ({"success", "successes", "succ"}, {"failure", "failures", "fail", "fails"}),
    ({"cases"}, {"controls", "noncases"}),
    ({"events"}, {"nonevents"}),
    ({"dead", "died", "deaths", "killed"}, {"alive", "survived", "survivors"}),
    ({"yes"}, {"no"}),
    ({"positive", "pos"}, {"negative", "neg"}),
    ({"admitted", "accepted"}, {"rejected"}),
    ({"passed", "pass"}, {"failed", "fail"}),
    ({"correct"}, {"incorrect", "wrong"}),
)
_TEXTBOOK = _TRIALS | {"n", "total", "controls", "failures", "alive"}  # seldom a fact about one person
_LONGEST_SUMMARY = 100  # rows
_SAMPLE = 2000  # rows


def trials_column(table: Table, choices: Choices) -> str | None:
    """That of the trials or of the failures, if the target counts successes."""
    has_own_yes = choices.positive is not None or choices.cutoff is not None
    if choices.trials is None:
        return None
    if choices.trials != AUTO:
        if choices.trials == choices.target:
            raise InputError(f"{choices.trials} counts the successes, so it cannot count the trials. Choose another.")
        if has_own_yes:
            raise InputError(f"With trials, a yes is a success. Give no cut-off and no yes for {choices.target}.")
        return choices.trials
    if has_own_yes or table.built_in or choices.counts not in (None, AUTO):
        return None
    if not (pair := successes_and_trials(table, choices)):
        return None
    if choices.target == pair[1] and are_opposites(*pair):
        return pair[0]
    return pair[1] if choices.target == pair[0] else None


def successes_and_trials(table: Table, choices: Choices) -> tuple[str, str] | None:
    """The column of successes and that of trials (or of failures), if the table is plainly a summary of trials."""
    version = choices.gaps, choices.codes
    return table.cache.get(successes_and_trials, lambda: _successes_and_trials(table, choices), version=version)


def likely_successes(table: Table, choices: Choices) -> str | None:
    """The column of successes, unless a column of yes and no is the likelier thing to predict."""
    if not (pair := successes_and_trials(table, choices)) or not trials_column(table, choices.but(target=pair[0])):
        return None
    summary = is_named(pair[1], _TEXTBOOK) and len(table.frame) <= _LONGEST_SUMMARY
    return pair[0] if summary or choices.trials != AUTO or not _has_own_outcome(table, pair, _is_yes_or_no) else None


def worked_out_from_successes(table: Table, choices: Choices) -> list[str]:
    """The columns that repeat the successes, the failures, or the share or odds of either, however rounded."""
    if not (trials := trials_column(table, choices)):
        return []
    target, rows = choices.target or "", slice(None, None, 1 + len(table.frame) // _SAMPLE)
    yes, other = (counts_in(table, name, choices)[rows] for name in (target, trials))
    no = other if are_opposites(target, trials) else other - yes
    with np.errstate(all="ignore"):
        shares = [yes / (yes + no), no / (yes + no)]
        odds = [yes / no, np.log(yes / no), np.log((yes + 0.5) / (no + 0.5))]

    def is_worked_out(name: str) -> bool:
        numbers = numbers_of(table, name, kind_of(table, name))[rows]
        if any(_agree(numbers, counts, 0) for counts in (yes, no)):
            return True
        # A dose of 0.1, 0.5, 0.9 may match the shares by luck, so coarse rounding needs a name that says so.
        rounding, coarsest = _rounding(numbers), 0.05 if names_a_share(name) else 0.005
        forms = [(scale * share, scale) for share in shares for scale in (1, 100, 1000)] + [(each, 1) for each in odds]
        return any(_agree(numbers, form, min(rounding, coarsest * scale)) for form, scale in forms)

    others = (name for name in table.frame.columns if name not in (target, trials) and kind_of(table, name).numeric)
    return list(filter(is_worked_out, others))


def _rounding(numbers: Array) -> float:
    """Half a unit of the last decimal that is written."""
    known = numbers[np.abs(numbers) < 1e15]
    return 0.5 / 10.0 ** next(
        (places for places in range(6) if np.abs(known.round(places) - known).max(initial=0) < 1e-9), 6
    )


def _agree(numbers: Array, expected: Array, within: float) -> bool:
    known = np.isfinite(numbers) & np.isfinite(expected)
    return len(np.unique(numbers[known])) > 2 and bool(
        (np.abs(numbers[known] - expected[known]) <= within + 1e-9).all()
    )


def are_opposites(successes: str, other: str) -> bool:
    """Whether `other` counts the failures, so that the trials are the sum of the two."""
    return any(
        (is_named(successes, first) and is_named(other, second))
        or (is_named(successes, second) and is_named(other, first))
        for first, second in _OPPOSITES
    )


def _successes_and_trials(table: Table, choices: Choices) -> tuple[str, str] | None:
    names = list(table.frame.columns)
    if not 2 < len(names) <= WIDEST:
        return None
    pairs = [
        (successes, other)
        for first, second in _OPPOSITES
        for successes in names
        for other in names
        if is_named(successes, first) and is_named(other, second)
        if holds_counts(table, successes, choices) and holds_counts(table, other, choices)
    ]
    totals = [name for words in (_TRIALS, _TOTALS, _SIZES) for name in names if is_named(name, words)]
    pairs[:0] = [(successes, total) for total in totals if (successes := _successes_among(table, choices, total))]
    return next((pair for pair in pairs if not _has_own_outcome(table, pair, _is_placed_as_outcome)), None)


def _successes_among(table: Table, choices: Choices, trials: str) -> str | None:
    names = list(table.frame.columns)
    fitting = [name for name in names if name != trials and _fits_within(table, choices, name, trials)]
    letters = _LETTERS if len(trials) == 1 or is_named(trials, _TRIALS) else set()
    if named := [name for name in fitting if is_named(name, _SUCCESSES | letters)]:
        return named[0]
    if len(names) > 4 or not is_named(trials, _TRIALS | {"n", "total"}):
        return None
    # Under any other name, as in Age, Total, Menarche, its share of the trials must run from low to high.
    sizes = np.maximum(counts_in(table, trials, choices), 1)
    shares = {name: counts_in(table, name, choices) / sizes for name in fitting}
    only = len(fitting) == 1 and abs(names.index(fitting[0]) - names.index(trials)) == 1 and fitting[0] != names[0]
    return fitting[0] if only and np.nanmax(shares[fitting[0]]) - np.nanmin(shares[fitting[0]]) > 0.5 else None


def _fits_within(table: Table, choices: Choices, successes: str, trials: str) -> bool:
    if not (holds_counts(table, trials, choices) and holds_counts(table, successes, choices)):
        return False
    counts = counts_in(table, successes, choices)
    coded = set(np.unique(counts[:2000]).tolist()) == {1, 2}
    return not coded and not (counts > counts_in(table, trials, choices)).any()


def _has_own_outcome(table: Table, pair: tuple[str, str], is_outcome: Callable[[Table, str], bool]) -> bool:
    """Whether a two-valued column is the likelier thing to predict, with the pair as two facts about each case."""
    others = [name for name in table.frame.columns if name not in pair]
    return any(is_outcome(table, name) for name in others) and not _is_grid(table, others)


def _is_placed_as_outcome(table: Table, name: str) -> bool:
    return (name == table.frame.columns[-1] or likeness(name) >= Likeness.HINT) and len(_answers(table, name)) == 2


def _is_yes_or_no(table: Table, name: str) -> bool:
    return not names_sex(name) and bool(plain_yes(_answers(table, name)))


def _answers(table: Table, name: str) -> list[str]:
    """Nothing for a column of many values."""
    labels = labels_of(table, name)[1] if distinct(table, name) <= WIDEST else []
    return labels if len(labels) == 2 else [label for label in labels if key_of(label) not in GAP_WORDS]


def _is_grid(table: Table, names: Iterable[str]) -> bool:
    """Whether the rows are the combinations of these columns' values, each once."""
    names = list(names)
    cells = prod(distinct(table, name) for name in names)
    return len(table.frame) <= cells <= 1.5 * len(table.frame) and not table.frame.duplicated(names).any()
