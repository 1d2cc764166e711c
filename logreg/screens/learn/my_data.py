"""“Try this on my data”. Each try starts from the visitor's own settings, whatever other lessons have changed."""

from logreg.errors import InputError
from logreg.numerics.resumable import Resumable
from logreg.screens.learn.lesson import Lesson
from logreg.state.results import Results
from logreg.state.work import Work

_GREY = " The grey loss curve is the run before."
_UNFIT = "Its change does not fit your table, so it was not made."


def trying(lesson: Lesson, results: Results) -> Resumable[tuple[Work, str]]:
    """The work with the lesson's idea applied, and what that found or changed."""
    own = results.work
    try:
        own = own.put_back()
        said, changes = lesson.on_my_data(own, (yield from results.whole_run(own)))
        tried = own.borrowed(**changes).compared_with(own)
    except InputError:
        tried, said = own, _UNFIT
    return tried, f"The lesson, on {own.source.name}: {said}{_GREY * (tried.recipe != own.recipe)}"
