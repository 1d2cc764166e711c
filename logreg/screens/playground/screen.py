"""The Playground's screen: the question, the controls, the sentence, and the linked panels."""

from collections.abc import Sequence
from typing import NamedTuple

from logreg.diagnosis.verdict import Verdict
from logreg.screens.playground.boundary_card import boundary_card
from logreg.screens.playground.course_note import course_note
from logreg.screens.playground.headline import headline
from logreg.screens.playground.loss_card import loss_card
from logreg.screens.playground.setting_notes import limit_note, penalty_note
from logreg.settings import RULES
from logreg.stage.blocks import awaiting, button, group, menu, strong, text, toggle
from logreg.stage.controls import more_menu, training_sliders
from logreg.stage.hill import Hill
from logreg.stage.panels.notices import link_to_others, notices_panel
from logreg.stage.panels.outcomes import outcome_panel
from logreg.stage.panels.verdict import narrated, verdict_status, withheld
from logreg.stage.picture import Picture, panels, playhead
from logreg.stage.scene import Block
from logreg.state.view import PRESENTABLE, View
from logreg.state.work import Work

FAULTS: dict[Verdict, str] = {"too_slow": "Too slow", "overshooting": "Too wild", "noisy": "Noisy"}


class Extras(NamedTuple):
    """What jobs have found beside the picture."""

    advice: Sequence[Block] = ()
    safe_rate: float | None = None
    hill: Hill | None = None
    breaking: bool = False  # settings that fail are being looked for
    raised: float | None = None  # the threshold in force elsewhere, if a team's limit has raised it


def playground_screen(picture: Picture, work: Work, extras: Extras) -> Block:
    run, view, blank = picture.run, work.view, work.source.is_blank
    sliders = training_sliders(run, extras.safe_rate, view.hidden)
    with_threshold = "threshold" not in view.hidden and (not view.presenting or "threshold" in view.presented)
    beside = (loss_card(picture, work, extras.hill), outcome_panel(picture, mistakes_alone=view.presenting))
    return group(
        "screen playground",
        headline(work),
        _presenter_controls(sliders, view)
        if view.presenting
        else _controls(picture, sliders, view, extras.breaking, blank),
        _invitation() if blank else _sentence(picture, work, extras),
        None if view.presenting else notices_panel(run.data),
        None if view.presenting else course_note(work),
        None if view.presenting or picture.offline else penalty_note(work),
        None if view.presenting else limit_note(work, extras.raised),
        panels(
            boundary_card(picture, work), *([awaiting("The loss and the results will show here.")] if blank else beside)
        ),
        group("unseen" if blank else "foot", playhead(run, with_threshold)),
    )


def _controls(picture: Picture, sliders: dict[str, Block], view: View, breaking: bool, blank: bool) -> Block:
    menus = None if "more" in view.hidden else group("row", _break_menu(breaking), more_menu(picture.run))
    *main, _ = sliders.values()
    return group("controls unseen" if blank else "controls", *main, menus)


def _break_menu(breaking: bool) -> Block:
    faults = (button(label, {"break": verdict}, "choice") for verdict, label in FAULTS.items())
    return menu("Breaking…" if breaking else "Break it", *faults) | {"style": "list"}


def _presenter_controls(sliders: dict[str, Block], view: View) -> Block:
    chosen = (slider | {"about": None} if name in view.presented else None for name, slider in sliders.items())
    choice = menu(
        "Controls", *(toggle(f"show {name}", RULES[name].label, name in view.presented) for name in PRESENTABLE)
    )
    leave = button("Leave", {"presenting": False})
    return group(
        "controls",
        *chosen,
        group("row small", None if "more" in view.hidden else _break_menu(False), choice | {"style": "list"}, leave),
    )


def _sentence(picture: Picture, work: Work, extras: Extras) -> Block:
    status, bar = verdict_status(picture.run, picture.diagnosis, None if picture.offline else work.settings.threshold)
    draggable = not picture.offline and bool(picture.backdrop and picture.backdrop.plane.coordinates is not None)
    notes = None if work.view.presenting else link_to_others(work.data)
    box = narrated(picture, [group("grow", status), *extras.advice, notes], draggable, bar)
    return withheld(box) if "verdict" in work.view.hidden else box


def _invitation() -> Block:
    said = text("", strong("Paint some dots of each colour. "), "The line will learn to tell them apart as you go.")
    return group("verdict narrated", group("row", said))
