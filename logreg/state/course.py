"""The set-up of a course's exercise: the textbook loop on the raw table, with none of our automatic rules."""

from dataclasses import replace
from typing import Any

from logreg.data.choices import Choices
from logreg.settings import RULES, Settings
from logreg.state.work import Work

_SETTINGS: dict[str, Any] = {
    "standardize": False,
    "test_share": 0,
    "batch_size": None,
    "start": (),
    "optimizer": "plain",
    "decay": 0,
}
_CHOICES: dict[str, Any] = {
    "hold_out": "random",
    "hold_out_by": None,
    "counts": None,
    "trials": None,
    "codes": None,
    "gaps": (),
    "missing_terms": None,
}


def as_in_a_course(work: Work) -> Work:
    plain = work.tuned(**_SETTINGS).chosen(work.choices.but(**_CHOICES))
    share = len(work.data.train_rows) / len(plain.data.train_rows)  # so that lambda and C stay as they were typed
    penalties = {name: min(getattr(work.settings, name) * share, RULES[name].high) for name in ("l2", "l1")}
    return plain.tuned(**penalties).but(view=replace(plain.view, step_axis="steps", log_loss=False))


def is_prepared_as_in_a_course(choices: Choices, settings: Settings) -> bool:
    """Training may differ, because a course goes on to batches and other optimizers."""
    return not (settings.standardize or settings.test_share) and choices == choices.but(**_CHOICES)
