"""The term budget: which columns the app starts from when all the usable ones would be over a limit."""

from bisect import bisect_left
from contextlib import suppress
from math import comb

from logreg.data.cases import index_cases
from logreg.data.choices import Choices
from logreg.data.columns import MOST_LEVELS
from logreg.data.counts import counts_column
from logreg.data.dataset import Dataset
from logreg.data.features import Feature, usable
from logreg.data.hold_out import hold_out
from logreg.data.notices import Notice, NoticeKind
from logreg.data.read_as import ReadAs
from logreg.data.roles import candidate_columns
from logreg.data.table import Table
from logreg.data.terms import count_terms
from logreg.data.token_columns import MOST_WORDS
from logreg.data.trials import trials_column
from logreg.errors import InputError
from logreg.limits import LIMITS
from logreg.phrases import counted, examples
from logreg.settings import Settings


def within_limits(table: Table, choices: Choices, settings: Settings) -> Choices:
    """These choices with every usable column (`features` is None), or else with as many as fit."""
    with suppress(InputError):  # preparing says what is wrong
        if (split := _kept_and_left_out(table, choices, settings)) is not None:
            return choices.but(features=split[0])
    return choices.but(features=None)


def term_budget_notice(data: Dataset) -> Notice | None:
    """Which columns found no room and why, for as long as those in use are the ones that `within_limits` gives."""
    return data.cache.get(term_budget_notice, lambda: _term_budget_notice(data))


def _term_budget_notice(data: Dataset) -> Notice | None:
    try:
        split = _kept_and_left_out(data.table, data.choices, data.settings)
    except InputError:  # from a column that is not in use
        return None
    if split is None or split[0] != data.choices.features:
        return None
    budget = _term_budget(data.rows_in_use)
    why = f"A model can have {budget:,} terms"
    if budget < LIMITS.terms:
        why = f"With {data.rows_in_use:,} rows, the limit of {LIMITS.cells:,} cells leaves room for {budget:,} terms"
    return Notice(
        NoticeKind.NO_ROOM,
        f"Left out {counted(len(split[1]), 'column')} for lack of room: {examples(split[1], 8)}. {why}: one for each "
        "number, category, power and product. To use one of these columns, first drop another.",
    )


def _most_terms(feature: Feature) -> int:
    """Of a column that is not a number."""
    return 0 if feature.kind.numeric else MOST_WORDS if feature.kind.read_as is ReadAs.TEXT else MOST_LEVELS


def _term_budget(rows: int) -> int:
    return min(LIMITS.terms, LIMITS.cells // rows)


def _kept_and_left_out(table: Table, choices: Choices, settings: Settings) -> tuple[tuple[str, ...], list[str]] | None:
    """Columns with the fewest terms get room first, and then earlier ones. None if all of them fit, or none does."""
    degree = settings.degree
    features = usable(candidate_columns(table, choices))
    numbers = sum(feature.kind.numeric for feature in features)
    at_most = comb(numbers + degree, degree) - 1 + numbers + sum(map(_most_terms, features))
    counting = counts_column(table, choices) or trials_column(table, choices)
    if not counting and at_most <= _term_budget(len(table.frame)):  # which spares most tables the fitting below
        return None

    cases = index_cases(table, choices)
    budget = _term_budget(len(cases.rows))
    if at_most <= budget:
        return None
    training = ~hold_out(table, choices, settings, cases, tuple(each.name for each in features)).is_test
    columns = [feature.fit(cases.rows[training], cases.answers[training], standardize=False) for feature in features]
    in_turn = sorted(columns, key=lambda column: count_terms([column], 1))
    fitting = bisect_left(range(len(columns)), True, key=lambda last: count_terms(in_turn[: last + 1], degree) > budget)
    if fitting in (0, len(columns)):
        return None
    kept, names = {column.name for column in in_turn[:fitting]}, [column.name for column in columns]
    return tuple(name for name in names if name in kept), [name for name in names if name not in kept]
