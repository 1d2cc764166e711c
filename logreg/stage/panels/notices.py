"""What the table's rules decided, and what they found doubtful, each with its one click."""

from logreg.data.dataset import Dataset
from logreg.data.gap_notices import folded
from logreg.data.notices import Notice, NoticeKind, Severity, Topic
from logreg.phrases import counted, shortened
from logreg.stage.blocks import button, group, page_link, strong, text
from logreg.stage.scene import Block

_MOST_LINES = 3  # the rest are on the Data page


def notices_of(data: Dataset, severity: Severity) -> list[Notice]:
    return [notice for notice in (*data.table.notices, *folded(data.notices)) if notice.kind.severity is severity]


def doubt_heading(notice: Notice) -> str:
    return "Too good to be true?" if notice.kind is NoticeKind.LEAK else "Check the table."


def notices_panel(data: Dataset) -> Block | None:
    """A button sends `offer`: its notice's message and its own label."""
    lines = [_line(notice) for notice in _beside_verdict(data)]
    return group("notices", *lines) if lines else None


def link_to_others(data: Dataset) -> Block | None:
    """For the notices that have no line beside the verdict."""
    shown = _beside_verdict(data)
    worth_a_look = [
        notice
        for notice in folded(data.notices)
        if notice.kind.topic in (Topic.TARGET, Topic.CELLS) or notice.kind.severity is not Severity.INFO
    ]
    others = sum(notice not in shown for notice in (*data.table.notices, *worth_a_look))
    label = f"{counted(others, 'more note' if shown else 'note')} on how the table was read"
    return group("small push", page_link(label, "Data")) if others else None


def _beside_verdict(data: Dataset) -> list[Notice]:
    return [*notices_of(data, Severity.DOUBT)[: _MOST_LINES - 1], *notices_of(data, Severity.DECISION)][:_MOST_LINES]


def _line(notice: Notice) -> Block:
    doubtful = notice.kind.severity is Severity.DOUBT
    style = "offer small" if doubtful else "link small"
    offers = (
        button(shortened(offer.label), {"offer": [notice.message, offer.label]}, style) for offer in notice.offers
    )
    if not doubtful:
        return group("row decided", text("faint small", notice.message), *offers)
    tone = "bad" if notice.kind is NoticeKind.LEAK else "warning"
    return group(
        f"row alert {tone}", text(f"{tone} grow", strong(f"{doubt_heading(notice)} "), notice.message), *offers
    )
