"""The Playground's screen: controls, the verdict, and the linked panels."""

from collections.abc import Sequence
from typing import NamedTuple

from logreg.data.dataset import Dataset
from logreg.diagnosis.cures import Cure
from logreg.diagnosis.sentences import cure_label
from logreg.model.run import Run
from logreg.phrases import count, shortened
from logreg.screens.playground.low_recall import low_recall_offer
from logreg.settings import DEFAULTS, RULES
from logreg.stage.blocks import button, explanation, group, menu, text, toggle
from logreg.stage.controls import more_menu, training_sliders
from logreg.stage.panels.boundary import boundary_panel
from logreg.stage.panels.loss import Curve, loss_panel
from logreg.stage.panels.notices import link_to_others, notices_panel
from logreg.stage.panels.outcomes import outcome_panel
from logreg.stage.panels.verdict import verdict_status
from logreg.stage.picture import Picture, panels, playhead
from logreg.stage.scene import Block
from logreg.state.view import PRESENTABLE, View

_HINT = "Try it: drag Learning rate far to the left or right, then press Play."


class Advice(NamedTuple):
    """What goes beneath the verdict."""

    cures: Sequence[Cure] = ()
    nonlinear: bool = False
    hint: bool = False  # for a visitor who has not yet touched anything
    threshold: float = DEFAULTS.threshold  # the last that the browser sent


def playground_screen(
    picture: Picture, view: View, advice: Advice, safe_rate: float | None = None, ghost: Curve | None = None
) -> Block:
    run = picture.run
    sliders = training_sliders(run, safe_rate)
    return group(
        "screen",
        _presenter_controls(sliders, view) if view.presenting else _controls(run, sliders, view),
        _verdict(picture, view, advice),
        None if view.presenting else notices_panel(run.data),
        panels(
            boundary_panel(picture, choosable=True),
            loss_panel(run, picture.first_frame, picture.best, view.log_loss, choosable=True, ghost=ghost),
            outcome_panel(picture),
        ),
        playhead(run, with_threshold=not view.presenting or "threshold" in view.presented),
    )


def _controls(run: Run, sliders: dict[str, Block], view: View) -> Block:
    *main, _ = sliders.values()
    present = menu(
        "Present",
        group("row", text("strong", "Controls to show"), explanation("Presenter view", "presenting")),
        *(toggle(f"show {name}", RULES[name].label, name in view.presented) for name in PRESENTABLE),
        button("Start presenting", {"presenting": True}, "primary"),
    )
    return group("controls", *main, group("row", more_menu(run), present))


def _presenter_controls(sliders: dict[str, Block], view: View) -> Block:
    chosen = (slider if name in view.presented else None for name, slider in sliders.items())
    return group("controls", *chosen, group("row", button("Leave", {"presenting": False}, "small")))


def _verdict(picture: Picture, view: View, advice: Advice) -> Block:
    run, (cures, nonlinear, hint, threshold) = picture.run, advice
    status, bar = verdict_status(run, picture.diagnosis)
    offers = [button(cure_label(cure), {**cure.changes, "compare": True}, "offer small") for cure in cures]
    if not offers and nonlinear:
        offers.append(text("small", "A straight boundary is the wrong shape for this data."))
        offers.append(button("Let it curve (degree 2)", {"degree": 2, "compare": True}, "offer small"))
    offers = offers or low_recall_offer(picture, threshold)
    if not offers:
        offers.append(text("faint small", _HINT if hint and not view.presenting else _task(run.data)))
    others = None if view.presenting else link_to_others(run.data)
    return group("verdict", status, group("row", *offers, others), bar)


def _task(data: Dataset) -> str:
    columns = " and ".join(map(shortened, data.features)) if len(data.features) < 3 else f"{len(data.features)} columns"
    return f"Learning to spot {shortened(data.classes.yes)} from {columns}, on {count(len(data.train_rows))} rows."
