"""What the verdict offers to do next."""

from collections.abc import Sequence
from functools import partial

from logreg.diagnosis.cures import Cure
from logreg.diagnosis.sentences import cure_action, cure_result
from logreg.screens.playground.low_recall import low_recall_offer
from logreg.stage.blocks import button, text
from logreg.stage.controls import at_each_threshold
from logreg.stage.picture import Picture
from logreg.stage.scene import Block


def advice(picture: Picture, cures: Sequence[Cure], nonlinear: bool, threshold: float) -> list[Block]:
    """The best cure, or with the details all of them."""
    if cures:
        shown = cures if picture.details else cures[:1]
        return [
            button(_label(cure, at == 0, picture.details), cure.changes, "offer small") for at, cure in enumerate(shown)
        ]
    if nonlinear:
        return [
            text("small", "A straight line is the wrong shape here."),
            button("Let it curve", {"degree": 2}, "offer small"),
        ]
    if picture.offline:
        return at_each_threshold(partial(low_recall_offer, picture))
    return low_recall_offer(picture, threshold)


def _label(cure: Cure, first: bool, details: bool) -> str:
    lead = "Or" if not first else "Fix it" if cure.complete else "Improve it"
    return f"{lead}: {cure_action(cure)}{f' ({cure_result(cure)})' * details}"
