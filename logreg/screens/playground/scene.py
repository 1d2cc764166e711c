"""The Playground's scene, and what its controls do to the work."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from logreg.diagnosis.candidates import Changes
from logreg.errors import InputError
from logreg.model.start import start_at
from logreg.numerics.resumable import completed
from logreg.screens.playground.advice import advice
from logreg.screens.playground.own_line import line_through
from logreg.screens.playground.screen import Extras, playground_screen
from logreg.screens.playground.sheet import redrawn, sent_by_tools
from logreg.stage.backdrop import placing_rows
from logreg.stage.panels.outcomes import accuracy_fact
from logreg.stage.picture import run_scene
from logreg.stage.scene import Request, Scene
from logreg.state.offers import applied_with_offers
from logreg.state.results import Results
from logreg.state.work import Work

_ROOM_FOR_BOTH = 1400  # pixels; a narrower stage shows the curve or the hill, so a draft needs only one


def playground_scene(results: Results, request: Request, breaking: bool = False) -> Scene:
    work = results.work
    held = request.moving and work.from_start and results.hold_training()
    picture = results.picture(request.whole)
    picture = replace(picture, details=picture.details and not work.view.presenting)
    extras = Extras(safe_rate=results.safe_rate() if picture.details else None, breaking=breaking)
    if work.view.hill or not request.moving or request.width >= _ROOM_FOR_BOTH:
        extras = extras._replace(hill=results.hill())
    if picture.diagnosis:
        cures = results.cures(picture.diagnosis, request.resting)
        nonlinear = not (request.moving and work.source.drawing) and results.nonlinear()
        extras = extras._replace(advice=advice(picture, cures, bool(nonlinear), work.settings.threshold))
        if work.plan.capacity and (model := results.model()) and model.settings.threshold != work.settings.threshold:
            extras = extras._replace(raised=model.settings.threshold)
    root = playground_screen(picture, work, extras)
    drawn = run_scene(picture.run, root, picture.first_frame, work.settings.threshold, work.source.subject)
    facts = {"rows": len(work.source.drawing.dots)} if work.source.is_blank and work.source.drawing else {}
    run = str(hash(work.recipe))
    return replace(
        drawn,
        run=run,
        opens_at_start=work.from_start,
        facts=drawn.facts | {"accuracy": accuracy_fact(picture), "run": run} | facts,
        more="at rest" if held else drawn.more,
        presenting=work.view.presenting,
        step_in_address=True,
    )


def applied(work: Work, changes: Mapping[str, Any]) -> Work:
    if "line" not in changes and not sent_by_tools(changes):
        return applied_with_offers(work, changes)
    backdrop = completed(placing_rows(work.data, work.view.pair))  # the one on show, so it is at hand
    if "line" not in changes:
        return redrawn(work, backdrop, changes)
    weights = line_through(work.data, backdrop.plane, changes["line"], work.settings.threshold)
    return work if weights is None else work.started(start_at(work.data, weights))


def broken(work: Work, changes: Changes | None, fault: str, already: bool) -> Work:
    """At the end of the run, where the failure shows. If it failed `already`, the grey run stays the same."""
    if changes is None:
        raise InputError(f"None of the settings tried makes training {fault.lower()} on this table.")
    return work.tuned(**changes).but(from_start=False, before=work.before if already else None)
