"""Which columns play which part, and which of the rules for the data apply."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

from logreg.data.table import Table
from logreg.errors import InputError
from logreg.settings import Rule

AUTO = "auto"
HOLD_OUT = Rule("The choice of test rows", options=(AUTO, "random", "groups", "latest"))
CODES = Rule("The rule for codes", options=(AUTO, None))
MISSING_TERMS = Rule("The rule for common gaps", options=(AUTO, None))


@dataclass(frozen=True)
class Choices:
    """Among the first six, None leaves that choice to a guess. Among the rules, None turns one off."""

    target: str | None = None
    positive: tuple[Any, ...] | None = None
    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()  # number columns to be read as categories
    numeric: tuple[str, ...] = ()  # text columns to be read as numbers
    cutoff: float | None = None  # with a measurement as the target, yes means at least this
    negative: tuple[Any, ...] | None = None  # if given, rows that are neither yes nor no are set aside
    hold_out: str = AUTO
    hold_out_by: str | None = None  # the column, for "groups" and "latest"
    counts: str | None = AUTO  # the column that says how many cases a row stands for
    trials: str | None = AUTO  # the column of trials, of which the target counts the successes
    codes: str | None = AUTO  # whether -999 and its like are gaps
    gaps: tuple[tuple[str, tuple[Any, ...]], ...] = ()  # by column, further values that mean "missing"
    missing_terms: str | None = AUTO  # whether the model learns from gaps that are common

    def __post_init__(self) -> None:
        HOLD_OUT.check(self.hold_out)
        CODES.check(self.codes)
        MISSING_TERMS.check(self.missing_terms)

    def but(self, **changes: Any) -> "Choices":
        return replace(self, **changes)

    def given(self) -> dict[str, Any]:
        """Those that differ from the defaults, by the name that `prepare` takes."""
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}

    def named_columns(self) -> Iterator[str]:
        yield from (name for name in (self.target, self.hold_out_by) if name is not None)
        yield from (name for name in (self.counts, self.trials) if name not in (None, AUTO) and name)
        yield from (*(self.features or ()), *self.categorical, *self.numeric, *dict(self.gaps))


def check_names(table: Table, choices: Choices) -> None:
    for name in choices.named_columns():
        if name not in table.frame.columns:
            raise InputError(f"There is no column called {name}. Choose from: {', '.join(table.frame.columns[:20])}.")
