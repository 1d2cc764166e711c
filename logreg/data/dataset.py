"""A table made ready to learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from logreg.cache import Cache, cached_property
from logreg.data.cases import CaseIndex, index_cases
from logreg.data.cautions import about_columns, redundant_columns
from logreg.data.choices import Choices, check_names
from logreg.data.encoder import Encoder, fit_encoder
from logreg.data.features import id_column, usable
from logreg.data.gap_notices import about_gaps
from logreg.data.hold_out import HoldOut, hold_out
from logreg.data.kind_notices import about_kinds
from logreg.data.notices import Notice, unconfirmed
from logreg.data.numerals import Array
from logreg.data.read_as import ReadAs
from logreg.data.roles import candidate_columns
from logreg.data.row_notices import about_counts, about_hold_out, about_years, judged_on
from logreg.data.skew import about_skew
from logreg.data.split import rows_to_draw
from logreg.data.table import Table
from logreg.data.target import Classes
from logreg.data.target_notices import about_target, small_classes
from logreg.errors import InputError
from logreg.numerics.design import Design
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import NO_PENALTY, Penalty
from logreg.settings import PREPARING, Settings

_LARGE_CELLS = 500_000  # from here on descent runs in float32, which halves the memory that it must read
_MOST_CACHED = 48


class _RowsAndLabels(NamedTuple):
    rows: Array  # (cases, terms)
    labels: Array  # 1.0 for yes, 0.0 for no


class Cases(_RowsAndLabels):
    @cached_property
    def design(self) -> Design:
        return Design(self.rows)

    def in_float32(self) -> "Cases":
        design = self.design.astype(np.float32)
        cases = Cases(design.rows, self.labels.astype(np.float32))
        vars(cases)["design"] = design
        return cases

    def objective(self, penalty: Penalty = NO_PENALTY) -> Objective:
        return Objective(self.design, self.labels, penalty)


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    choices: Choices  # with every guess filled in
    settings: Settings
    classes: Classes
    encoder: Encoder
    train_rows: Array  # positions in the frame, repeated where a row stands for many cases
    test_rows: Array
    train: Cases
    test: Cases
    cases: CaseIndex
    held_out: HoldOut
    notices: tuple[Notice, ...] = ()
    left_out: dict[str, str] = field(default_factory=dict)  # column: why it is not used by default
    id_column: str | None = None
    cache: Cache = field(default_factory=lambda: Cache(_MOST_CACHED), repr=False, init=False)

    @property
    def is_all_text(self) -> bool:
        return all(column.kind is ReadAs.TEXT for column in self.encoder.columns)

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

    @property
    def judged_on(self) -> str:
        """Which rows those are, in words: "on the latest 25% by date (150 test rows)"."""
        return judged_on(self.cases, self.held_out)

    def subjects_of(self, rows: Array) -> Array | None:
        """A number for the subject of each of these rows, or None if every row stands alone."""
        return None if self.held_out.subjects is None else self.held_out.subjects[rows]

    @cached_property
    def drawn(self) -> Array:
        """A mask over the training rows and then the test rows: those that pictures show."""
        return rows_to_draw(np.concatenate([self.train.labels, self.test.labels]))

    @cached_property
    def for_descent(self) -> tuple[Cases, Cases]:
        """The training and test cases, whose labels and design have the precision that descent uses."""
        small = self.train.rows.size < _LARGE_CELLS or not self.settings.standardize
        return (self.train, self.test) if small else (self.train.in_float32(), self.test.in_float32())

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
    cases = index_cases(table, choices)
    classes, target = cases.classes, cases.classes.target

    others = {each.name: each for each in candidate_columns(table, choices)}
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

    held_out = hold_out(table, choices, settings, cases, names)
    is_test = held_out.is_test
    train_rows, test_rows = cases.rows[~is_test], cases.rows[is_test]
    encoder, matrix = fit_encoder(features, train_rows, test_rows, cases.answers[~is_test], settings)
    train = Cases(matrix[: len(train_rows)], cases.answers[~is_test].astype(np.float64))
    test = Cases(matrix[len(train_rows) :], cases.answers[is_test].astype(np.float64))
    train.design.ready()  # now, so that no job must wait for the import of SciPy
    positive = classes.positive if classes.cutoff is None and not cases.trials else None
    chosen = choices.but(positive=positive, features=names, cutoff=classes.cutoff)

    def noticed() -> Iterator[Notice]:
        yield from about_counts(table, chosen, cases)
        yield from about_hold_out(choices, held_out)
        yield from about_years(table, choices, held_out)
        yield from about_columns(features, encoder, cases, target)
        yield from () if cases.trials else about_target(table, choices, classes, cases.row_answers)
        yield from about_kinds(features, encoder.columns, choices)
        yield from about_gaps(features, encoder, choices)
        yield from about_skew(features, encoder, choices, train_rows, *train)
        yield from small_classes(classes, cases.answers, np.flatnonzero(is_test))
        yield from redundant_columns(encoder, train.rows)

    notices = () if table.ranges else tuple(unconfirmed(tuple(noticed()), choices.confirmed))  # a drawing is as meant
    ids = id_column(list(others.values()))
    sides = train_rows, test_rows, train, test
    return Dataset(table, chosen, settings, classes, encoder, *sides, cases, held_out, notices, left_out, ids)
