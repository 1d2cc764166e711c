"""A line for each setting in force that the visitor did not make here."""

from logreg.metrics.thresholds import threshold_text
from logreg.phrases import count
from logreg.settings import TEXT_L2
from logreg.stage.blocks import button, group, text
from logreg.stage.scene import Block
from logreg.state.work import Work


def penalty_note(work: Work) -> Block | None:
    if work.settings.l2 != TEXT_L2 or not work.data.is_all_text:
        return None
    said = f"With so many words a model can learn its rows by heart, so a light penalty of {TEXT_L2:g} is on."
    return _note(said, button("Turn it off", {"l2": 0}, "link small"))


def limit_note(work: Work, raised: float | None) -> Block | None:
    """It stays for as long as there is a limit, so that the page does not jump during a drag."""
    if not work.plan.capacity:
        return None
    flag = "raise the threshold if need be" if raised is None else f"flag cases from {threshold_text(raised)}"
    return _note(
        f"Decide, Model and what you save {flag}, to fit the team's limit of {count(work.plan.capacity)}. "
        "This page follows the Threshold slider."
    )


def _note(said: str, offer: Block | None = None) -> Block:
    return group("notices", group("row decided", text("faint small", said), offer))
