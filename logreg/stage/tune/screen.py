"""What surrounds every part of the Tune page: the sliders, the Pin button and the verdict."""

from logreg.model.run import Run
from logreg.stage.blocks import button, group
from logreg.stage.picture import training_status
from logreg.stage.playground import more_menu, training_sliders, verdict_sentence
from logreg.stage.scene import Block
from logreg.stage.tune.lineup import Lineup


def tune_screen(run: Run, lineup: Lineup, body: Block, playhead: Block | None = None) -> Block:
    *sliders, _ = training_sliders(run).values()
    status, bar = training_status(run)
    return group(
        "screen tune",
        group("controls", *sliders, group("row", more_menu(run.settings), _pin_button(lineup))),
        group("verdict", verdict_sentence(run) if run.finished else status, bar),
        body,
        playhead,
    )


def _pin_button(lineup: Lineup) -> Block:
    if lineup.current_number:
        return button(f"Unpin run {lineup.current_number}", {"unpin": lineup.current_number}, "pin")
    if lineup.free_number:
        return button("Pin this run", {"pin": True}, "pin primary")
    oldest = next(iter(lineup.pins))
    return button(f"Pin over run {oldest}", {"unpin": oldest, "pin": True}, "pin")
