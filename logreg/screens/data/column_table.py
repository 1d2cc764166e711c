"""The table of columns, as HTML."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from math import isnan

from logreg.data.dataset import Dataset
from logreg.data.notices import NoticeKind
from logreg.data.target import Classes
from logreg.phrases import percent
from logreg.screens.data.profile import ColumnProfile
from logreg.stage.markup import rendered

_STRENGTHS, _FROM_AUC = ("hardly", "weakly", "fairly", "well", "almost perfectly"), (0.55, 0.65, 0.8, 0.98)


def column_table(data: Dataset, profiles: Sequence[ColumnProfile], refusals: Mapping[str, str]) -> str:
    """Each control carries its column's position in the frame as `data-column`."""
    noticed = remarks(data)
    rows = [
        {
            "profile": profile,
            "at": data.table.frame.columns.get_loc(profile.name),
            "bin_sentences": bin_sentences(profile, data.classes),
            "strength": strength(profile.auc),
            "remarks": noticed.get(profile.name, []) if profile.in_use else [(why_left_out(profile), False)],
            "refusal": refusals.get(profile.name),
        }
        for profile in profiles
    ]
    return rendered("screens/data/column_table.html", rows=rows, classes=data.classes, cases=len(data.table.frame))


def strength(auc: float) -> str:
    return "undefined" if isnan(auc) else _STRENGTHS[bisect(_FROM_AUC, auc)]


def bin_sentences(profile: ColumnProfile, classes: Classes) -> list[str]:
    return [
        f"{name}: {percent(yes)} of {classes.yes}, {percent(no)} of {classes.no}"
        for name, yes, no in zip(profile.bins, profile.yes_shares, profile.no_shares, strict=True)
    ]


def remarks(data: Dataset) -> dict[str | None, list[tuple[str, bool]]]:
    """By column: what to know about it, and whether that is serious."""
    found: dict[str | None, list[tuple[str, bool]]] = {}
    for notice in data.notices:
        message = "May give the answer away." if notice.kind is NoticeKind.LEAK else notice.message
        found.setdefault(notice.column, []).append((message, notice.serious))
    return found


def why_left_out(profile: ColumnProfile) -> str:
    return f"Left out: {profile.left_out}." if profile.left_out else "Not chosen."
