"""The classes, the score and a row for each column, as HTML. What is still to come is marked `data-pending`."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan
from typing import Any

from logreg.data.dataset import Dataset
from logreg.data.notices import Notice, NoticeKind, Severity
from logreg.data.target import Classes
from logreg.metrics.ranking import Ranking
from logreg.phrases import percent
from logreg.screens.data.few_columns import curve, few_sentence
from logreg.screens.data.listing import ORDERS, Listing, RankOrder
from logreg.screens.data.profile import ColumnProfile, profiling
from logreg.screens.data.score import Scores, change_sentence, meaning_sentence, score_of, score_text
from logreg.screens.data.summary import cautions, class_counts, found_notices, rows_sentence
from logreg.stage.glossary import explain
from logreg.stage.markup import rendered
from logreg.state.results import Results

_STRENGTHS, _FROM_AUC = ("hardly", "weakly", "fairly", "well", "almost perfectly"), (0.55, 0.65, 0.8, 0.98)
_FEW_ROWS = 10  # so few need no search


def column_table(results: Results, scores: Scores, order: RankOrder, refusals: Mapping[str, str]) -> str:
    """`scores` and `order` learn of what is shown. `refusals` are by column."""
    work = results.work
    data, listing = work.data, work.part(Listing)
    if score := score_of(results):
        scores.show(score)
    ranking = results.ranking()
    finished = ranking if ranking.finished else None
    order.follow(data, ranking)
    names = listing.to_profile(data, order)
    profiles = results.job("profiles", names, lambda: profiling(data, names), "Looking at the columns").result
    job = results.jobs.unfinished
    return rendered(
        "screens/data/column_table.html",
        data=data,
        target_at=data.table.frame.columns.get_loc(data.target),
        classes=class_counts(data),
        about_rows=rows_sentence(data),
        cautions=cautions(data),
        questions=finished and found_notices(data, finished),
        progress=f"{job.label}… {job.share:.0%}" if job else "",
        score=score
        and {
            "figure": score_text(score.auc),
            "change": change_sentence(data, scores),
            "meaning": meaning_sentence(data, score, ranking),
        },
        curve=curve(ranking, len(data.features)),
        few=finished and {"sentence": few_sentence(finished), "offered": len(finished.kept) < len(data.features)},
        listing=listing if data.table.frame.shape[1] - 1 > _FEW_ROWS or listing != Listing() else None,
        orders=ORDERS,
        rows=None if profiles is None else _rows(data, listing.shown(profiles), ranking, work.view.details),
        refusals=refusals,
        details=work.view.details,
        explain=explain,
    )


def _rows(data: Dataset, profiles: Sequence[ColumnProfile], ranking: Ranking, details: bool) -> list[dict[str, Any]]:
    noticed, shares = remarks(data, details), ranking.shares
    skewed = _skewed(data)
    ranked = {column.name: (place, column) for place, column in enumerate(ranking.columns, 1)}
    return [
        {
            "profile": profile,
            "at": data.table.frame.columns.get_loc(profile.name),
            "bin_sentences": bin_sentences(profile, data.classes),
            "strength": strength(profile.auc),
            "ranked": ranked.get(profile.name),
            "share": shares.get(profile.name),
            "skewed": profile.name in skewed,
            "notices": noticed.get(profile.name, []),
        }
        for profile in profiles
    ]


def _skewed(data: Dataset) -> set[str]:
    """One notice offers a log scale for them all, and each row has a button of its own."""
    offers = (offer for notice in data.notices if notice.kind is NoticeKind.SKEWED for offer in notice.offers)
    return {name for offer in offers for name, _ in set(dict(offer.changes)["kinds"]) - set(data.choices.kinds)}


def strength(auc: float) -> str:
    return "undefined" if isnan(auc) else _STRENGTHS[bisect(_FROM_AUC, auc)]


def bin_sentences(profile: ColumnProfile, classes: Classes) -> list[str]:
    return [
        f"{name}: {percent(yes)} of {classes.yes}, {percent(no)} of {classes.no}"
        for name, yes, no in zip(profile.bins, profile.yes_shares, profile.no_shares, strict=True)
    ]


def remarks(data: Dataset, details: bool) -> dict[str | None, list[Notice]]:
    """By column. Doubts make their offers at the top of the page."""
    found: dict[str | None, list[Notice]] = {}
    for notice in data.notices:
        about_one_term = notice.kind is NoticeKind.REDUNDANT and not notice.message.startswith(f"{notice.column} ")
        if notice.kind is NoticeKind.SKEWED or (about_one_term and not details):
            continue
        message = "May give the answer away." if notice.kind is NoticeKind.LEAK else notice.message
        offers = () if notice.kind.severity is Severity.DOUBT else notice.offers
        found.setdefault(notice.column, []).append(replace(notice, message=message, offers=offers))
    return found
