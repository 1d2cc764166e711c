"""What a teacher keeps from students, in a link or a web page. The teacher's own screen shows everything."""

from dataclasses import dataclass, replace
from typing import ClassVar

from logreg.state.drawing_link import fits_a_link
from logreg.state.source import OWN_FILE
from logreg.state.view import HIDEABLE
from logreg.state.work import Part, Work


@dataclass(frozen=True)
class Sharing(Part):
    outlives_table: ClassVar[bool] = True
    hidden: tuple[str, ...] = ()  # among HIDEABLE
    with_table: bool = True  # in a saved work


def as_shared(work: Work) -> Work:
    """The work as a student gets it. The grey run goes with the verdict, because its label would be a hint."""
    hidden = tuple(name for name in HIDEABLE if name in (*work.part(Sharing).hidden, *work.view.hidden))
    before = None if "verdict" in hidden else work.before
    return work.but(view=replace(work.view, hidden=hidden), before=before, lent=())


def hiding(work: Work, name: str, hide: bool) -> Work:
    now = work.part(Sharing).hidden
    return work.with_part(Sharing, hidden=tuple(each for each in HIDEABLE if (hide if each == name else each in now)))


def link_caveat(work: Work) -> str | None:
    """What to know if a link cannot carry the table."""
    drawing, offered = work.source.drawing, work.hosted and work.hosted.work.source.drawing
    if work.key == OWN_FILE or (drawing and drawing is not offered and not fits_a_link(drawing)):
        return f"Carries only the settings. To share your {'dots' if drawing else 'table'} too, send My work"
    return None
