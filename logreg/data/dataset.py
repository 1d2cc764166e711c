"""A table made ready to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from logreg.data.encoder import Encoder, fit_encoder
from logreg.data.split import rows_to_draw, split_rows
from logreg.data.table import Notice, Table
from logreg.data.target import Classes, guess_target, read_target
from logreg.data.values import Array
from logreg.errors import InputError
from logreg.settings import DEFAULTS, PREPARING, Settings

_LARGE_CELLS = 500_000  # from here on descent runs in float32, which halves the memory that it must read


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
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)  # results that live as long as this data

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
) -> Dataset:
    """Choose the target and the features, split the rows, and fit the transform on the training rows."""
    choices = Choices(
        target,
        None if positive is None else _several(positive),
        None if features is None else _several(features),
        _several(categorical),
    )
    settings = Settings(degree=degree, standardize=standardize, test_share=test_share, split_seed=seed)
    return build_dataset(table if isinstance(table, Table) else Table(table), choices, settings)


def build_dataset(table: Table, choices: Choices, settings: Settings) -> Dataset:
    frame = table.frame
    target = choices.target or guess_target(frame)
    for name in (target, *(choices.features or ()), *choices.categorical):
        if name not in frame.columns:
            raise InputError(f"There is no column called {name}. Choose from: {', '.join(frame.columns[:20])}.")
    features = [name for name in (frame.columns if choices.features is None else choices.features) if name != target]
    if not features:
        raise InputError(f"Choose at least one column to predict {target} from.")

    classes, answers = read_target(frame, target, choices.positive)
    train_rows, test_rows = split_rows(answers, settings.test_share, settings.split_seed)
    encoder, matrix = fit_encoder(
        frame[features].iloc[train_rows],
        choices.categorical,
        settings.degree,
        settings.standardize,
        len(train_rows) + len(test_rows),
    )
    return Dataset(
        table,
        choices.but(target=target, positive=classes.positive, features=tuple(features)),
        settings,
        classes,
        encoder,
        train_rows,
        test_rows,
        Cases(matrix, answers[train_rows].astype(np.float64)),
        Cases(encoder.encode(frame[features].iloc[test_rows]), answers[test_rows].astype(np.float64)),
    )


def _several(values: Any) -> tuple[Any, ...]:
    return tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)
