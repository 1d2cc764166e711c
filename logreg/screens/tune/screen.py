"""The Tune page's scene: the sliders, the Pin button and the verdict, over the part that is open."""

from dataclasses import replace

from logreg.diagnosis.sweep import MAP_RATES, map_batch_sizes, sweeping
from logreg.screens.tune.comparison import Comparison
from logreg.screens.tune.landscape import Landscape, aiming, surveying
from logreg.screens.tune.landscape_panel import landscape_panel
from logreg.screens.tune.map_panel import map_panel
from logreg.screens.tune.penalty_panel import penalty_panel, tracing_penalties
from logreg.screens.tune.pins_panel import pins_panel
from logreg.screens.tune.state import TuneState
from logreg.screens.tune.weights_panel import weights_panel
from logreg.settings import TRAINING
from logreg.stage.blocks import awaiting, button, group
from logreg.stage.controls import more_menu, training_sliders
from logreg.stage.panels.loss import loss_panel
from logreg.stage.panels.verdict import verdict_status
from logreg.stage.picture import first_frame_of, playhead, run_scene
from logreg.stage.scene import Block, Request, Scene
from logreg.state.pins import MOST_PINS, Trace, trace_of
from logreg.state.results import Results
from logreg.state.work import Work

PARTS = {"map": "Map", "runs": "Pinned runs", "landscape": "Landscape", "weights": "Weights", "penalty": "Penalty"}
_SHAPE_THE_MAP = tuple(name for name in TRAINING if name not in ("learning_rate", "batch_size"))


def tune_scene(results: Results, request: Request, part: str) -> Scene:
    work, run, best, diagnosis = results.work, results.run(), results.optimum(), results.diagnosis()
    first_frame, state = first_frame_of(run, request.whole), results.work.part(TuneState)
    if part in ("map", "landscape"):
        left = _map(results, request.moving) if part == "map" else _landscape(results, first_frame)
        body = group("panels wide", left, loss_panel(run, first_frame, best))
    elif part == "penalty":
        path = results.job("penalties", None, lambda: tracing_penalties(run.data), "Solving").so_far()
        body = penalty_panel(path, run.settings) if path else awaiting("Solving for the first penalty…")
    elif part == "weights":
        aim = best and results.job("aim", best, lambda: aiming(best), "Solving exactly").result
        body = weights_panel(run, best, aim) if best and aim else awaiting("Solving for the best weights…")
    else:
        body = pins_panel(_comparison(results), state.across, state.curve)
    *sliders, _ = training_sliders(run, results.safe_rate()).values()
    root = group(
        "screen tune",
        group("controls", *sliders, group("row", more_menu(run), _pin_button(work))),
        group("verdict", *verdict_status(run, diagnosis)),
        body,
        playhead(run, with_threshold=False) if part == "landscape" else None,
    )
    scene = run_scene(run, root, first_frame, work.settings.threshold, f"{work.source.serial} {part}")
    facts = scene.facts | {"part": part, "pins": len(work.pins)}
    return replace(scene, facts=facts, step_in_address=part == "landscape")


def landscape_on_show(results: Results) -> Landscape | None:
    job = results.latest("landscape")
    return job.result if job else None


def _map(results: Results, moving: bool) -> Block:
    """It waits for the run, and for the sliders to rest. Until then the last map stays, faded if it is out of date."""
    run, job = results.run(), results.latest("map")
    key = run.settings.only(_SHAPE_THE_MAP)
    if not job or (run.finished and not moving):
        sizes = map_batch_sizes(run.data)
        job = results.job("map", key, lambda: sweeping(run.data, run.settings, MAP_RATES, sizes), "Filling in the map")
    results.jobs.postponed |= job.key != key or not job.finished
    found = job.so_far()
    return map_panel(found, run, stale=job.key != key) if found else awaiting("Filling in the map…")


def _landscape(results: Results, first_frame: int) -> Block:
    """The two terms stay as they are for as long as both exist, so that other changes can be watched."""
    run, best, comparison, earlier = results.run(), results.optimum(), _comparison(results), landscape_on_show(results)
    terms = results.work.part(TuneState).terms or (earlier.terms if earlier else None)
    others = [entry.trace for entry in comparison.entries if not entry.other_data and not entry.current]
    key = run, results.work.part(TuneState).terms, others
    view = best and results.job("landscape", key, lambda: surveying(run, best, terms, others), "Surveying").result
    return landscape_panel(view, comparison, first_frame) if view else awaiting("Working out the ground…")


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
