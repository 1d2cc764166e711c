"""`suggest` and `prepare`: from a caller's table and arguments to a Dataset."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from logreg.data.cases import index_cases, named_classes
from logreg.data.choices import AUTO, Choices
from logreg.data.dataset import Dataset, build_dataset
from logreg.data.read_as import ReadAs
from logreg.data.renaming import renamed_table
from logreg.data.spelling import column_names, tidy
from logreg.data.suggest import suggest_target
from logreg.data.table import Table, check_width
from logreg.errors import InputError
from logreg.settings import DEFAULTS, Settings


class Guess(NamedTuple):
    target: str
    positive: tuple[str, ...] | None  # None with a cut-off, and where the target counts successes
    cutoff: float | None


def suggest(table: Table | pd.DataFrame) -> Guess:
    """What the app would predict from this table, as would `prepare` if given no target."""
    choices = suggest_target(as_table(table), Choices())
    return Guess(choices.target or "", choices.positive, choices.cutoff)


def prepare(
    table: Table | pd.DataFrame,
    target: str | None = None,
    positive: Any = None,
    features: Iterable[str] | None = None,
    categorical: Iterable[str] = (),
    degree: int = DEFAULTS.degree,
    standardize: bool = DEFAULTS.standardize,
    test_share: float = DEFAULTS.test_share,
    seed: int = DEFAULTS.split_seed,
    cutoff: float | None = None,
    numeric: Iterable[str] = (),
    negative: Any = None,
    hold_out: str = AUTO,
    hold_out_by: str | None = None,
    counts: str | None = AUTO,
    trials: str | None = AUTO,
    codes: str | None = AUTO,
    gaps: Mapping[str, Any] | None = None,
    missing_terms: str | None = AUTO,
    kinds: Mapping[str, str] | None = None,
    names: Mapping[str, str] | None = None,
    class_names: Sequence[str] | None = None,
    confirmed: Iterable[tuple[str, str]] = (),
) -> Dataset:
    """Choose the target and the features, split the rows, and fit the transform on the training rows."""
    choices = Choices(
        _name(target),
        None if positive is None else _several(positive),
        None if features is None else _names(features),
        _kinds(kinds, categorical, numeric),
        cutoff,
        None if negative is None else _several(negative),
        hold_out,
        _name(hold_out_by),
        _name(counts),
        _name(trials),
        codes,
        _gaps(gaps),
        missing_terms,
        _confirmed(confirmed),
    )
    settings = Settings(degree=degree, standardize=standardize, test_share=test_share, split_seed=seed)
    table = renamed_table(
        as_table(table), _by_column(names, 'names must give a new name for each column, as in {"a": "age"}.')
    )
    choices = choices if choices.target else suggest_target(table, choices)
    if class_names is not None:
        choices = choices.but(class_names=named_classes(index_cases(table, choices).classes, _several(class_names)))
    return build_dataset(table, choices, settings)


def as_table(frame: Table | pd.DataFrame) -> Table:
    if isinstance(frame, Table):
        frame.cache.clear()  # the caller may have edited its frame
        return frame
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Give a DataFrame or the result of read_table, not a {type(frame).__name__}.")
    if frame.empty:
        raise InputError("This table has no rows of data. Give one with a row for each case.")
    check_width(frame.shape[1])
    return Table(frame.set_axis(column_names(frame.columns), axis="columns"))


def _name(name: Any) -> str | None:
    return None if name is None else tidy(str(name))


def _names(names: Any) -> tuple[str, ...]:
    return tuple(tidy(str(name)) for name in _several(names))


def _gaps(gaps: Any) -> tuple[tuple[str, tuple[Any, ...]], ...]:
    pairs = _by_column(gaps, 'gaps must give the values that mean "missing" for each column, as in {"age": [0]}.')
    return tuple((name, _several(values)) for name, values in pairs.items())


def _kinds(kinds: Any, categorical: Any, numeric: Any) -> tuple[tuple[str, str], ...]:
    common = dict.fromkeys(_names(numeric), ReadAs.NUMBER) | dict.fromkeys(_names(categorical), ReadAs.CATEGORY)
    given = _by_column(kinds, 'kinds must give a kind for each column, as in {"amount": "log"}.')
    return tuple((name, str(kind)) for name, kind in (common | given).items())


def _confirmed(given: Any) -> tuple[tuple[str, str], ...]:
    refusal = 'confirmed must give pairs of a column and a kind of notice, as in [("age", "wild_value")].'
    pairs = given.items() if hasattr(given, "items") else _several(given)
    return tuple((name, str(kind)) for pair in pairs for name, kind in _by_column([pair], refusal).items())


def _by_column(given: Any, refusal: str) -> dict[str, Any]:
    """From a mapping, or from pairs as `Choices` holds them."""
    pairs = () if given is None else tuple(given.items()) if hasattr(given, "items") else _several(given)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError(refusal)
    return {tidy(str(name)): value for name, value in pairs}


def _several(values: Any) -> tuple[Any, ...]:
    return tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)
