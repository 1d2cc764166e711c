"""A table made ready to learn from."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from logreg.cache import Cache, cached_property
from logreg.data.cautions import about_columns, about_kinds, redundant_columns
from logreg.data.choices import Choices, check_names
from logreg.data.encoder import Encoder, fit_encoder
from logreg.data.features import id_column, other_columns, usable
from logreg.data.gap_notices import about_gaps
from logreg.data.notices import Notice
from logreg.data.numerals import Array
from logreg.data.split import rows_to_draw, split_rows
from logreg.data.table import Table
from logreg.data.target import Classes, read_target
from logreg.data.target_notices import about_target
from logreg.errors import InputError
from logreg.settings import PREPARING, Settings

_LARGE_CELLS = 500_000  # from here on descent runs in float32, which halves the memory that it must read
_MOST_CACHED = 48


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


def build_dataset(table: Table, choices: Choices, settings: Settings) -> Dataset:
    check_names(table, choices)
    classes, answers = read_target(table, choices)
    target = classes.target

    others = {each.name: each for each in other_columns(table, choices)}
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
    encoder, matrix = fit_encoder(features, train_rows, test_rows, answers[train_rows], settings)
    train = Cases(matrix[: len(train_rows)], answers[train_rows].astype(np.float64))
    test = Cases(matrix[len(train_rows) :], answers[test_rows].astype(np.float64))
    notices = (
        *about_columns(features, encoder, answers, target),
        *about_target(table, choices, classes, answers, test_rows),
        *about_kinds(features, choices),
        *about_gaps(features, encoder, choices),
        *redundant_columns(encoder, train.rows),
    )
    positive = classes.positive if classes.cutoff is None else None
    chosen = choices.but(positive=positive, features=names, cutoff=classes.cutoff)
    ids = id_column(list(others.values()))
    return Dataset(
        table, chosen, settings, classes, encoder, train_rows, test_rows, train, test, notices, left_out, ids
    )
