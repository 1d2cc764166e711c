"""The controls for settings and for the playhead. Their ranges come from `logreg.settings`."""

from collections.abc import Callable, Collection
from math import inf, log

import numpy as np

from logreg.metrics.thresholds import THRESHOLDS, threshold_text
from logreg.model.run import Run, default_batch_size
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.phrases import brief, count, first_few, shortened
from logreg.settings import DEFAULTS, RULES, START_NAMES, TRAINING, Settings, lasting
from logreg.stage.blocks import button, entry, explanation, group, menu, select, shown_when, slider, text
from logreg.stage.buffers import numbers, words
from logreg.stage.penalty_controls import l1_and_decay_controls, penalty_controls
from logreg.stage.round_sliders import nearest, round_slider, round_stops, slider_from_none, typeable
from logreg.stage.scene import Block

_SEEDS = 20
THRESHOLD_VALUES = numbers(THRESHOLDS, "threshold")
THRESHOLD_TEXTS = words([*map(threshold_text, THRESHOLDS)], "threshold")


def learning_rate_slider(settings: Settings, safe_rate: float | None = None) -> Block:
    mark = None
    if safe_rate and OPTIMIZERS[settings.optimizer].plain:  # the bound holds for no other
        stops, _ = round_stops("learning_rate")
        share = float(np.interp(log(safe_rate), np.log(stops), np.linspace(0, 1, len(stops))))
        mark = share, f"safe up to {brief(safe_rate, 2)} (all rows)"
    return round_slider("learning_rate", settings.learning_rate, mark)


def iterations_slider(settings: Settings, epochs_per_step: float | None = None) -> Block:
    epochs = brief(settings.iterations * epochs_per_step) if epochs_per_step else None
    return round_slider("iterations", settings.iterations) | {
        "after": epochs and f"= {epochs} epoch{'s' * (epochs != '1')}"
    }


def batch_size_slider(settings: Settings, training_rows: int) -> Block:
    sizes = sorted({size for power in range(31) for size in (2**power, 3 * 2**power) if size < training_rows})
    texts = [*(f"{count(size)} rows" if size > 1 else "1 row" for size in sizes), f"all {count(training_rows)} rows"]
    size = settings.batch_size or inf
    position = len(sizes) if size >= training_rows else nearest(sizes, size)
    shown = None if size >= training_rows or size in sizes else f"{count(size)} rows"
    drawn = slider("batch_size", RULES["batch_size"].label, "batch_size", [*sizes, None], texts, position, shown)
    return typeable(drawn, min(size, training_rows))


def penalty_slider(settings: Settings) -> Block:
    return slider_from_none("l2", settings.l2)


def seed_slider(settings: Settings) -> Block:
    seeds = range(_SEEDS + 1)
    position = min(settings.seed, _SEEDS)
    drawn = slider(
        "seed", RULES["seed"].label, "seed", list(seeds), list(map(str, seeds)), position, str(settings.seed)
    )
    return typeable(drawn, settings.seed)


def optimizer_select(settings: Settings) -> Block:
    options = [(name, optimizer.title) for name, optimizer in OPTIMIZERS.items()]
    return select("optimizer", RULES["optimizer"].label, options, settings.optimizer, "optimizer")


def start_controls(run: Run) -> Block:
    """Weights of the visitor's own, dragged or typed, stand in a box."""
    start, names = run.settings.start, run.data.encoder.term_names
    own = start not in START_NAMES
    options = [*((kind, name.capitalize()) for kind, name in START_NAMES.items()), (None, "Weights that I type")]
    choice = select("start_kind", "Start from", options, None if own else start, "start")
    if not own or isinstance(start, str):
        return group("column", choice)
    weights = dict(start)
    typed = entry("start_typed", "Weights", ", ".join(f"{weights.get(name, 0):.6g}" for name in names))
    order = text("faint small", f"For {first_few(map(shortened, names), 6)}, in the table's own units.")
    return group("column typed", choice, typed, order)


def threshold_slider(lead: str | None = None, in_force: Array | None = None) -> Block:
    """It moves the picture with no server, and tells the server when it is let go. `lead` explains its value.

    `in_force` is the threshold to show at each stop, where a team's limit may raise it.
    """
    label = RULES["threshold"].label
    return {
        "kind": "threshold",
        "label": label,
        "about": None if lead else explanation(label, "threshold"),
        "lead": lead,
        "stops": THRESHOLD_VALUES,
        "texts": THRESHOLD_TEXTS if in_force is None else words([*map(threshold_text, in_force)], "threshold"),
    }


def at_each_threshold(blocks_at: Callable[[float], list[Block]]) -> list[Block]:
    """Blocks that follow the Threshold slider without a server."""
    return [
        shown_when(numbers(threshold == THRESHOLDS, "threshold"), "row", *blocks)
        for threshold in THRESHOLDS.tolist()
        if (blocks := blocks_at(threshold))
    ]


def transport(steps: Array, iterations: int | None = None) -> Block:
    """Play, step back and forward, and the Step scrubber."""
    last = f" of {count(iterations or steps[-1])}"
    return {
        "kind": "transport",
        "label": "Step",
        "stops": numbers(steps),
        "texts": words([f"{step:,}{last}" for step in steps.tolist()]),
        "buttons": {"play": "Play", "pause": "Pause", "back": "One step back", "forward": "One step forward"},
    }


def training_sliders(run: Run, safe_rate: float | None, hidden: Collection[str] = ()) -> dict[str, Block]:
    settings = run.settings
    sliders = {
        "learning_rate": learning_rate_slider(settings, safe_rate),
        "iterations": iterations_slider(settings, run.epochs_per_step),
        "batch_size": batch_size_slider(settings, len(run.data.train_rows)),
        "l2": penalty_slider(settings),
    }
    return {name: each for name, each in sliders.items() if name not in hidden}


def more_menu(run: Run) -> Block:
    settings, usual = run.settings, DEFAULTS.but(batch_size=default_batch_size(run.data))
    tucked_away = ("l2", "l1", "decay", "seed", "optimizer")
    changed = sum(getattr(settings, name) != getattr(usual, name) for name in tucked_away)
    return menu(
        f"More ({changed} set)" if changed else "More",
        start_controls(run),
        penalty_controls(run),
        l1_and_decay_controls(run),
        seed_slider(settings),
        optimizer_select(settings),
        button("Match my course", {"course": True}, "choice"),
        button("Reset the training settings", usual.but(start=lasting(settings.start)).only(TRAINING), "choice"),
    )
