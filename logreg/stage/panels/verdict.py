"""The verdict on a run, or how far its training has got."""

from logreg.data.dataset import Dataset
from logreg.data.notices import NoticeKind
from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.verdict import diagnose
from logreg.model.run import Run
from logreg.phrases import count
from logreg.stage.blocks import progress, strong, text
from logreg.stage.scene import Block

_TONES = {"converged": "good", "overshooting": "bad"}


def verdict_sentence(run: Run) -> Block:
    diagnosis = diagnose(run)
    title, sentence = verdict_text(diagnosis)
    return text(_TONES.get(diagnosis.verdict, "warning"), strong(f"{title}. "), sentence, announce=True)


def training_status(run: Run) -> tuple[Block, Block]:
    """A sentence and a bar for a run that is under way. The bar is hidden once it has finished."""
    done, wanted = int(run.steps[-1]), run.settings.iterations
    sentence = text("", strong("Training. "), f"Step {count(done)} of {count(wanted)}.")
    return sentence, progress(None if run.finished else done / wanted, "Training")


def leak_warnings(data: Dataset) -> list[str]:
    return [f"Too good to be true? {notice.message}" for notice in data.notices if notice.kind is NoticeKind.LEAK]
