"""The table of columns, as HTML."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from html import escape
from math import isnan

from logreg.data.dataset import Dataset
from logreg.data.notices import NoticeKind
from logreg.data.target import Classes
from logreg.phrases import count, percent, shortened
from logreg.screens.data.profile import ColumnProfile
from logreg.screens.data.summary import CLASS_MARKERS
from logreg.stage.axes import NO, YES

_MOST_NAMED_BINS = 4
_STRENGTHS, _FROM_AUC = ("hardly", "weakly", "fairly", "well", "almost perfectly"), (0.55, 0.65, 0.8, 0.98)


def column_table(data: Dataset, profiles: Sequence[ColumnProfile], refusals: Mapping[str, str]) -> str:
    """Each control carries its column's position in the frame as `data-column`."""
    yes, no = (escape(shortened(name, 16)) for name in (data.classes.yes, data.classes.no))
    headings = (
        "Use",
        "Column",
        "Kind",
        "Gaps",
        f"{CLASS_MARKERS[0]} {yes} {CLASS_MARKERS[1]} {no}",
        "Predicts alone",
        "Notes",
    )
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    noticed = remarks(data)
    rows = "".join(_row(data, each, noticed.get(each.name, []), refusals.get(each.name)) for each in profiles)
    return f'<div class="data-columns"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'


def _row(data: Dataset, profile: ColumnProfile, noticed: Sequence[tuple[str, bool]], refusal: str | None) -> str:
    at, name = data.table.frame.columns.get_loc(profile.name), escape(profile.name)
    use = (
        f'<input type="checkbox" id="use-{at}" data-column="{at}" aria-label="Use {name}"{" checked" * profile.in_use}>'
    )
    kind = profile.kind
    if profile.could_be_numbers or kind == "number":
        options = "".join(f"<option{' selected' * (each == kind)}>{each}</option>" for each in ("number", "category"))
        kind = f'<select id="kind-{at}" data-column="{at}" aria-label="Kind of {name}">{options}</select>'
    gaps = f"{count(profile.gaps)} ({percent(profile.gaps / len(data.table.frame))})"
    said = noticed if profile.in_use else [(why_left_out(profile), False)]
    notes = "".join(f'<div class="{"serious" * serious}">{escape(text)}</div>' for text, serious in said)
    if refusal:
        notes += f'<div class="serious" role="alert">{escape(refusal)}</div>'
    return (
        f'<tr class="{"unused" * (not profile.in_use)}"><td>{use}</td><th scope="row">{name}</th><td>{kind}</td>'
        f'<td class="gaps{" faint" * (not profile.gaps)}">{gaps if profile.gaps else "none"}</td>'
        f'<td>{_spread(profile, data.classes)}</td><td class="alone">{_alone(profile)}</td>'
        f'<td class="remarks">{notes}</td></tr>'
    )


def _spread(profile: ColumnProfile, classes: Classes) -> str:
    """Yes rises from the middle and no hangs from it, so the two differ by more than colour."""
    if not profile.bins:
        return ""
    tallest = max(*profile.yes_shares, *profile.no_shares) or 1
    sentences = [escape(sentence) for sentence in bin_sentences(profile, classes)]
    margin = 0.04 if profile.kind == "number" and len(sentences) > _MOST_NAMED_BINS else 0.16
    bars = ""
    for at, (sentence, yes, no) in enumerate(zip(sentences, profile.yes_shares, profile.no_shares, strict=True)):
        place, up = f'x="{at + margin}" width="{1 - 2 * margin}"', yes / tallest
        bars += (
            f'<g><title>{sentence}</title><rect x="{at}" width="1" height="2.06" fill="transparent"/>'
            f'<rect {place} y="{1 - up:.3f}" height="{up:.3f}" fill="{YES}"/>'
            f'<rect {place} y="1.06" height="{no / tallest:.3f}" fill="{NO}"/></g>'
        )
    each = len(profile.bins) <= _MOST_NAMED_BINS
    ends = "".join(
        f"<span>{escape(name)}</span>" for name in (profile.bins if each else profile.bins[:: len(sentences) - 1])
    )
    return (
        f'<div class="spread" role="img" aria-label="{"; ".join(sentences)}">'
        f'<svg viewBox="0 0 {len(sentences)} 2.06" preserveAspectRatio="none">{bars}</svg>'
        f'<div class="ends faint{" each" * each}">{ends}</div></div>'
    )


def _alone(profile: ColumnProfile) -> str:
    if profile.left_out:
        return ""
    words = f'<span class="faint">{strength(profile.auc)}</span>'
    if isnan(profile.auc):
        return words
    filled = max(0, 2 * profile.auc - 1)
    return f'{profile.auc:.2f}<span class="meter"><span style="width:{filled:.0%}"></span></span>{words}'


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
