"""The runs on show, each with the name and colour that it has on every panel, and what differs between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from logreg.cache import cached_property
from logreg.phrases import listed, shortened
from logreg.settings import PREPARING, TRAINING
from logreg.state.differences import setting_noun, setting_texts
from logreg.state.pins import Trace

_DETAILED = 3  # with more differences than this, the sentence only names them
_MOST_NAMED = 6
_LISTED_FIRST = ("learning_rate", "iterations", "batch_size", "optimizer", "l2", "l1", "decay", "standardize", "degree")


class ComparedRun(NamedTuple):
    number: int | None  # None for a current run that is not pinned
    trace: Trace
    current: bool
    other_data: str | None  # how its data differs from the current run's

    @property
    def name(self) -> str:
        return f"Run {self.number}{' (now)' * self.current}" if self.number else "Now"

    @property
    def colour(self) -> str:
        return f"series-{self.number}" if self.number else "ink"


@dataclass(frozen=True)
class Comparison:
    current: Trace
    current_number: int | None  # if it is pinned
    pins: Mapping[int, Trace | None]  # by number; None for one that is still being trained

    @cached_property
    def entries(self) -> list[ComparedRun]:
        pinned = [
            ComparedRun(number, trace, number == self.current_number, data_difference(trace, self.current))
            for number, trace in sorted(self.pins.items())
            if trace
        ]
        return pinned if self.current_number else [*pinned, ComparedRun(None, self.current, True, None)]


def settings_table(runs: Sequence[Trace]) -> dict[str, list[str]]:
    """Each setting that shapes a run, with each run's value in words."""
    settings = [run.settings.but(batch_size=None) if run.full_batch else run.settings for run in runs]
    return {
        setting_noun(name): setting_texts(name, [getattr(each, name) for each in settings], digits=6)
        for name in dict.fromkeys(_LISTED_FIRST + TRAINING + PREPARING)
    }


def differing_settings(runs: Sequence[Trace]) -> dict[str, list[str]]:
    """Those that are not the same in all runs."""
    starts_differ = len({frozenset(run.settings.start) for run in runs}) > 1
    return {
        name: values
        for name, values in settings_table(runs).items()
        if len(set(values)) > 1 or (name == "starting point" and starts_differ)
    }


def data_difference(run: Trace, other: Trace) -> str | None:
    """Why the losses of two runs on one table are not about the same cases and columns, or None if they are."""
    if run.classes != other.classes:
        return "different things to predict"
    if run.columns != other.columns:
        return _column_difference(run, other)
    return "different training rows" if run.split != other.split else None


def difference_text(runs: Sequence[Trace]) -> str:
    """One sentence on two or more runs, such as "They differ in only the batch size: 4 against 64."."""
    differing = differing_settings(runs)
    data = next((found for run in runs[1:] if (found := data_difference(runs[0], run))), None)
    if all(run.classes == runs[0].classes for run in runs) and (columns := _unshared_columns(runs)):
        data = f"different columns ({_named(columns)})"
    if not differing:
        return f"They have the same settings, but {data}." if data else "They have the same settings."
    if len(differing) == 1:
        [(name, values)] = differing.items()
        what = f"{'' if data else 'only '}the {name}: {_against(values)}"
    else:
        detailed = len(differing) <= _DETAILED
        parts = [
            f"the {name} ({_against(values)})" if detailed else f"the {name}" for name, values in differing.items()
        ]
        what = listed(parts)
    return f"They have {data}, and differ in {what}." if data else f"They differ in {what}."


def _unshared_columns(runs: Sequence[Trace]) -> set[str]:
    every = [run.columns for run in runs]
    return {name for name, _ in set.union(*every) - set.intersection(*every)}


def _column_difference(run: Trace, other: Trace) -> str:
    """Such as "with Area; without Radius and Texture"."""
    added, missing = ({name for name, _ in one.columns - two.columns} for one, two in ((run, other), (other, run)))
    wordings = ("with {}", added - missing), ("without {}", missing - added), ("{} read another way", added & missing)
    return "; ".join(wording.format(_named(names)) for wording, names in wordings if names)


def _named(columns: set[str]) -> str:
    names = [shortened(name) for name in sorted(columns)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return listed(names)


def _against(values: list[str]) -> str:
    distinct = list(dict.fromkeys(values))
    if len(distinct) > 2:
        return listed(distinct)
    return " against ".join(distinct if len(distinct) > 1 else [*distinct, "another"])
