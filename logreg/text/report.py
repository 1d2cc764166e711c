"""Plain text for the report, whose reader has not seen the app."""

from logreg.analysis.diagnosis import Diagnosis
from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.model.run import Run
from logreg.phrases import counted
from logreg.text.decisions import leak_warnings, threshold_text
from logreg.text.numbers import brief, count, percent
from logreg.text.verdicts import OPTIMIZER_NAMES, verdict_text

PLAY_HINT = "Press Play to watch the training. It moves the pictures below; the decision above stays as it is."
NO_SCRIPT = "Open this file in a web browser to see the pictures."


def title(data: Dataset) -> str:
    return f"Predicting {data.target}: which cases to act on"


def task(data: Dataset, source: str) -> str:
    names = data.features
    columns = " and ".join(names) if len(names) < 3 else f"{len(names)} columns"
    share = data.yes_rows / data.rows_in_use
    return (
        f"The model gives each case a probability of being “{data.classes.yes}” rather than “{data.classes.no}”, "
        f"judging by {columns}. Of the {count(data.rows_in_use)} cases in {source}, {percent(share)} are "
        f"“{data.classes.yes}”."
    )


def cautions(diagnosis: Diagnosis, model: Model) -> list[str]:
    """What the reader must know before relying on the figures."""
    heading, sentence = verdict_text(diagnosis)
    said = leak_warnings(diagnosis.run.data)
    if model.exact:
        said.append("The decision and the effects rest on the exact solution, not on the training run shown below.")
    elif diagnosis.ending.zone != "good":
        said.append(f"These figures rest on a run that has not converged, so they may mislead. {heading}: {sentence}")
    elif diagnosis.verdict != "converged":
        said.append(f"{heading}. {sentence}")
    return said


def threshold_hint(threshold: float) -> str:
    return (
        f"A case is flagged when its probability reaches the threshold. This report was made at "
        f"{threshold_text(threshold)}: drag the slider to try another."
    )


def method(run: Run) -> str:
    settings, data = run.settings, run.data
    penalty = f"a penalty of {brief(settings.l2)}" if settings.l2 else "no penalty"
    degree = f" of degree {settings.degree}" if settings.degree > 1 else ""
    return (
        f"Logistic regression{degree} with {penalty}, on {count(len(data.train_rows))} training rows. The run shown: "
        f"{OPTIMIZER_NAMES.get(settings.optimizer, settings.optimizer)}, {counted(int(run.steps[-1]), 'step')} of "
        f"{counted(run.rows_per_step, 'row')}, learning rate {brief(settings.learning_rate)}. "
        f"Columns: {', '.join(data.features[:40])}{', …' if len(data.features) > 40 else '.'}"
    )


def contents(data: Dataset, with_rows: bool) -> str:
    if with_rows:
        return f"This file holds the values of {count(data.drawn.sum())} individual rows. Share it as you would those."
    return "This file holds no individual rows: only totals, typical values, ranges and the names of categories."
