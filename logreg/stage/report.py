"""The moving part of the report: the decision, and then the training run, on one threshold."""

from logreg.analysis.decision import Decision
from logreg.model.run import Run
from logreg.stage.blocks import group, text
from logreg.stage.boundary_panel import boundary_panel
from logreg.stage.controls import threshold_slider
from logreg.stage.decision_panels import decision_sentence, value_panels
from logreg.stage.loss_panel import loss_panel
from logreg.stage.outcome_panel import outcome_panel
from logreg.stage.picture import panels, playhead, run_scene
from logreg.stage.playground import verdict_sentence
from logreg.stage.scene import Scene
from logreg.text.decisions import auc_sentence
from logreg.text.report import PLAY_HINT, threshold_hint


def report_scene(run: Run, decision: Decision, pair: tuple[str, str] | None, with_rows: bool) -> Scene:
    threshold = decision.model.settings.threshold
    root = group(
        "report",
        decision_sentence(decision),
        text("faint small", threshold_hint(threshold)),
        group("controls pinned", threshold_slider()),
        value_panels(decision),
        text("", auc_sentence(decision)),
        text("section", "How it learnt"),
        group("verdict", verdict_sentence(run), text("faint small", PLAY_HINT)),
        playhead(run, with_threshold=False),
        panels(boundary_panel(run, 0, pair, with_rows=with_rows), loss_panel(run, 0), outcome_panel(run, 0)),
    )
    return run_scene(run, root, 0, threshold, "report")
