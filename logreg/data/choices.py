"""Which columns play which part, and which of the rules for the data apply."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

from logreg.data.read_as import ReadAs, kind_named
from logreg.data.table import Table
from logreg.errors import InputError
from logreg.settings import Rule

AUTO = "auto"
HOLD_OUT = Rule("The choice of test rows", options=(AUTO, "random", "groups", "latest", "copies"))
CODES = Rule("The rule for codes", options=(AUTO, None))
MISSING_TERMS = Rule("The rule for common gaps", options=(AUTO, None))


@dataclass(frozen=True)
class Choices:
    """Among the first five, None leaves that choice to a guess. Among the rules, None turns one off."""

    target: str | None = None
    positive: tuple[Any, ...] | None = None
    features: tuple[str, ...] | None = None
    kinds: tuple[tuple[str, str], ...] = ()  # by column, a `ReadAs` to take the place of its usual kind
    cutoff: float | None = None  # with a measurement as the target, yes means at least this
    negative: tuple[Any, ...] | None = None  # if given, rows that are neither yes nor no are set aside
    hold_out: str = AUTO
    hold_out_by: str | None = None  # the column, for "groups" and "latest"
    counts: str | None = AUTO  # the column that says how many cases a row stands for
    trials: str | None = AUTO  # the column of trials, of which the target counts the successes
    codes: str | None = AUTO  # whether -999 and its like are gaps
    gaps: tuple[tuple[str, tuple[Any, ...]], ...] = ()  # by column, further values that mean "missing"
    missing_terms: str | None = AUTO  # whether the model learns from gaps that are common
    confirmed: tuple[tuple[str, str], ...] = ()  # (column, kind of notice) for each doubt that was checked and is none
    class_names: tuple[tuple[str, str], ...] = ()  # (usual name, given name), so that each follows its class

    def __post_init__(self) -> None:
        HOLD_OUT.check(self.hold_out)
        CODES.check(self.codes)
        MISSING_TERMS.check(self.missing_terms)
        # In one order, so that the same choices are equal however they were reached.
        object.__setattr__(self, "kinds", tuple(sorted((name, str(kind_named(kind))) for name, kind in self.kinds)))

    def but(self, **changes: Any) -> "Choices":
        return replace(self, **changes)

    def kind_of(self, column: str) -> ReadAs | None:
        """The kind that was chosen for it, if any."""
        return next((kind_named(kind) for name, kind in self.kinds if name == column), None)

    def kinds_with(self, column: str, kind: str | None) -> tuple[tuple[str, str], ...]:
        """`kinds`, with this one column's changed, or with None, left to the table."""
        return tuple((name, each) for name, each in (dict(self.kinds) | {column: kind}).items() if each)

    def given(self) -> dict[str, Any]:
        """Those that differ from the defaults, by the name that `prepare` takes."""
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}

    def named_columns(self) -> Iterator[str]:
        yield from (name for name in (self.target, self.hold_out_by) if name is not None)
        yield from (name for name in (self.counts, self.trials) if name not in (None, AUTO) and name)
        yield from (*(self.features or ()), *dict(self.kinds), *dict(self.gaps), *dict(self.confirmed))


def check_names(table: Table, choices: Choices) -> None:
    for name in choices.named_columns():
        if name not in table.frame.columns:
            raise InputError(f"There is no column called {name}. Choose from: {', '.join(table.frame.columns[:20])}.")
