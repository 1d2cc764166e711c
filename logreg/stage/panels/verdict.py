"""The verdict on a run, or how far its training has got."""

from collections.abc import Sequence

from logreg.data.notices import Severity
from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.verdict import Diagnosis
from logreg.metrics.thresholds import THRESHOLDS
from logreg.model.run import Run
from logreg.phrases import count
from logreg.settings import DEFAULTS
from logreg.stage.blocks import Part, fold, group, progress, shown_when, strong, text
from logreg.stage.buffers import numbers, words
from logreg.stage.panels.narration import opening_sentence, step_sentence
from logreg.stage.panels.notices import notices_of
from logreg.stage.picture import Picture
from logreg.stage.scene import Block

MAY_MISLEAD = "These figures may mislead. The verdict on the Playground says why."  # in the place of a hidden one


def verdict_sentence(diagnosis: Diagnosis, threshold: float | None = DEFAULTS.threshold) -> Block:
    """Without a threshold, it follows the Threshold slider by itself."""
    sentence: Part
    title, sentence = verdict_text(diagnosis, DEFAULTS.threshold if threshold is None else threshold)
    if threshold is None and diagnosis.last_steps:
        sentence = words([verdict_text(diagnosis, each)[1] for each in THRESHOLDS], "threshold")
    tone = "good" if diagnosis.reliable else "bad" if diagnosis.verdict == "overshooting" else "warning"
    if diagnosis.reliable and notices_of(diagnosis.run.data, Severity.DOUBT):  # green means that it can be relied on
        tone, title = "warning", f"{title}, but the table is in doubt"
    return text(tone, strong(f"{title}. "), sentence, announce=True)


def verdict_status(
    run: Run, diagnosis: Diagnosis | None, threshold: float | None = DEFAULTS.threshold
) -> tuple[Block, Block]:
    """A sentence, and a bar that shows only while the run trains."""
    done, wanted = int(run.steps[-1]), run.settings.iterations
    if diagnosis:
        sentence = verdict_sentence(diagnosis, threshold)
    elif run.finished:
        sentence = text("", strong("Checking… "), "Training has ended. Working out how close it came to the best fit.")
    else:
        sentence = text("", strong("Training. "), f"Step {count(done)} of {count(wanted)}.")
    return sentence, progress(None if run.finished else done / wanted, "Training")


def narrated(
    picture: Picture, ending: Sequence[Block | None], draggable: bool = False, bar: Block | None = None
) -> Block:
    """The box above a run that can be played. `ending` shows at the last step alone."""
    steps = picture.run.steps[picture.first_frame :]
    first, last = steps == 0, (steps == steps[-1]) & (steps > 0)
    return group(
        "verdict narrated",
        shown_when(numbers(first, "step"), "row", opening_sentence(picture, draggable)),
        shown_when(numbers(~first & ~last, "step"), "row", step_sentence(picture)),
        shown_when(numbers(last, "step"), "row", *ending),
        bar,
    )


def withheld(box: Block, what: str = "verdict") -> Block:
    """For an exercise. Opening it needs no server."""
    return group("withheld", fold(f"What happened in this run? Decide first, then click for the {what}.", box))
