"""A lesson on one screen: its words on the left, its exhibit on the right."""

from collections.abc import Collection
from dataclasses import replace

from logreg.data.examples import EXAMPLES
from logreg.screens.learn.attempt import Attempt
from logreg.screens.learn.lesson import Exhibit, Lesson
from logreg.screens.learn.lessons import NUMBERS
from logreg.settings import DEFAULTS
from logreg.stage.blocks import button, group, strong, text
from logreg.stage.panels.verdict import narrated, verdict_status
from logreg.stage.picture import Picture, playhead, run_scene
from logreg.stage.scene import Block, Scene


def lesson_scene(attempt: Attempt, exhibit: Exhibit, picture: Picture | None, story: Block) -> Scene:
    root = group("screen learn lesson", story, _exhibit(exhibit, picture))
    if not picture:
        return Scene(root, subject=attempt.key, opens_at_top=True)
    threshold = attempt.values.get("threshold", DEFAULTS.threshold)
    scene = run_scene(picture.run, root, picture.first_frame, threshold, attempt.key)
    run = str((picture.run.settings.of_the_run, exhibit.plays))
    return replace(scene, run=run, opens_at_start=exhibit.plays, plays=exhibit.plays, opens_at_top=True)


def lesson_story(attempt: Attempt, on_my_data: Block | None = None) -> Block:
    """The task shows once the reader has begun, and the answer once they have reached every goal."""
    key, lesson, guess, reached, begun = attempt.key, attempt.lesson, attempt.guess, attempt.reached, attempt.begun
    answered = all(goal in reached for goal in lesson.goals)
    example = EXAMPLES.get(attempt.values.get("example", ""))
    source = (
        f"This lesson's table: {example.title}. {example.credit}" if example else "This lesson's cases are made up."
    )
    return group(
        "story",
        text("faint small", f"Lesson {NUMBERS[key]} of {len(NUMBERS)}" if key in NUMBERS else "For the curious"),
        text("name", lesson.title),
        text("", lesson.story),
        _part("Guess", "", True, text("strong", lesson.question), _guesses(lesson, guess, answered)),
        _part("Try it", "task", begun, text("", lesson.task), _goals(lesson, reached, answered)),
        _part("Why", "why", answered, _answer(lesson, guess) if answered else None),
        text("faint small source", source),
        on_my_data and group("row onward", on_my_data, button("Next", {"next": True}, "primary" if answered else "")),
    )


def _exhibit(exhibit: Exhibit, picture: Picture | None) -> Block:
    return group(
        "exhibit",
        group("knobs", *exhibit.controls) if exhibit.controls else None,
        _reading(exhibit, picture),
        exhibit.picture,
        playhead(picture.run, with_threshold=False) if picture and exhibit.playable else None,
    )


def _reading(exhibit: Exhibit, picture: Picture | None) -> Block:
    if not picture:
        return group("verdict", *exhibit.reading)
    status, bar = verdict_status(picture.run, None)
    reading = exhibit.reading or [status]
    return narrated(picture, reading, bar=bar) if exhibit.narrated else group("verdict", *reading)


def _part(name: str, style: str, is_open: bool, *content: Block | None) -> Block:
    return group(f"part {style}{' ahead' * (not is_open)}", text("label", name), *content)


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
    hint = text(f"faint small{' spent' * answered}", "Get there by dragging, or click to be shown.")
    return group("row", *goals, hint)


def _answer(lesson: Lesson, guess: str | None) -> Block:
    tone, opening = ("good", "You were right") if guess == lesson.answer else ("", "The answer")
    return text(tone, strong(f"{opening}: {_lowered(lesson.answer)}. "), lesson.why, announce=True)


def _lowered(phrase: str) -> str:
    return phrase[0].lower() + phrase[1:]
