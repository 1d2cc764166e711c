"""One HTML file that works offline, in which Play and the threshold still move."""

from base64 import b64encode
from pathlib import Path

from logreg.data.dataset import Dataset
from logreg.data.notices import Severity
from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.verdict import Diagnosis, diagnosing
from logreg.metrics.decision import Decision
from logreg.metrics.metrics_by_step import measuring_by_step
from logreg.metrics.thresholds import threshold_position, threshold_text
from logreg.model.model import Model
from logreg.model.run import Run
from logreg.numerics.resumable import Resumable, nested
from logreg.phrases import brief, count, counted, percent
from logreg.screens.decide.curves_panel import auc_sentence
from logreg.screens.decide.headline import assumptions_sentence, decision_sentence, value_sentences
from logreg.screens.decide.value_panel import value_panels
from logreg.screens.model.predictors import Predictors, finding_predictors
from logreg.screens.model.predictors_panel import findings, ranked_chart
from logreg.stage.assets import PLOTLY_FOLDER, script, stylesheet
from logreg.stage.backdrop import placing_rows
from logreg.stage.blocks import group, text
from logreg.stage.controls import threshold_slider
from logreg.stage.markup import rendered
from logreg.stage.panels.boundary import boundary_panel
from logreg.stage.panels.dominance import dominance_notices
from logreg.stage.panels.loss import loss_panel
from logreg.stage.panels.notices import doubt_heading, notices_of
from logreg.stage.panels.outcomes import outcome_panel
from logreg.stage.panels.verdict import verdict_status
from logreg.stage.picture import Picture, panels, playhead, run_scene
from logreg.stage.scene import Scene, pack

PLAY_HINT = "Press Play to watch the training. It moves the pictures below; the decision above stays as it is."
NO_SCRIPT = "Open this file in a web browser to see the pictures."


def reporting(
    run: Run, decision: Decision, source: str, with_rows: bool = False, pair: tuple[str, str] | None = None
) -> Resumable[str]:
    """`source` names the table. `with_rows` adds the rows that the boundary picture draws, over the `pair`."""
    model, data, here = decision.model, decision.data, Path(__file__)
    predictors = yield from nested(finding_predictors(data))
    diagnosis = yield from diagnosing(run)
    backdrop = yield from placing_rows(data, pair or (None if with_rows else _telling_pair(predictors.ranking.names)))
    by_step = yield from measuring_by_step(data.judged, run.weights)
    picture = Picture(run, 0, by_step, backdrop, diagnosis.best, diagnosis)
    scene = report_scene(picture, decision, predictors, with_rows)
    headline = value_sentences(decision)[threshold_position(model.settings.threshold)]
    return rendered(
        "documents/report.html",
        title=_report_title(data),
        task=task(data, source),
        cautions=cautions(diagnosis, model),
        without_script=(headline, assumptions_sentence(decision), *findings(predictors), NO_SCRIPT),
        scene=b64encode(pack(scene)).decode(),
        footer=(method(run), contents(data, with_rows)),
        style=stylesheet() + here.with_suffix(".css").read_text("utf-8"),
        plotly=(PLOTLY_FOLDER / "plotly.min.js").read_text("utf-8"),
        script=script(here.with_suffix(".js")),
    )


def _telling_pair(ranked: list[str]) -> tuple[str, str] | None:
    """Without dots, the view of all columns at once is a bare gradient. The two that matter most say more."""
    return (ranked[0], ranked[1]) if len(ranked) > 2 else None


def report_scene(picture: Picture, decision: Decision, predictors: Predictors, with_rows: bool) -> Scene:
    run, threshold = picture.run, decision.model.settings.threshold
    root = group(
        "report",
        decision_sentence(decision),
        text("faint small", threshold_hint(threshold)),
        group("controls pinned", threshold_slider()),
        value_panels(decision),
        text("", auc_sentence(decision)),
        text("section", "What predicts it"),
        *(text("alert", each.message) for each in dominance_notices(run.data, predictors.ranking)),
        ranked_chart(predictors),
        text("section", "How it learnt"),
        group("verdict", verdict_status(run, picture.diagnosis)[0], text("faint small", PLAY_HINT)),
        playhead(run, with_threshold=False),
        panels(boundary_panel(picture, with_rows=with_rows), loss_panel(run, 0, picture.best), outcome_panel(picture)),
    )
    return run_scene(run, root, 0, threshold, "report")


def _report_title(data: Dataset) -> str:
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
    doubts = notices_of(diagnosis.run.data, Severity.DOUBT)
    said = [f"{doubt_heading(notice)} {notice.message}" for notice in doubts]
    if model.exact:
        said.append("The decision and its figures rest on the exact solution, not on the training run shown below.")
    elif diagnosis.convergence.zone != "good" and diagnosis.verdict not in ("stopped_early", "overfitting"):
        said.append(f"These figures rest on a run that has not converged, so they may mislead. {heading}: {sentence}")
    elif not diagnosis.reliable:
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
    tested = f", tested {data.judged_on}" if len(data.test_rows) else ""
    return (
        f"Logistic regression{degree} with {penalty}, on {count(len(data.train_rows))} training rows{tested}. "
        "The run shown: "
        f"{run.optimizer.title}, {counted(int(run.steps[-1]), 'step')} of "
        f"{counted(run.rows_per_step, 'row')}, learning rate {brief(settings.learning_rate)}. "
        f"Columns: {', '.join(data.features[:40])}{', …' if len(data.features) > 40 else '.'}"
    )


def contents(data: Dataset, with_rows: bool) -> str:
    if with_rows:
        return f"This file holds the values of {count(data.drawn.sum())} individual rows. Share it as you would those."
    return "This file holds no individual rows: only totals, typical values, ranges and the names of categories."
