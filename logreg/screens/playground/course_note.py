"""After "Match my course": what still differs from the loop that a student would write."""

from collections.abc import Iterator

from logreg.data.columns import NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.read_as import ReadAs
from logreg.phrases import counted, first_few, shortened
from logreg.settings import Settings
from logreg.stage.blocks import fold, group, text
from logreg.stage.scene import Block
from logreg.state.course import is_prepared_as_in_a_course
from logreg.state.work import Work


def course_note(work: Work) -> Block | None:
    if not is_prepared_as_in_a_course(work.choices, work.settings):
        return None
    of_the_table = work.data.cache.get(course_note, lambda: list(_of_the_table(work.data)))
    lines = (text("", f"• {said}") for said in (*of_the_table, *_of_the_loop(work.settings)))
    return group(
        "course small",
        fold("Raw values and no test rows, as in a course. What still differs from your own loop", *lines),
    )


def _of_the_table(data: Dataset) -> Iterator[str]:
    frame, columns = data.table.frame, data.encoder.columns
    yield f"y is 1 for {shortened(data.classes.yes)}, and the intercept is a first column of ones."
    if aside := len(frame) - data.rows_in_use:
        yield f"{counted(aside, 'row')} with no usable answer {'is' if aside == 1 else 'are'} set aside."
    if unused := [name for name in frame if name not in (data.target, *data.features)]:
        yield f"The columns {_named(unused)} are not in use." if len(unused) > 1 else f"{_named(unused)} is not in use."
    if gappy := [name for name in data.features if frame[name].isna().any()]:
        yield f"Gaps in {_named(gappy)} are filled with the typical value, where your loop would get NaN."
    if others := [each.name for each in columns if not isinstance(each, NumberColumn)]:
        yield f"Text in {_named(others)} becomes columns of 0 and 1. Model shows them, under Equation."
    if converted := [
        each.name for each in columns if isinstance(each, NumberColumn) and each.kind is not ReadAs.NUMBER
    ]:
        yield f"Values of {_named(converted)} are first turned into seconds, days or logarithms."


def _of_the_loop(settings: Settings) -> Iterator[str]:
    yield "Step 0 is before any update. If your loop logs its loss after each update, its first entry is step 1."
    yield "The loss is a mean that never takes log(0). Yours may give NaN where this gives a large number."
    if settings.penalty:
        yield "The curve leaves out the penalty, and the intercept has none. Details shows the cost with it."
    if settings.degree > 1:
        yield "Powers and products may be in another order than yours. The loss is the same."
    if settings.batch_size:
        yield "Rows are shuffled anew for each epoch, so your batches will hold other rows."
    yield "The chart draws about 220 of the steps. The history under Save has every one."


def _named(names: list[str]) -> str:
    return first_few(map(shortened, names), 4)
