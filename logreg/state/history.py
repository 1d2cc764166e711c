"""Undo and redo. Only the present work holds its dataset."""

from dataclasses import dataclass, replace

from logreg.limits import LIMITS
from logreg.phrases import listed
from logreg.settings import setting_name
from logreg.state.sharing import Sharing
from logreg.state.work import SETTINGS, Work

_MOST_ENTRIES = 100


@dataclass(frozen=True)
class History:
    present: Work
    past: tuple[Work, ...] = ()  # oldest first
    future: tuple[Work, ...] = ()  # nearest first
    gesture: str | None = None  # the drag or the click that gave the present

    def pushed(self, work: Work, gesture: str | None = None) -> "History":
        """With `work` as the present. The changes of one gesture make one entry."""
        if work == self.present:
            return self
        if gesture and gesture == self.gesture:
            return replace(self.amended(work), future=())
        past = (*self.past, replace(self.present))[-_MOST_ENTRIES:]
        if set(work.holdings()) != set(self.present.holdings()):
            past = _affordable(past, work)
        return History(work, past, (), gesture)

    def before_gesture(self, gesture: str | None) -> Work:
        """The work as it was when this gesture began."""
        return self.past[-1] if gesture and gesture == self.gesture else self.present

    def amended(self, work: Work) -> "History":
        """With `work` in the place of the present. An entry that then changes nothing goes."""
        if self.past and work == self.past[-1]:
            return History(work, self.past[:-1], self.future)
        return replace(self, present=work)

    def travelled(self, entries: int) -> "History":
        """Back, if negative, or forward, as far as there is to go."""
        line = (*self.past, replace(self.present), *self.future)
        at = min(max(len(self.past) + entries, 0), len(line) - 1)
        return History(self.present.becoming(line[at]), line[:at], line[at + 1 :])

    @property
    def nbytes(self) -> int:
        works = (*self.past, self.present, *self.future)
        return sum(held.nbytes for held in {held for work in works for held in work.holdings()})


def _affordable(past: tuple[Work, ...], present: Work) -> tuple[Work, ...]:
    """The last entry, and those before it while the tables that only the past holds are within one file's limit."""
    counted, room = set(present.holdings()), LIMITS.megabytes * 2**20
    for at in reversed(range(len(past))):
        further = set(past[at].holdings()) - counted
        counted |= further
        room -= sum(held.nbytes for held in further)
        if further and room < 0 and at < len(past) - 1:
            return past[at + 1 :]
    return past


def difference(one: Work, other: Work) -> str | None:
    """The first thing in which they differ, in words that hold no text of the visitor's."""
    settings = [setting_name(name) for name in SETTINGS if getattr(one.settings, name) != getattr(other.settings, name)]
    # A part's module is in the folder of the screen that shows it.
    pages = sorted(type(part).__module__.split(".")[2].capitalize() for part in set(one.parts) ^ set(other.parts))
    found = (
        (one.source != other.source, "a name" if one.source.serial == other.source.serial else "the table"),
        (one.choices.class_names != other.choices.class_names and one.choices.target == other.choices.target, "a name"),
        (one.choices.confirmed != other.choices.confirmed, "your answer to a doubt"),
        (one.choices != other.choices, "the choice of columns"),
        (settings, listed(settings)),
        (one.pins != other.pins, "the pinned runs"),
        (one.part(Sharing) != other.part(Sharing) or _report(one) != _report(other), "a choice in Save"),
        (one.plan != other.plan, "a choice on Decide"),
        (pages, f"a choice on {''.join(pages[:1])}"),
        (one != other, "the view"),
    )
    return next((words for differs, words in found if differs), None)


def _report(work: Work) -> tuple[object, ...]:
    return work.plan.report_title, work.plan.report_note, work.plan.report_rows
