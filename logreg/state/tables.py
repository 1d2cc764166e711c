"""Changes of the table and of its target. Each carries over as much as it can of what the visitor has chosen."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from logreg.data.choices import AUTO, Choices
from logreg.data.features import usable
from logreg.data.kinds import labels_of
from logreg.data.renaming import renamed_choices, with_names
from logreg.data.roles import candidate_columns
from logreg.data.suggest import suggest_choices, suggest_target
from logreg.data.table import Table
from logreg.data.target_values import is_measurement
from logreg.data.term_budget import within_limits
from logreg.errors import InputError
from logreg.model.run import default_batch_size
from logreg.phrases import count
from logreg.settings import DEFAULTS, TEXT_L2, Settings, lasting
from logreg.state.source import Source, example_source
from logreg.state.work import Work

_MOST_VALUES = 1000  # offered as a yes
# All other choices are about the table.
_OF_THE_TARGET = ("positive", "negative", "cutoff", "trials", "features", "class_names", "confirmed")


def regenerated(work: Work, **shape: Any) -> Work:
    return work.chosen(
        work.choices, _named_as_before(example_source(work.source.key, **work.source.shape | shape), work)
    )


def with_file(work: Work, source: Source, target: str | None = None) -> Work:
    """Start afresh on a new file or sheet. One that has been open, or is only read another way, keeps its work.

    `target` is the visitor's answer where there was no guess.
    """
    earlier = [each for each in (work, *work.shelf) if each.source.file is source.file and source.replaces(each.source)]
    if earlier:
        return _reread(work, source, target) if earlier[0] is work else work.turned_to(earlier[0])
    linked = next((each for each in (work, *work.shelf) if each.awaits_file), None)
    begun = begun_on(source, target, linked.settings.but(start=lasting(linked.settings.start)) if linked else DEFAULTS)
    begun = begun.but(hosted=work.hosted) if source.file is work.source.file else begun  # another sheet
    begun = begun.but(view=replace(linked.view, pair=None)) if linked else begun
    return awaiting_no_file(work.turned_to(begun.but(guess=Choices()) if target else begun))


def awaiting_no_file(work: Work) -> Work:
    """A link's settings are for the first file only."""
    return work.but(shelf=tuple(replace(each, awaits_file=False) for each in work.shelf))


def begun_on(source: Source, target: str | None = None, settings: Settings = DEFAULTS) -> Work:
    begun = Work.begun(source, suggest_choices(source.table, target, settings), settings)
    if not settings.penalty and begun.data.is_all_text:
        begun = begun.tuned(l2=TEXT_L2)
    if settings.batch_size == DEFAULTS.batch_size:  # no link asked for another
        return begun.tuned(batch_size=default_batch_size(begun.data))
    return begun


def predicting(work: Work, target: str) -> Work:
    """Another target: with the choices that it last had, or else with a guess."""
    table, now = work.source.table, work.choices
    if target == now.target:
        return work
    choices = _carried_over(now, target)
    measured = is_measurement(table, choices)
    if not measured and (values := len(labels_of(table, target)[1])) > _MOST_VALUES:
        raise InputError(
            f"{target} has {count(values)} different values, too many to pick from. Predict another column."
        )
    earlier = next((each for each in work.earlier_choices if each.target == target), None)
    if earlier and is_measurement(table, earlier) == measured:  # unless it has been made another kind since
        choices = choices.but(**{name: getattr(earlier, name) for name in _OF_THE_TARGET})
    else:
        choices = within_limits(table, suggest_target(table, choices), work.settings)
    return _leaving(work, work.chosen(_without(work.dropped, choices, table)))


def cut_at(work: Work, cutoff: float) -> Work:
    return work.chosen(work.choices.but(cutoff=cutoff))


def meaning_yes(work: Work, values: str | list[str]) -> Work:
    """A value that meant no stops doing so."""
    yes = (values,) if isinstance(values, str) else tuple(values)
    no = tuple(label for label in work.choices.negative or () if label not in yes)
    return work.chosen(work.choices.but(positive=yes, negative=no or None))


def meaning_no(work: Work, values: list[str]) -> Work:
    """With none, every value that is not a yes."""
    return work.chosen(work.choices.but(negative=tuple(values) or None))


def _carried_over(now: Choices, target: str) -> Choices:
    """What has been chosen about the table as a whole, less any other part that the new target played."""
    choices = now.but(target=target, **{name: getattr(Choices(), name) for name in _OF_THE_TARGET})
    if choices.hold_out_by == target:
        choices = choices.but(hold_out=AUTO, hold_out_by=None)
    return choices.but(counts=AUTO) if choices.counts == target else choices


def _named_as_before(source: Source, work: Work) -> Source:
    return source.holding(with_names(source.table, work.source.table.names))


def _reread(work: Work, source: Source, target: str | None) -> Work:
    source = _named_as_before(source, work)
    table = source.table
    old, new = work.source.table.frame.columns, table.frame.columns
    # Another header row gives the same columns other names.
    by_position = zip(old, new, strict=True) if len(old) == len(new) else ()
    renamed = {before: after for before, after in by_position if before not in new}
    dropped = work.dropped | {renamed[name] for name in work.dropped if name in renamed}
    untouched = work.choices == work.guess
    for choices in () if target else _worth_trying(work, renamed, untouched):
        with suppress(InputError):
            return _leaving(work, work.chosen(choices, source).but(dropped=dropped))
    guess = suggest_choices(table, target, work.settings).but(class_names=work.choices.class_names)
    reread = work.chosen(_without(dropped, guess, table), source)
    reread = reread.but(dropped=dropped, guess=Choices() if target else reread.choices)
    return reread if untouched else _leaving(work, reread)


def _worth_trying(work: Work, renamed: Mapping[str, str], untouched: bool) -> Iterator[Choices]:
    """The visitor's own choices, newest first. A guess is not carried over: the new reading gets its own."""
    if not untouched:
        yield renamed_choices(work.choices, renamed)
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
        others = candidate_columns(table, choices)
        features = tuple(feature.name for feature in usable(others))
    kept = tuple(name for name in features or () if name not in dropped)
    return choices.but(features=kept) if kept else choices
