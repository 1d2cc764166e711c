"""The set-up of a course's exercise: the textbook loop on the raw table, with none of our automatic rules."""

from typing import Any

from logreg.data.choices import Choices
from logreg.settings import Settings

COURSE_SETTINGS: dict[str, Any] = {
    "standardize": False,
    "test_share": 0,
    "batch_size": None,
    "start": (),
    "optimizer": "plain",
    "decay": 0,
}
COURSE_CHOICES: dict[str, Any] = {
    "hold_out": "random",
    "hold_out_by": None,
    "counts": None,
    "trials": None,
    "codes": None,
    "gaps": (),
    "missing_terms": None,
}


def is_prepared_as_in_a_course(choices: Choices, settings: Settings) -> bool:
    """Training may differ, because a course goes on to batches and other optimizers."""
    return not (settings.standardize or settings.test_share) and choices == choices.but(**COURSE_CHOICES)
