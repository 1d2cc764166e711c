"""What was taken for missing, what perhaps should be, and where the model learns from it."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from logreg.data.choices import Choices
from logreg.data.encoder import Encoder
from logreg.data.features import Feature, codes_of
from logreg.data.gaps import without_numbers
from logreg.data.kinds import in_hundredths
from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.odd_values import Doubt, are_fills, find_doubts, with_hundredths
from logreg.phrases import brief, counted, examples

_FOR_SEVERAL = {
    NoticeKind.ZEROS: ("{} hold zeros far below their other values.", "Treat these zeros as missing"),
    NoticeKind.CODE: ("In {}, codes such as -999 or 99 are read as missing.", "Keep codes as numbers"),
    NoticeKind.CHOSEN_GAP: ("In {}, some values are read as missing, as you chose.", "Keep as written"),
}


def about_gaps(features: Sequence[Feature], encoder: Encoder, choices: Choices) -> Iterator[Notice]:
    for feature in features:
        if feature.kind.read_as.is_amount:
            yield from _about_numbers(feature, choices)
        elif feature.kind.gaps and not feature.kind.numeric:
            yield Notice(
                NoticeKind.GAPS, f"{feature.name}: read {examples(feature.kind.gaps)} as missing.", feature.name
            )
    if names := [column.name for column in encoder.columns if column.missing_term]:
        message = f"{examples(names)} {'are' if names[1:] else 'is'} often missing, so the model learns from that too."
        undo = Offer("Only fill the gaps", (("missing_terms", None),))
        yield Notice(NoticeKind.MISSING_TERM, message, None if names[1:] else names[0], (undo,))


def folded(notices: Sequence[Notice]) -> list[Notice]:
    """With one notice, and one click, for all the columns that have the same thing to say about their gaps."""
    kept = list(notices)
    for kind, (said, label) in _FOR_SEVERAL.items():
        if len(alike := [notice for notice in kept if notice.kind is kind]) > 1:
            changes = alike[0].offers[0].changes
            if kind is not NoticeKind.CODE:
                # Each offer gives every column's gaps, with its own added or taken away.
                gaps = dict(changes[0][1])
                for notice in alike:
                    own = dict(notice.offers[0].changes[0][1]).get(notice.column)
                    gaps = {name: values for name, values in (gaps | {notice.column: own}).items() if values}
                changes = (("gaps", tuple(gaps.items())),)
            message = said.format(examples((notice.column for notice in alike), 5))
            offers = [Offer(label, changes)]
            if settling := [notice.offers[1] for notice in alike if notice.offers[1:]]:
                confirmed = dict.fromkeys(entry for offer in settling for entry in offer.changes[0][1])
                offers.append(Offer(settling[0].label, (("confirmed", tuple(confirmed)),)))
            kept[kept.index(alike[0])] = Notice(kind, message, None, tuple(offers))
            kept = [notice for notice in kept if notice not in alike]
    return kept


def _about_numbers(feature: Feature, choices: Choices) -> Iterator[Notice]:
    table, name, kind = feature.table, feature.name, feature.kind
    given = dict(choices.gaps)
    chosen = feature.numbers_among(given.get(name, ()))
    codes = [code for code in codes_of(table, name, kind) if code not in chosen]
    if codes and choices.codes:
        message = f"“{name}”: the code {_written(codes)} is read as missing, not as a number."
        yield Notice(NoticeKind.CODE, message, name, (Offer("Keep codes as numbers", (("codes", None),)),))
    if chosen:
        others = tuple(entry for entry in choices.gaps if entry[0] != name)
        message = f"“{name}”: {_written(chosen)} is read as missing, as you chose."
        yield Notice(NoticeKind.CHOSEN_GAP, message, name, (Offer("Keep as written", (("gaps", others),)),))

    def doubts() -> tuple[Doubt | None, Doubt | None]:
        percent = in_hundredths(table, name, kind)
        kept = () if choices.codes else with_hundredths(codes) if percent else codes  # the user says they are real
        kept = [code for code in kept if not are_fills(np.array(code), 0)]  # but these would hide the whole column
        return find_doubts(name, without_numbers(feature.numbers(), kept), percent)

    found = table.cache.get((find_doubts, name, kind), doubts)
    for notice_kind, doubt in zip((NoticeKind.ZEROS, NoticeKind.WILD_VALUE), found, strict=True):
        if doubt:
            values = tuple(int(value) if value.is_integer() else value for value in doubt.values)
            gaps = tuple((given | {name: (*given.get(name, ()), *values)}).items())
            message = (
                f"“{name}” is {_written(values)} in {counted(doubt.rows, 'row')}, "
                f"but otherwise from {brief(doubt.low)} to {brief(doubt.high)}."
            )
            yield Notice(
                notice_kind, message, name, (Offer(f"Treat {_written(values)} as missing", (("gaps", gaps),)),)
            )


def _written(values: Iterable[float]) -> str:
    return " or ".join(f"{value:.12g}" if value % 1 == 0 else f"{value:.7g}" for value in values)
