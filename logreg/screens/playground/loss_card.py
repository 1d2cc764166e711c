"""The Playground's loss: the curve or the hill, and both where the card is wide."""

from logreg.stage.blocks import awaiting, group, heading, note, tabs
from logreg.stage.hill import Hill
from logreg.stage.panels.hill import hill_caption, hill_chart, hill_legend
from logreg.stage.panels.loss import LossView, loss_curve
from logreg.stage.picture import Picture
from logreg.stage.scene import Block
from logreg.state.view import View
from logreg.state.work import Work


def loss_card(picture: Picture, work: Work, hill: Hill | None) -> Block:
    view, diagnosis, details = work.view, picture.diagnosis, picture.details
    log_scale = view.log_loss if details or view.log_loss or view.step_axis != View.step_axis else None
    shown = LossView(
        details or bool(diagnosis and diagnosis.rests_on_test_loss),
        details,
        picture.ghost,
        log_scale,
        not work.from_start,
        view.step_axis,
        with_penalty=details,
    )
    curve = loss_curve(picture.run, picture.first_frame, picture.best, shown)
    switch = group("push switch", tabs("hill", [(False, "Curve"), (True, "Hill")], view.hill))
    return group(
        f"card loss {'on-hill' if view.hill else 'on-curve'}",
        heading("Loss", None if view.presenting else "loss", group("row readings", *curve.readings), switch),
        group("pair", group("stack curve", curve.keys, curve.chart), group("stack hill", *_hill(picture, work, hill))),
    )


def _hill(picture: Picture, work: Work, hill: Hill | None) -> list[Block]:
    if not hill:
        return [awaiting("Surveying the hill…")]
    same_rows = work.before and (work.before.source, work.before.choices) == (work.source, work.choices)
    ghost = picture.ghost if same_rows else None
    keys = hill_legend(hill, f"before ({ghost.label})" if ghost else None)
    about = note("The hill", hill_caption(hill)) if picture.details else None
    return [group("row", keys, about), hill_chart(hill, picture.run, picture.first_frame, ghost)]
