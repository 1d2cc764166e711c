"""A table made ready to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from logreg.cache import Cache, cached_property
from logreg.data.cautions import about_columns, about_target, redundant_columns
from logreg.data.encoder import Encoder, fit_encoder
from logreg.data.features import id_column, other_columns, usable
from logreg.data.notices import Notice
from logreg.data.numerals import Array
from logreg.data.spelling import column_names, tidy
from logreg.data.split import rows_to_draw, split_rows
from logreg.data.table import Table, check_width
from logreg.data.target import Classes, read_target
from logreg.data.target_guess import any_two_valued, two_valued_in_place
from logreg.errors import InputError
from logreg.settings import DEFAULTS, PREPARING, Settings

_LARGE_CELLS = 500_000  # from here on descent runs in float32, which halves the memory that it must read
_MOST_CACHED = 48


@dataclass(frozen=True)
class Choices:
    """Which columns play which part. None leaves that choice to a guess."""

    target: str | None = None
    positive: tuple[Any, ...] | None = None
    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()  # number columns to be read as categories
    numeric: tuple[str, ...] = ()  # text columns to be read as numbers
    cutoff: float | None = None  # with a measurement as the target, yes means at least this

    def but(self, **changes: Any) -> "Choices":
        return replace(self, **changes)


class Cases(NamedTuple):
    rows: Array  # (cases, terms)
    labels: Array  # 1.0 for yes, 0.0 for no


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    choices: Choices  # with every guess filled in
    settings: Settings
    classes: Classes
    encoder: Encoder
    train_rows: Array  # positions in the frame
    test_rows: Array
    train: Cases
    test: Cases
    notices: tuple[Notice, ...] = ()
    left_out: dict[str, str] = field(default_factory=dict)  # column: why it is not used by default
    id_column: str | None = None
    cache: Cache = field(default_factory=lambda: Cache(_MOST_CACHED), repr=False, init=False)

    @property
    def target(self) -> str:
        return self.classes.target

    @property
    def features(self) -> list[str]:
        return [column.name for column in self.encoder.columns]

    @property
    def rows_in_use(self) -> int:
        return len(self.train_rows) + len(self.test_rows)

    @property
    def yes_rows(self) -> int:
        """How many of the rows in use are a yes."""
        return round(self.train.labels.sum() + self.test.labels.sum())

    @property
    def judged_rows(self) -> Array:
        """The rows that results are reported on: the test rows, or the training rows if there are none."""
        return self.test_rows if len(self.test_rows) else self.train_rows

    @property
    def judged(self) -> Cases:
        return self.test if len(self.test_rows) else self.train

    @cached_property
    def drawn(self) -> Array:
        """A mask over the training rows and then the test rows: those that pictures show."""
        return rows_to_draw(np.concatenate([self.train.labels, self.test.labels]))

    @cached_property
    def for_descent(self) -> tuple[Cases, Cases]:
        """The training and test cases, in the precision that descent uses."""
        small = self.train.rows.size < _LARGE_CELLS or not self.settings.standardize
        train, test = (
            cases if small else Cases(cases.rows.astype(np.float32), cases.labels.astype(np.float32))
            for cases in (self.train, self.test)
        )
        return train, test

    @property
    def scaled(self) -> "Dataset":
        """The same data with scaling on."""
        return self if self.settings.standardize else self._scaled_twin

    @cached_property
    def _scaled_twin(self) -> "Dataset":
        return build_dataset(self.table, self.choices, self.settings.but(standardize=True))

    def with_settings(self, settings: Settings) -> "Dataset":
        """These columns prepared as `settings` asks: this very object if nothing changes."""
        if settings.only(PREPARING) == self.settings.only(PREPARING):
            return self
        if settings.only(PREPARING) == self.settings.but(standardize=True).only(PREPARING):
            return self.scaled
        return build_dataset(self.table, self.choices, settings)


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
) -> Dataset:
    """Choose the target and the features, split the rows, and fit the transform on the training rows."""
    choices = Choices(
        None if target is None else tidy(str(target)),
        None if positive is None else _several(positive),
        None if features is None else _names(features),
        _names(categorical),
        _names(numeric),
        cutoff,
    )
    settings = Settings(degree=degree, standardize=standardize, test_share=test_share, split_seed=seed)
    table = table if isinstance(table, Table) else _as_table(table)
    table.cache.clear()  # the caller may have edited its frame
    return build_dataset(table, choices, settings)


def build_dataset(table: Table, choices: Choices, settings: Settings) -> Dataset:
    target = choices.target or two_valued_in_place(table) or any_two_valued(table)
    if target is None:
        raise InputError("No column has exactly two values. Choose the column to predict, and which values mean yes.")
    check_names(table, (target, *(choices.features or ()), *choices.categorical, *choices.numeric))
    classes, answers = read_target(table, target, choices.positive, choices.cutoff)

    others = {each.name: each for each in other_columns(table, target, choices.categorical, choices.numeric)}
    if choices.features is None:
        features = usable(list(others.values()))
    else:
        features = [others[name] for name in dict.fromkeys(choices.features) if name != target]
    names = tuple(feature.name for feature in features)
    left_out = {name: other.kind.unfit for name, other in others.items() if other.kind.unfit and name not in names}
    if not features:
        reasons = "; ".join(f"{name}: {reason}" for name, reason in list(left_out.items())[:5])
        why = f" These are left out unless chosen: {reasons}." if reasons else ""
        raise InputError(f"Choose at least one column to predict {target} from.{why}")

    train_rows, test_rows = split_rows(answers, settings.test_share, settings.split_seed)
    encoder, matrix = fit_encoder(features, train_rows, test_rows, settings.degree, settings.standardize)
    train = Cases(matrix[: len(train_rows)], answers[train_rows].astype(np.float64))
    test = Cases(matrix[len(train_rows) :], answers[test_rows].astype(np.float64))
    notices = (
        *about_columns(features, encoder, answers, target),
        *about_target(table, classes, answers, test_rows),
        *redundant_columns(encoder, train.rows),
    )
    positive = classes.positive if classes.cutoff is None else None
    chosen = choices.but(target=target, positive=positive, features=names, cutoff=classes.cutoff)
    ids = id_column(list(others.values()))
    return Dataset(
        table, chosen, settings, classes, encoder, train_rows, test_rows, train, test, notices, left_out, ids
    )


def check_names(table: Table, names: Iterable[str]) -> None:
    for name in names:
        if name not in table.frame.columns:
            raise InputError(f"There is no column called {name}. Choose from: {', '.join(table.frame.columns[:20])}.")


def _as_table(frame: pd.DataFrame) -> Table:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Give a DataFrame or the result of read_table, not a {type(frame).__name__}.")
    if frame.empty:
        raise InputError("This table has no rows of data. Give one with a row for each case.")
    check_width(frame.shape[1])
    return Table(frame.set_axis(column_names(frame.columns), axis="columns"))


def _names(names: Any) -> tuple[str, ...]:
    return tuple(tidy(str(name)) for name in _several(names))


def _several(values: Any) -> tuple[Any, ...]:
    return tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)
