"""How columns were read where that is more than a number or a category, and how to undo it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from logreg.data.choices import Choices
from logreg.data.column_kind import DATES
from logreg.data.columns import Column
from logreg.data.dates import DAY_FIRST, YEAR_FIRST, as_days, date_text
from logreg.data.durations import as_seconds, duration_text
from logreg.data.feature_kinds import date_evidence, possible_kinds, some_texts
from logreg.data.features import Feature
from logreg.data.measure_columns import DateColumn, DurationColumn
from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.read_as import ReadAs
from logreg.data.spelling import GAP_WORDS, key_of
from logreg.data.token_columns import AnswersColumn, TextColumn
from logreg.phrases import counted, examples


def about_kinds(features: Sequence[Feature], columns: Sequence[Column], choices: Choices) -> Iterator[Notice]:
    for feature, column in zip(features, columns, strict=True):
        if feature.kind.postal:
            undo = _read_as("Read as numbers", choices, [feature.name], ReadAs.NUMBER)
            message = f"“{feature.name}” holds postal codes, so each is a category, not an amount."
            yield Notice(NoticeKind.POSTAL_CODE, message, feature.name, (undo,))
        if isinstance(column, DateColumn):
            yield from _about_order(feature, column, choices)
        if isinstance(column, DateColumn | DurationColumn):
            yield from _about_unread(feature, column)
        if isinstance(column, TextColumn):
            used = f"its {counted(len(column.tokens), 'commonest word')}" if column.tokens else "no word: none recurs"
            alone = all(isinstance(each, TextColumn) for each in columns)  # beside others, the user has ticked it
            kind = NoticeKind.TEXT if alone else NoticeKind.VOCABULARY
            yield Notice(kind, f"“{column.name}” is free text, so the model uses {used}.", column.name)
    # One line for all the columns of a kind, and none for those that the user has decided on.
    unasked = [pair for pair in zip(features, columns, strict=True) if not choices.kind_of(pair[0].name)]
    if durations := [(feature, column) for feature, column in unasked if isinstance(column, DurationColumn)]:
        yield _about_durations(durations, [feature.name for feature in features], choices)
    if answers := [column for _, column in unasked if isinstance(column, AnswersColumn)]:
        names = [column.name for column in answers]
        message = f"{_hold(names)} several answers in a cell, so each answer is a tick of its own."
        undo = _read_as("Keep cells whole", choices, names, ReadAs.CATEGORY)
        yield Notice(NoticeKind.ANSWERS, message, None if names[1:] else names[0], (undo,))


def _hold(names: Sequence[str]) -> str:
    return f"{examples(names)} {'hold' if names[1:] else 'holds'}"


def _read_as(label: str, choices: Choices, names: Sequence[str], kind: ReadAs) -> Offer:
    return Offer(label, (("kinds", tuple((dict(choices.kinds) | dict.fromkeys(names, kind.value)).items())),))


def _about_durations(
    durations: Sequence[tuple[Feature, DurationColumn]], in_use: Sequence[str], choices: Choices
) -> Notice:
    names, (feature, column) = [column.name for _, column in durations], durations[0]
    texts = some_texts(feature.table, feature.name)[:50]
    seconds = as_seconds(pd.Series(texts, dtype="str"), column.hours_first)
    read = [
        f": {text} is {duration_text(each)}"
        for text, each in zip(texts, seconds, strict=True)
        if each > 0 and ":" in text
    ]
    what = "times of day, counted from midnight" if feature.kind.unfit == DATES else "durations, counted in seconds"
    others = tuple(name for name in in_use if name not in names)
    undo = (Offer("Leave out", (("features", others),)),) * bool(others)
    other, unit = (ReadAs.MINUTES_FIRST, "minutes") if column.hours_first else (ReadAs.HOURS_FIRST, "hours")
    alike = [each.name for each, _ in durations if other in possible_kinds(each.table, each.name)]
    if column.name in alike and feature.kind.unfit != DATES:
        undo = (_read_as(f"Read as {unit}", choices, alike, other), *undo)
    return Notice(
        NoticeKind.DURATION, f"{_hold(names)} {what}{''.join(read[:1])}.", None if names[1:] else names[0], undo
    )


def _about_order(feature: Feature, column: DateColumn, choices: Choices) -> Iterator[Notice]:
    name, order, evidence = column.name, column.form.order, date_evidence(feature.table, column.name)
    if not (written := evidence.either or evidence.day_first * (order == YEAR_FIRST)):
        return
    reading = f"{written[0]} is read as {date_text(as_days(pd.Series(written[:1]), column.form)[0])}"
    if against := evidence.against(order):
        first = "month" if order == DAY_FIRST else "day"
        message = f"“{name}”: {reading}, but {against[0]} has the {first} first. Write its dates as 2024-01-31."
        yield Notice(NoticeKind.DATE_ORDER, message, name)
    elif evidence.plain_order or choices.kind_of(name) in (ReadAs.DAY_FIRST, ReadAs.MONTH_FIRST):
        yield Notice(NoticeKind.DATES, f"{name}: {reading}.", name)
    else:
        ways = {"Day first": ReadAs.DAY_FIRST, "Month first": ReadAs.MONTH_FIRST}
        offers = tuple(_read_as(label, choices, [name], kind) for label, kind in ways.items())
        message = f"“{name}” could have the day or the month first. For now, {reading}."
        yield Notice(NoticeKind.DATE_ORDER, message, name, offers)


def _about_unread(feature: Feature, column: DateColumn | DurationColumn) -> Iterator[Notice]:
    cells = feature.table.frame[column.name][np.isnan(feature.as_written())].dropna().astype("str")
    if words := [text for text in cells.unique()[:1000] if key_of(text) not in GAP_WORDS]:
        message = f"{column.name} also holds {examples(words)}. What is not a {column.kind} counts as a gap."
        yield Notice(NoticeKind.WORDS, message, column.name)
