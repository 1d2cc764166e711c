"""A lesson on one screen: its words on the left, its exhibit on the right."""

from collections.abc import Collection, Sequence

from logreg.model.run import Run
from logreg.screens.learn.lesson import Exhibit, Lesson
from logreg.screens.learn.lessons import LESSONS
from logreg.stage.blocks import button, group, strong, text
from logreg.stage.panels.verdict import training_status
from logreg.stage.picture import playhead
from logreg.stage.scene import Block


def lesson_screen(
    key: str, exhibit: Exhibit, run: Run | None, guess: str | None, reached: Collection[str], begun: bool, source: str
) -> Block:
    """The task shows once the reader has `begun`, and the answer once they have `reached` every goal."""
    lesson = LESSONS[key]
    answered = all(goal in reached for goal in lesson.goals)
    words = group(
        "story",
        text("faint small", f"Lesson {list(LESSONS).index(key) + 1} of {len(LESSONS)}"),
        text("name", lesson.title),
        text("", lesson.story),
        _part("Guess", True, text("strong", lesson.question), _guesses(lesson, guess, answered)),
        _part("Try it", begun, text("", lesson.task), _goals(lesson, reached, answered)),
        _part("Why", answered, _answer(lesson, guess)),
        text("faint small source", source),
        group(
            "row onward",
            button("Try this on my data", {"my_data": True}),
            button("Next", {"next": True}, "primary" if answered else ""),
        ),
    )
    shown = group(
        "exhibit",
        group("controls", *exhibit.controls),
        _reading(exhibit.reading, run),
        exhibit.picture,
        playhead(run, with_threshold=False) if run and exhibit.playable else None,
    )
    return group("screen learn lesson", words, shown)


def _reading(reading: Sequence[Block], run: Run | None) -> Block:
    if run and not run.finished:
        return group("verdict", *training_status(run))
    return group("verdict", *reading)


def _part(name: str, is_open: bool, *content: Block) -> Block:
    return group("part" if is_open else "part ahead", text("label", name), *(content if is_open else ()))


def _guesses(lesson: Lesson, guess: str | None, answered: bool) -> Block:
    if answered:
        return group("row guesses", text("faint", f"You guessed: {_lowered(guess)}." if guess else "No guess made."))
    styles = {each: "small primary" if each == guess else "small offer" for each in lesson.guesses}
    return group("row guesses", *(button(each, {"guess": each}, style) for each, style in styles.items()))


def _goals(lesson: Lesson, reached: Collection[str], answered: bool) -> Block:
    goals = (
        button(
            f"✓ {goal.label}" if name in reached else goal.label,
            {"goal": name},
            f"small goal{' met' * (name in reached)}",
        )
        for name, goal in lesson.goals.items()
    )
    return group(
        "row", *goals, None if answered else text("faint small", "Get there by dragging, or click to be shown.")
    )


def _answer(lesson: Lesson, guess: str | None) -> Block:
    tone, opening = ("good", "You were right") if guess == lesson.answer else ("", "The answer")
    return text(tone, strong(f"{opening}: {_lowered(lesson.answer)}. "), lesson.why, announce=True)


def _lowered(phrase: str) -> str:
    return phrase[0].lower() + phrase[1:]
