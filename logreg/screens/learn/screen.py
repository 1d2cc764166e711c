"""A lesson on one screen: its words on the left, its exhibit on the right."""

from collections.abc import Collection, Sequence

from logreg.data.examples import EXAMPLES
from logreg.screens.learn.attempt import Attempt
from logreg.screens.learn.lesson import Exhibit, Lesson
from logreg.screens.learn.lessons import LESSONS
from logreg.settings import DEFAULTS
from logreg.stage.blocks import button, group, strong, text
from logreg.stage.panels.verdict import verdict_status
from logreg.stage.picture import Picture, playhead, run_scene
from logreg.stage.scene import Block, Scene
from logreg.state.work import Work


def lesson_scene(attempt: Attempt, exhibit: Exhibit, picture: Picture | None, trying: float | None = None) -> Scene:
    """`trying` is the share that is done of a try on the visitor's own data."""
    root = _screen(attempt, exhibit, picture, trying)
    if not picture:
        return Scene(root, subject=attempt.key)
    threshold = attempt.values.get("threshold", DEFAULTS.threshold)
    return run_scene(picture.run, root, picture.first_frame, threshold, f"{attempt.key} {exhibit.playable}")


def borrowing_note(work: Work) -> Block:
    """For the views whose controls act on the visitor's own run."""
    put_back = button("Put my settings back", {"put_back": True} if work.lent else None, "small offer")
    return group("row", text("faint small", "These controls change your own run."), put_back)


def _screen(attempt: Attempt, exhibit: Exhibit, picture: Picture | None, trying: float | None) -> Block:
    """The task shows once the reader has begun, and the answer once they have reached every goal."""
    key, lesson, guess, reached, begun = attempt.key, attempt.lesson, attempt.guess, attempt.reached, attempt.begun
    answered = all(goal in reached for goal in lesson.goals)
    example = EXAMPLES.get(attempt.values.get("example", ""))
    source = f"{example.title}. {example.credit}" if example else "a few made-up cases."
    words = group(
        "story",
        text("faint small", f"Lesson {list(LESSONS).index(key) + 1} of {len(LESSONS)}"),
        text("name", lesson.title),
        text("", lesson.story),
        _part("Guess", True, text("strong", lesson.question), _guesses(lesson, guess, answered)),
        _part("Try it", begun, text("", lesson.task), _goals(lesson, reached, answered)),
        _part("Why", answered, _answer(lesson, guess)),
        text("faint small source", f"This lesson has its own table: {source}"),
        group(
            "row onward",
            button("Try this on my data", {"my_data": True})
            if trying is None
            else button(f"Training on my data: {trying:.0%}", None),
            button("Next", {"next": True}, "primary" if answered else ""),
        ),
    )
    shown = group(
        "exhibit",
        group("controls", *exhibit.controls),
        _reading(exhibit.reading, picture),
        exhibit.picture,
        playhead(picture.run, with_threshold=False) if picture and exhibit.playable else None,
    )
    return group("screen learn lesson", words, shown)


def _reading(reading: Sequence[Block], picture: Picture | None) -> Block:
    if picture and not picture.diagnosis:
        return group("verdict", *verdict_status(picture.run, None))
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
