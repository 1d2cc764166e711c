"""The Tune page's scene: the sliders, the Pin button and the verdict, over the part that is open."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from logreg.diagnosis.sweep import MAP_RATES, map_batch_sizes, sweeping
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import Resumable
from logreg.screens.tune.comparison import Comparison, data_difference
from logreg.screens.tune.landscape_panel import landscape_panel
from logreg.screens.tune.lasso_panel import lasso_panel
from logreg.screens.tune.lasso_path import solving_lasso_path
from logreg.screens.tune.map_panel import map_panel
from logreg.screens.tune.penalty_panel import penalty_panel
from logreg.screens.tune.penalty_path import solving_penalties, training_penalties
from logreg.screens.tune.pins_panel import pins_panel
from logreg.screens.tune.state import TuneState, varied_penalty
from logreg.screens.tune.weights_panel import weights_panel
from logreg.settings import TRAINING
from logreg.stage.blocks import awaiting, button, group
from logreg.stage.controls import more_menu, training_sliders
from logreg.stage.hill import Hill, aiming
from logreg.stage.panels.loss import LossView, loss_panel
from logreg.stage.panels.verdict import narrated, verdict_status, withheld
from logreg.stage.picture import Ghost, first_frame_of, playhead, run_scene
from logreg.stage.scene import Block, Request, Scene
from logreg.state.pins import MOST_PINS, Trace, trace_of
from logreg.state.results import Results
from logreg.state.work import Work

PARTS = {"map": "Map", "compare": "Compare", "landscape": "Landscape", "penalty": "Penalty"}
FORMER_PARTS = {"runs": "compare", "weights": "landscape"}

Result = TypeVar("Result")


def tune_scene(results: Results, request: Request, part: str) -> Scene:
    work, run, best, diagnosis = results.work, results.run(), results.optimum(), results.diagnosis()
    first_frame, state = first_frame_of(run, request.whole), results.work.part(TuneState)
    hidden = work.view.hidden
    if part == "map":
        loss = loss_panel(
            run,
            first_frame,
            best,
            LossView(
                work.view.details,
                work.view.details,
                results.ghost(),
                step_axis=work.view.step_axis,
                with_penalty=work.view.details,
            ),
        )
        zones = _map(results, request.moving)  # it names the verdict, and shows the cure
        body = group("panels wide", withheld(zones, "map") if "verdict" in hidden else zones, loss)
    elif part == "landscape":
        body = group("panels wide", _landscape(results, first_frame), _weights(results, first_frame))
    elif part == "penalty":
        body = _penalty(results, request.moving)
    else:
        body = pins_panel(_comparison(results), state.across, state.curve, "verdict" not in hidden)
    *sliders, _ = training_sliders(run, results.safe_rate() if work.view.details else None, hidden).values()
    status, bar = verdict_status(run, diagnosis, work.settings.threshold)
    said = group("verdict", status, bar)
    if part == "landscape":
        said = narrated(results.picture(request.whole), [status], bar=bar)
    root = group(
        "screen tune",
        group("controls", *sliders, group("row", None if "more" in hidden else more_menu(run), _pin_button(work))),
        withheld(said) if "verdict" in hidden else said,
        body,
        playhead(run, with_threshold=False) if part == "landscape" else None,
    )
    scene = run_scene(run, root, first_frame, work.settings.threshold, f"{work.source.serial} {part}")
    facts = scene.facts | {"part": part, "pins": len(work.pins)}
    return replace(scene, facts=facts, step_in_address=part == "landscape")


def hill_on_show(results: Results) -> Hill | None:
    job = results.latest("hill")
    return job.result if job else None


def _many_runs(
    results: Results, name: str, varied: tuple[str, ...], start: Callable[[], Resumable[Result]], moving: bool
) -> tuple[Result | None, bool]:
    """What has come of a job that trains at many values of the `varied` settings, and whether it is out of date.

    It waits for the run, and for the sliders to rest. Until then its last result stays.
    """
    run, job = results.run(), results.latest(name)
    key = run.settings.only(tuple(setting for setting in TRAINING if setting not in varied))
    if not job or (run.finished and not moving):
        job = results.job(name, key, start, "Trying other settings")
    results.jobs.outdated |= job.key != key or not job.finished
    return job.so_far(), job.key != key


def _map(results: Results, moving: bool) -> Block:
    run = results.run()
    found, stale = _many_runs(
        results,
        "map",
        ("learning_rate", "batch_size"),
        lambda: sweeping(run.data, run.settings, MAP_RATES, map_batch_sizes(run.data), estimate=True),
        moving,
    )
    return map_panel(found, run, stale, results.work.view.details) if found else awaiting("Filling in the map…")


def _penalty(results: Results, moving: bool) -> Block:
    run, kind, exact = results.run(), varied_penalty(results.work), None
    others = replace(run.settings.penalty, **{kind: 0.0})
    lasso = _lasso(results, others, moving) if kind == "l1" else None
    path, stale = _many_runs(
        results, "penalties", (kind,), lambda: training_penalties(run.data, run.settings, kind), moving
    )
    if results.work.view.details:
        exact = results.job(
            "exact penalties", (kind, others), lambda: solving_penalties(run.data, others, kind), "Solving exactly"
        ).so_far()
    losses = (
        penalty_panel(path, run.settings, kind, stale, exact)
        if path
        else awaiting("Training your run without a penalty…")
    )
    return group("panels penalties" if lasso else "column fill", losses, lasso)


def _lasso(results: Results, others: ElasticNet, moving: bool) -> Block:
    run, best, job = results.run(), results.optimum(), results.latest("lasso")
    if not job or not moving:
        job = results.job("lasso", others, lambda: solving_lasso_path(run.data, others), "Solving exactly")
    results.jobs.outdated |= job.key != others
    path = job.so_far()
    return lasso_panel(path, run, best) if path else awaiting("Working out the exact fit at each L1 penalty…")


def _landscape(results: Results, first_frame: int) -> Block:
    if not (hill := results.hill()):
        return awaiting("Working out the ground…")
    comparison = _comparison(results)
    return landscape_panel(hill, results.run(), first_frame, comparison, _ghost(results, comparison))


def _weights(results: Results, first_frame: int) -> Block:
    if (best := results.optimum()) and (
        aim := results.job("aim", best, lambda: aiming(best), "Solving exactly").result
    ):
        return weights_panel(results.run(), best, aim, first_frame)
    return awaiting("Working out the exact fit…")


def _ghost(results: Results, comparison: Comparison) -> Ghost | None:
    """The run before, unless it is pinned or on other data. It shares the pins' job, so it waits for them."""
    before = results.work.before
    if not before or before in [pin.recipe for pin in results.work.pins] or not all(comparison.pins.values()):
        return None
    trace = results.trace(before)
    return results.ghost() if trace and not data_difference(trace, comparison.current) else None


def _comparison(results: Results) -> Comparison:
    work, diagnosis = results.work, results.diagnosis()
    current = trace_of(results.run(), diagnosis.verdict if diagnosis else None, work.source.serial)
    number = work.pin_number
    traces: dict[int, Trace | None] = {}
    for pin in work.pins:
        # They share one job, so each waits for those before it.
        waiting = None in traces.values() and pin.recipe not in results.traces
        traces[pin.number] = current if pin.number == number else None if waiting else results.trace(pin.recipe)
    return Comparison(current, number, traces)


def _pin_button(work: Work) -> Block:
    """It never unpins, so a second click does no harm."""
    if work.pin_number:
        return button(f"Pinned as run {work.pin_number}", None, "pin")
    if len(work.pins) < MOST_PINS:
        return button("Pin this run", {"pin": True}, "pin primary")
    return button(f"Pin over run {work.pins[0].number}", {"pin": True}, "pin")
