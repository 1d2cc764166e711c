"""What surrounds every part of the Tune page: the sliders, the Pin button and the verdict."""

from logreg.model.run import Run
from logreg.screens.tune.comparison import Comparison
from logreg.stage.blocks import button, group
from logreg.stage.controls import more_menu, training_sliders
from logreg.stage.panels.verdict import training_status, verdict_sentence
from logreg.stage.scene import Block


def tune_screen(run: Run, comparison: Comparison, body: Block, playhead: Block | None = None) -> Block:
    *sliders, _ = training_sliders(run).values()
    status, bar = training_status(run)
    return group(
        "screen tune",
        group("controls", *sliders, group("row", more_menu(run.settings), _pin_button(comparison))),
        group("verdict", verdict_sentence(run) if run.finished else status, bar),
        body,
        playhead,
    )


def _pin_button(comparison: Comparison) -> Block:
    if comparison.current_number:
        return button(f"Unpin run {comparison.current_number}", {"unpin": comparison.current_number}, "pin")
    if comparison.free_number:
        return button("Pin this run", {"pin": True}, "pin primary")
    oldest = next(iter(comparison.pins))
    return button(f"Pin over run {oldest}", {"unpin": oldest, "pin": True}, "pin")
