"""Changes of the table and of its target. Each carries over as much as it can of what the visitor has chosen."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from logreg.data.choices import Choices
from logreg.data.features import other_columns, usable
from logreg.data.kinds import kind_of, labels_of
from logreg.data.suggest import suggest_choices, suggest_target
from logreg.data.table import Table
from logreg.data.term_budget import within_limits
from logreg.errors import InputError
from logreg.model.run import default_batch_size
from logreg.phrases import count
from logreg.settings import DEFAULTS
from logreg.state.source import Source, example_source
from logreg.state.work import Work

_MOST_VALUES = 1000  # offered as a yes


def switched(work: Work, key: str) -> Work:
    """Turn to an example or to the visitor's own file, as they left it."""
    return work.opened(work.on_table(key) or Work.of_example(key))


def regenerated(work: Work, size: int | None, noise: float) -> Work:
    return work.chosen(work.choices, example_source(work.source.key, size, noise))


def with_file(work: Work, source: Source) -> Work:
    """Start afresh on a new file or sheet. One that has only been read another way keeps its work."""
    before = work.source
    if before.file is source.file and before.table.options.sheet == source.table.options.sheet:
        return _reread(work, source)
    linked = next((each for each in (work, *work.shelf) if each.awaits_file), None)
    settings = linked.settings.but(start=()) if linked else DEFAULTS
    begun = Work.begun(source, suggest_choices(source.table, settings=settings), settings)
    if settings.batch_size == DEFAULTS.batch_size:  # no link asked for another
        begun = begun.tuned(batch_size=default_batch_size(begun.data))
    opened = work.opened(begun)
    return opened.but(shelf=tuple(replace(each, awaits_file=False) for each in opened.shelf))


def predicting(work: Work, target: str) -> Work:
    """Another target: with the choices that it last had, or else with a guess."""
    table, now = work.source.table, work.choices
    if target == now.target:
        return work
    if not kind_of(table, target).numeric and (values := len(labels_of(table, target)[1])) > _MOST_VALUES:
        raise InputError(
            f"{target} has {count(values)} different values, too many to pick from. Predict another column."
        )
    earlier = next((choices for choices in work.earlier_choices if choices.target == target), None)
    choices = (earlier or suggest_target(table, target)).but(categorical=now.categorical, numeric=now.numeric)
    if not earlier:
        choices = within_limits(table, choices, work.settings)
    return _leaving(work, work.chosen(_without(work.dropped, choices, table)))


def _reread(work: Work, source: Source) -> Work:
    table = source.table
    old, new = work.source.table.frame.columns, table.frame.columns
    # Another header row gives the same columns other names.
    by_position = zip(old, new, strict=True) if len(old) == len(new) else ()
    renamed = {before: after for before, after in by_position if before not in new}
    dropped = work.dropped | {renamed[name] for name in work.dropped if name in renamed}
    untouched = work.choices == work.guess
    for choices in _worth_trying(work, renamed, untouched):
        with suppress(InputError):
            return _leaving(work, work.chosen(choices, source).but(dropped=dropped))
    guess = suggest_choices(table, settings=work.settings)
    reread = work.chosen(_without(dropped, guess, table), source)
    reread = reread.but(dropped=dropped, guess=reread.choices)
    return reread if untouched else _leaving(work, reread)


def _worth_trying(work: Work, renamed: Mapping[str, str], untouched: bool) -> Iterator[Choices]:
    """The visitor's own choices, newest first. A guess is not carried over: the new reading gets its own."""
    if not untouched:
        now = work.choices
        lists = {"features": now.features or (), "categorical": now.categorical, "numeric": now.numeric}
        names = {part: tuple(renamed.get(name, name) for name in each) for part, each in lists.items()}
        yield now.but(target=renamed.get(now.target or "", now.target), **names)
    # Those for a column of the present reading were left on purpose.
    yield from (each for each in work.earlier_choices if each.target not in work.source.table.frame.columns)


def _leaving(old: Work, new: Work) -> Work:
    """The new work, remembering the old choices for when their target comes back."""
    latest = {choices.target: choices for choices in (*old.earlier_choices[::-1], old.choices)}
    latest.pop(new.choices.target, None)
    return new.but(earlier_choices=tuple(latest.values())[::-1])


def _without(dropped: frozenset[str], choices: Choices, table: Table) -> Choices:
    """Leave out the dropped columns, unless no other would remain."""
    features = choices.features
    if features is None and dropped:
        others = other_columns(table, choices)
        features = tuple(feature.name for feature in usable(others))
    kept = tuple(name for name in features or () if name not in dropped)
    return choices.but(features=kept) if kept else choices
