"""“Try this on my data”. Each try starts from the visitor's own settings, whatever other lessons have changed."""

from logreg.errors import InputError
from logreg.numerics.resumable import Resumable
from logreg.screens.learn.lesson import Lesson
from logreg.stage.blocks import button, text
from logreg.stage.scene import Block
from logreg.state.results import Results
from logreg.state.work import Work

BLANK = "Your drawing needs dots of both colours"
_GREY = " The run before is in grey."
_UNFIT = "Its change does not fit your table, so it was not made."


def try_button(work: Work, share: float | None) -> Block:
    """`share` is how much is done of a try that is under way."""
    if work.source.is_blank:
        return text("faint small grow", f"{BLANK} before you can try this on it.")
    if share is None:
        return button("Try this on my data", {"my_data": True})
    return button(f"Training on my data: {share:.0%}", None)


def trying(lesson: Lesson, results: Results) -> Resumable[tuple[Work, str]]:
    """The work with the lesson's idea applied, and what that found or changed."""
    own = results.work
    try:
        own = own.put_back()
        trial = lesson.on_my_data(own, (yield from results.whole_run(own)))
        said, changes = trial if isinstance(trial, tuple) else (yield from trial)
        tried = own.borrowed(**changes).compared_with(own)
    except InputError:
        tried, said = own, _UNFIT
    return tried, f"The lesson, on {own.source.name}: {said}{_GREY * (tried.recipe != own.recipe)}"
