"""Changes of words alone. They reach every run that the work names, and change no result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from logreg.data.cases import index_cases, named_classes
from logreg.data.choices import AUTO, Choices
from logreg.data.counts import counts_column
from logreg.data.dataset import Dataset, build_dataset
from logreg.data.feature_kinds import with_kind
from logreg.data.features import feature_of
from logreg.data.read_as import ReadAs
from logreg.data.renaming import checked_name, renamed, renamed_choices, renamed_table
from logreg.data.table import Table
from logreg.data.trials import trials_column
from logreg.settings import Settings
from logreg.state.pins import Recipe
from logreg.state.source import Source
from logreg.state.work import Work


def with_class_names(work: Work, names: Sequence[str]) -> Work:
    """`names` are for yes and for no."""
    usual = index_cases(work.source.table, work.choices.but(class_names=())).classes
    given = named_classes(usual, names)

    def change(choices: Choices) -> Choices:
        others = (pair for pair in choices.class_names if pair[0] not in (usual.yes, usual.no))
        return choices.but(class_names=(*others, *given))

    return _for_this_target(work, change)


def confirming(work: Work, confirmed: tuple[tuple[str, str], ...]) -> Work:
    """With these doubts settled."""
    return _for_this_target(work, lambda choices: choices.but(confirmed=confirmed))


def _for_this_target(work: Work, change: Callable[[Choices], Choices]) -> Work:
    def changed(recipe: Recipe) -> Recipe:
        same = recipe.choices.target == work.choices.target and recipe.source is work.source
        return recipe._replace(choices=change(recipe.choices)) if same else recipe

    return _in_every_run(work, changed)


def with_column_name(work: Work, old: str, new: str) -> Work:
    if old == new or old == (new := checked_name(new)):
        return work
    names = {old: new}

    @cache
    def source_for(source: Source) -> Source:
        """A pin may hold another reading of the file, without this column."""
        return source.holding(renamed_table(source.table, names)) if old in source.table.frame.columns else source

    table = source_for(work.source).table
    choices = _read_alike(work.source.table, table, work.choices, names)
    split = _same_split(work.data, build_dataset(table, choices, work.settings), names)

    def recipe_for(recipe: Recipe) -> Recipe:
        if (source := source_for(recipe.source)) is recipe.source:
            return recipe
        choices = _read_alike(recipe.source.table, source.table, recipe.choices, names)
        choices = choices.but(**split) if choices.hold_out == AUTO else choices
        return Recipe(source, choices, _with_renamed_start(recipe, source.table, choices))

    lent = dict(work.lent)
    if "start" in lent:
        lent["start"] = recipe_for(Recipe(work.source, work.choices, work.settings.but(**lent))).settings.start
    return _in_every_run(
        work,
        recipe_for,
        dropped=renamed(work.dropped, names),
        view=replace(work.view, pair=renamed(work.view.pair, names)),
        lent=tuple(lent.items()),
        parts=tuple(
            replace(part, **{field: renamed(getattr(part, field), names) for field in part.naming_columns})
            for part in work.parts
        ),
    )


def _in_every_run(work: Work, change: Callable[[Recipe], Recipe], **more: Any) -> Work:
    def choices_for(choices: Choices) -> Choices:
        return change(Recipe(work.source, choices, work.settings.but(start=()))).choices

    source, choices, settings = change(Recipe(work.source, work.choices, work.settings))
    return work.but(
        source=source,
        choices=choices,
        settings=settings,
        guess=choices_for(work.guess),
        earlier_choices=tuple(map(choices_for, work.earlier_choices)),
        pins=tuple(pin._replace(recipe=change(pin.recipe)) for pin in work.pins),
        before=work.before and change(work.before),
        **more,
    )


def _read_alike(before: Table, after: Table, old: Choices, names: Mapping[str, str]) -> Choices:
    """Rules go by names too, such as "zip" or "count". What the new name would change becomes a choice."""
    new = renamed_choices(old, names)
    if old.target is None or any(name not in before.frame.columns for name in old.named_columns()):
        return new  # it is for another reading of the file
    for name in names.keys() - {old.target}:
        kind = feature_of(before, name, old).kind
        new = with_kind(after, new, names[name], kind.read_as)
        if feature_of(after, names[name], new).kind.hours_first != kind.hours_first:
            new = with_kind(after, new, names[name], ReadAs.HOURS_FIRST if kind.hours_first else ReadAs.MINUTES_FIRST)
    for rule, column_of in (("trials", trials_column), ("counts", counts_column)):
        if column_of(after, new) != (column := renamed(column_of(before, old), names)):
            new = new.but(**{rule: column})
    if old.class_names:  # their usual names may hold the target's
        was, now = (
            index_cases(*each).classes for each in ((before, old.but(class_names=())), (after, new.but(class_names=())))
        )
        new = new.but(class_names=renamed(old.class_names, {was.yes: now.yes, was.no: now.no}))
    return new


def _same_split(before: Dataset, after: Dataset, names: Mapping[str, str]) -> dict[str, Any]:
    """The choices that keep the test rows, where a name such as "patient" would have others picked."""
    was = before.held_out
    if (was.is_test == after.held_out.is_test).all():
        return {}
    return {"hold_out": was.method, "hold_out_by": None if was.method == "random" else renamed(was.column, names)}


def _with_renamed_start(recipe: Recipe, table: Table, choices: Choices) -> Settings:
    source, old, settings = recipe
    if not settings.start or isinstance(settings.start, str):
        return settings
    was, now = (build_dataset(*each, settings).encoder.term_names for each in ((source.table, old), (table, choices)))
    return settings.but(start=renamed(settings.start, dict(zip(was, now, strict=False))))
