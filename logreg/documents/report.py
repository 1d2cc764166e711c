"""One HTML file that works offline, in which Play and the threshold still move."""

from base64 import b64encode
from typing import NamedTuple

from logreg.data.dataset import Dataset
from logreg.data.notices import Severity
from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.verdict import Diagnosis, diagnosing
from logreg.documents.page import page
from logreg.metrics.decision import Decision
from logreg.metrics.metrics_by_step import measuring_by_step
from logreg.metrics.thresholds import threshold_text
from logreg.model.model import Model
from logreg.model.penalty_names import penalty_words
from logreg.model.run import Run
from logreg.numerics.resumable import Resumable, nested
from logreg.phrases import brief, count, counted, percent
from logreg.screens.decide.common import steady_text
from logreg.screens.decide.curves_panel import auc_sentence
from logreg.screens.decide.headline import basis_sentences, decision_sentence, reach_sentences
from logreg.screens.decide.screen import rule_sentences
from logreg.screens.decide.value_panel import value_panels
from logreg.screens.model.predictors import Predictors, finding_predictors
from logreg.screens.model.predictors_panel import findings, ranked_chart
from logreg.stage.backdrop import placing_rows
from logreg.stage.blocks import fold, group, text
from logreg.stage.controls import threshold_slider
from logreg.stage.panels.boundary import boundary_panel
from logreg.stage.panels.dominance import dominance_notices
from logreg.stage.panels.loss import loss_panel
from logreg.stage.panels.notices import doubt_heading, notices_of
from logreg.stage.panels.outcomes import outcome_panel
from logreg.stage.panels.verdict import MAY_MISLEAD, verdict_status
from logreg.stage.picture import Picture, panels, playhead, run_scene
from logreg.stage.scene import Block, pack

PLAY_HINT = "Press Play to watch the training. It moves the pictures below; the decision above stays as it is."
NO_SCRIPT = "Open this file in a web browser to see the pictures."


class ReportOptions(NamedTuple):
    title: str = ""
    note: str = ""
    with_rows: bool = False  # adds the rows that the boundary picture draws
    with_verdict: bool = True  # false where a teacher has hidden it


def reporting(
    run: Run, decision: Decision, source: str, options: ReportOptions | None = None, pair: tuple[str, str] | None = None
) -> Resumable[str]:
    """`source` names the table. The boundary picture is over the `pair`."""
    model, data = decision.model, decision.data
    title, note, with_rows, with_verdict = options or ReportOptions()
    predictors = yield from nested(finding_predictors(data))
    diagnosis = yield from diagnosing(run)
    backdrop = yield from placing_rows(data, pair or (None if with_rows else _telling_pair(predictors.ranking.names)))
    by_step = yield from measuring_by_step(data.judged, run.weights)
    picture = Picture(run, 0, by_step, backdrop, diagnosis.best, diagnosis)
    warnings = cautions(diagnosis, model, with_verdict)
    warnings += [each.message for each in dominance_notices(data, predictors.ranking)]
    root = group("report", *_answer(decision, warnings, predictors), how_it_learnt(picture, with_rows, with_verdict))
    scene = run_scene(run, root, 0, decision.fitted.settings.threshold, "report")
    headline = (each(decision)[decision.position] for each in (reach_sentences, basis_sentences, rule_sentences))
    return page(
        "report",
        title=title or f"Predicting {data.target}: which cases to act on",
        note=note,
        task=task(data, source),
        without_script=(*headline, *findings(predictors), NO_SCRIPT),
        cautions=warnings,
        scene=b64encode(pack(scene)).decode(),
        footer=(method(run), contents(data, with_rows)),
    )


def _telling_pair(ranked: list[str]) -> tuple[str, str] | None:
    """Without dots, the view of all columns at once is a bare gradient. The two that matter most say more."""
    return (ranked[0], ranked[1]) if len(ranked) > 2 else None


def _answer(decision: Decision, warnings: list[str], predictors: Predictors) -> list[Block]:
    made_at = threshold_text(decision.model.settings.threshold)
    return [
        decision_sentence(decision),
        *(text("caution", warning) for warning in warnings),
        _section("What predicts it", ranked_chart(predictors)),
        _section(
            "Whom to act on",
            steady_text("", rule_sentences(decision)),
            group(
                "controls on-screen",
                threshold_slider(in_force=decision.thresholds),
                text("faint small", f"Made at {made_at}. Drag to try another."),
            ),
            value_panels(decision),
        ),
        _section(
            "How far to trust it",
            text("", f"Checked {decision.data.judged_on}. ", auc_sentence(decision, details=False)),
        ),
    ]


def _section(title: str, *blocks: Block) -> Block:
    return group("column part", text("section", title), *blocks)


def how_it_learnt(picture: Picture, with_rows: bool, with_verdict: bool) -> Block:
    run = picture.run
    verdict = verdict_status(run, picture.diagnosis)[0] if with_verdict else None
    return fold(
        "How it learnt",
        group("verdict", verdict, text("faint small on-screen", PLAY_HINT)),
        playhead(run, with_threshold=False),
        panels(boundary_panel(picture, with_rows=with_rows), loss_panel(run, 0, picture.best), outcome_panel(picture)),
    )


def task(data: Dataset, source: str) -> str:
    names = data.features
    columns = " and ".join(names) if len(names) < 3 else f"{len(names)} columns"
    share = data.yes_rows / data.rows_in_use
    return (
        f"The model gives each case a probability of being “{data.classes.yes}” rather than “{data.classes.no}”, "
        f"judging by {columns}. Of the {count(data.rows_in_use)} cases in {source}, {percent(share)} are "
        f"“{data.classes.yes}”."
    )


def cautions(diagnosis: Diagnosis, model: Model, with_verdict: bool = True) -> list[str]:
    """What the reader must know before relying on the figures."""
    heading, sentence = verdict_text(diagnosis, model.settings.threshold)
    doubts = notices_of(diagnosis.run.data, Severity.DOUBT)
    said = [f"{doubt_heading(notice)} {notice.message}" for notice in doubts]
    if model.exact:
        said.append("The decision and its figures rest on the exact solution, not on the training run shown below.")
    elif not with_verdict:
        said += [] if diagnosis.reliable else [MAY_MISLEAD]
    elif not diagnosis.has_ended_well and diagnosis.verdict != "overfitting":
        said.append(f"These figures rest on a run that has not converged, so they may mislead. {heading}: {sentence}")
    elif not diagnosis.reliable:
        said.append(f"{heading}. {sentence}")
    return said


def method(run: Run) -> str:
    settings, data = run.settings, run.data
    penalty = penalty_words(settings.penalty)
    decay = f" with a decay of {brief(settings.decay)}" if settings.decay else ""
    degree = f" of degree {settings.degree}" if settings.degree > 1 else ""
    tested = f", tested {data.judged_on}" if len(data.test_rows) else ""
    return (
        f"Logistic regression{degree} with {penalty}, on {count(len(data.train_rows))} training rows{tested}. "
        "The run shown: "
        f"{run.optimizer.title}, {counted(int(run.steps[-1]), 'step')} of "
        f"{counted(run.rows_per_step, 'row')}, learning rate {brief(settings.learning_rate)}{decay}. "
        f"Columns: {', '.join(data.features[:40])}{', …' if len(data.features) > 40 else '.'}"
    )


def contents(data: Dataset, with_rows: bool) -> str:
    if with_rows:
        return f"This file holds the values of {count(data.drawn.sum())} individual rows. Share it as you would those."
    return "This file holds no individual rows: only totals, typical values, ranges and the names of categories."
