"""What the user should know about their data, and every kind of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

KNOWN_BEFORE = "Would you know this before acting?"


class Severity(Enum):
    INFO = auto()
    DECISION = auto()  # a rule acted on what the table makes plain, or offers to: said in one line, beside the result
    WARNING = auto()  # it may change the result
    DOUBT = auto()  # the result may be wrong because of it, so the verdict is not green


class Topic(Enum):
    FILE = auto()  # the sheet and the names
    ROWS = auto()  # which lines became cases
    CELLS = auto()  # how values were read
    TARGET = auto()
    FEATURES = auto()


class NoticeKind(StrEnum):
    """Each equals its name as text, as in `notice.kind == "leak"`."""

    topic: Topic
    severity: Severity

    def __new__(cls, value: str, topic: Topic, severity: Severity) -> "NoticeKind":
        kind = str.__new__(cls, value)
        kind._value_, kind.topic, kind.severity = value, topic, severity
        return kind

    def __repr__(self) -> str:
        return repr(self.value)

    SHEET = "sheet", Topic.FILE, Severity.INFO
    NAMES = "names", Topic.FILE, Severity.INFO
    ENCODING = "encoding", Topic.FILE, Severity.DOUBT
    TWO_HEADERS = "two_headers", Topic.FILE, Severity.DECISION
    HEADER = "header", Topic.ROWS, Severity.INFO
    SUBTOTALS = "subtotals", Topic.ROWS, Severity.DECISION
    HIDDEN_ROWS = "hidden_rows", Topic.ROWS, Severity.DOUBT
    SKIPPED = "skipped", Topic.ROWS, Severity.INFO
    LONG_ROWS = "long_rows", Topic.ROWS, Severity.WARNING
    SHORT_ROWS = "short_rows", Topic.ROWS, Severity.WARNING
    COUNTS = "counts", Topic.ROWS, Severity.DECISION
    UNCOUNTED = "uncounted", Topic.ROWS, Severity.DOUBT
    HOLD_OUT = "hold_out", Topic.ROWS, Severity.DECISION
    YEARS = "years", Topic.ROWS, Severity.DECISION
    GAPS = "gaps", Topic.CELLS, Severity.INFO
    NUMBERS = "numbers", Topic.CELLS, Severity.INFO
    FORMULAS = "formulas", Topic.CELLS, Severity.DOUBT
    SPELLING = "spelling", Topic.CELLS, Severity.INFO
    WORDS = "words", Topic.CELLS, Severity.INFO
    AMBIGUOUS = "ambiguous", Topic.CELLS, Severity.DOUBT
    SET_ASIDE = "set_aside", Topic.TARGET, Severity.WARNING
    NEITHER = "neither", Topic.TARGET, Severity.DECISION
    TARGET_CODE = "target_code", Topic.TARGET, Severity.DOUBT
    YES_VALUE = "yes_value", Topic.TARGET, Severity.DECISION
    SMALL_CLASS = "small_class", Topic.TARGET, Severity.WARNING
    POOLED = "pooled", Topic.FEATURES, Severity.INFO
    POSTAL_CODE = "postal_code", Topic.FEATURES, Severity.DECISION
    DURATION = "duration", Topic.FEATURES, Severity.DECISION
    ANSWERS = "answers", Topic.FEATURES, Severity.DECISION
    TEXT = "text", Topic.FEATURES, Severity.DECISION
    SKEWED = "skewed", Topic.FEATURES, Severity.DECISION
    VOCABULARY = "vocabulary", Topic.FEATURES, Severity.INFO
    DATES = "dates", Topic.FEATURES, Severity.INFO
    DATE_ORDER = "date_order", Topic.FEATURES, Severity.DOUBT
    CODE = "code", Topic.FEATURES, Severity.DECISION
    CHOSEN_GAP = "chosen_gap", Topic.FEATURES, Severity.DECISION
    MISSING_TERM = "missing_term", Topic.FEATURES, Severity.DECISION
    ZEROS = "zeros", Topic.FEATURES, Severity.DOUBT
    WILD_VALUE = "wild_value", Topic.FEATURES, Severity.DOUBT
    REDUNDANT = "redundant", Topic.FEATURES, Severity.INFO
    NO_ROOM = "no_room", Topic.FEATURES, Severity.WARNING
    LEAK = "leak", Topic.FEATURES, Severity.DOUBT
    DOMINANT = "dominant", Topic.FEATURES, Severity.WARNING


class Offer(NamedTuple):
    """One click that undoes what a notice reports, or cures it."""

    label: str
    changes: tuple[tuple[str, Any], ...]  # fields of Choices, or of ReadOptions on a table's own notice


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    message: str  # plain text
    column: str | None = None
    offers: tuple[Offer, ...] = ()

    @property
    def serious(self) -> bool:
        return self.kind.severity in (Severity.WARNING, Severity.DOUBT)


# For the doubts that only the user can settle: the answer that does, and the kind under which it is kept.
_ANSWERS = {
    NoticeKind.WILD_VALUE: ("It is right", NoticeKind.WILD_VALUE),
    NoticeKind.ZEROS: ("They are right", NoticeKind.ZEROS),
    NoticeKind.LEAK: ("Yes, keep it", NoticeKind.LEAK),
    NoticeKind.DOMINANT: ("Yes, keep it", NoticeKind.LEAK),
}


def unconfirmed(notices: Iterable[Notice], confirmed: tuple[tuple[str, str], ...]) -> Iterator[Notice]:
    """Without the doubts that the user has settled, and with an offer to settle the others."""
    for notice in notices:
        if notice.kind in _ANSWERS and notice.column:
            label, kind = _ANSWERS[notice.kind]
            if (entry := (notice.column, str(kind))) in confirmed:
                continue
            notice = replace(notice, offers=(*notice.offers, Offer(label, (("confirmed", (*confirmed, entry)),))))
        yield notice
