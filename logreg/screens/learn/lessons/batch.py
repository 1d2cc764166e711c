"""Batch size: one row, a few, or all."""

from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.phrases import count, percent
from logreg.screens.learn.lesson import Exhibit, Goal, Judgement, Lesson, Trial, Values, holding, watched
from logreg.stage import controls
from logreg.stage.blocks import text
from logreg.stage.panels.verdict import verdict_sentence
from logreg.stage.picture import Picture
from logreg.state.work import Work


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    run = picture.run
    return watched(picture, [controls.batch_size_slider(run.settings, len(run.data.train_rows))], _judge)


def _judge(diagnosis: Diagnosis) -> Judgement:
    run, size = diagnosis.run, diagnosis.run.rows_per_step
    reading = [verdict_sentence(diagnosis), text("", batch_reading(run))]
    return reading, holding(all=run.full_batch, few=24 <= size <= 96, one=size == 1)


def batch_reading(run: Run) -> str:
    rows = run.rows_per_step
    work = "" if run.full_batch else f", {percent(rows / len(run.data.train_rows))} of the work of using all"
    return f"{count(run.steps[-1])} steps read {count(rows * run.steps[-1])} rows{work}."


def _on_my_data(work: Work, run: Run) -> Trial:
    if run.rows_per_step == 1:
        return "Batch size is now all rows; it was 1.", {"batch_size": None}
    return f"Batch size is now 1 row; it was {count(run.rows_per_step)}.", {"batch_size": 1}


LESSON = Lesson(
    tab="Batch size",
    title="One row, a few, or all",
    story=(
        "Each tumour is one row of a table. Before a step, training looks at some rows to see which way is downhill: "
        "those are the batch. Looking at all of them is surest, but slow on a large table."
    ),
    question="What if each step looks at just one row?",
    guesses=("It learns nothing", "It learns, but jitters", "It does just as well"),
    answer="It learns, but jitters",
    task="Drag Batch size to the left, then press Play. Rings mark the rows in each batch.",
    why=(
        "One row is a poor guide, but it is right on average, so the boundary gets close and then keeps twitching. A "
        "few dozen rows cancel most of that noise for a small share of the work. That is why large models learn in "
        "small batches."
    ),
    page="Playground",
    start={
        "example": "tumours",
        "test_share": 0,
        "start": "guess",
        "learning_rate": 1,
        "iterations": 200,
        "batch_size": None,
    },
    goals={
        "all": Goal("All rows", {"batch_size": None}),
        "few": Goal("A few dozen", {"batch_size": 32}),
        "one": Goal("One row", {"batch_size": 1}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
