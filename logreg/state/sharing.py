"""What a teacher keeps from students, in a link or a web page. The teacher's own screen shows everything."""

from dataclasses import dataclass, replace
from typing import ClassVar
from urllib.parse import urlencode

from logreg.state.address import to_query
from logreg.state.drawing_link import fits_a_link
from logreg.state.view import HIDEABLE
from logreg.state.work import Part, Work


@dataclass(frozen=True)
class Sharing(Part):
    outlives_table: ClassVar[bool] = True
    hidden: tuple[str, ...] = ()  # among HIDEABLE


def as_shared(work: Work) -> Work:
    """The work as a student gets it. The grey run goes with the verdict, because its label would be a hint."""
    hidden = tuple(name for name in HIDEABLE if name in (*work.part(Sharing).hidden, *work.view.hidden))
    return work.but(view=replace(work.view, hidden=hidden), before=None if "verdict" in hidden else work.before)


def hiding(work: Work, name: str, hide: bool) -> Work:
    now = work.part(Sharing).hidden
    return work.with_part(Sharing, hidden=tuple(each for each in HIDEABLE if (hide if each == name else each in now)))


def link_query(work: Work) -> str:
    return urlencode(to_query(as_shared(work)), doseq=True)


def link_caveat(work: Work) -> str | None:
    """What to know if a link cannot carry the table."""
    if work.source.file:
        return "Only the settings, not your table. To share that too, send My work"
    if work.source.drawing and not fits_a_link(work.source.drawing):
        return "Only the settings: these are too many dots for a link. Send My work"
    return None
