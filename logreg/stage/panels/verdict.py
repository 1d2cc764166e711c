"""The verdict on a run, or how far its training has got."""

from logreg.data.notices import Severity
from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.verdict import Diagnosis
from logreg.model.run import Run
from logreg.phrases import count
from logreg.stage.blocks import progress, strong, text
from logreg.stage.panels.notices import notices_of
from logreg.stage.scene import Block


def verdict_sentence(diagnosis: Diagnosis) -> Block:
    title, sentence = verdict_text(diagnosis)
    tone = "good" if diagnosis.reliable else "bad" if diagnosis.verdict == "overshooting" else "warning"
    if diagnosis.reliable and notices_of(diagnosis.run.data, Severity.DOUBT):  # green means that it can be relied on
        tone, title = "warning", f"{title}, but the table is in doubt"
    return text(tone, strong(f"{title}. "), sentence, announce=True)


def verdict_status(run: Run, diagnosis: Diagnosis | None) -> tuple[Block, Block]:
    """A sentence, and a bar that shows only while the run trains."""
    done, wanted = int(run.steps[-1]), run.settings.iterations
    if diagnosis:
        sentence = verdict_sentence(diagnosis)
    elif run.finished:
        sentence = text("", strong("Checking… "), "Training has ended. Working out how close it came to the best fit.")
    else:
        sentence = text("", strong("Training. "), f"Step {count(done)} of {count(wanted)}.")
    return sentence, progress(None if run.finished else done / wanted, "Training")
