"""What a teacher keeps from students, in a link or a web page. The teacher's own screen shows everything."""

from dataclasses import dataclass, replace
from typing import ClassVar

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
